package dev.holdfast.probe;

import static java.util.Collections.emptyList;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.maven.model.Resource;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/**
 * Sends what the build's steps write to one class directory, such as target/classes, to a directory
 * of Holdfast's. That one then holds the filtered and the generated resources, and nothing stale.
 */
final class ResourceDiversion {
  final String original;
  final String diverted;
  private final MavenProject project;
  private final List<Json> resources = new ArrayList<>();
  private boolean copiesAll;

  ResourceDiversion(MavenProject project, String original, File diverted) {
    this.project = project;
    this.original = original;
    this.diverted = diverted.getPath();
  }

  /** Replaces the original directory wherever the step's configuration names it. */
  void divertConfiguration(MojoExecution step) {
    String relative = project.getBasedir().toPath().relativize(new File(original).toPath()) + "";
    Pattern directory =
        Pattern.compile("(" + toRegex(original) + "|^" + toRegex(relative) + ")(?![\\w.-])");
    boolean namesDirectory =
        step.getConfiguration() != null
            && replaceValues(
                step.getConfiguration(),
                text -> directory.matcher(text).replaceAll(Matcher.quoteReplacement(diverted)));
    // A step that follows the copying of resources may edit the copies.
    copiesAll |=
        namesDirectory
            && !step.getArtifactId().equals("maven-resources-plugin")
            && String.valueOf(step.getLifecyclePhase()).matches("process-(test-)?resources");
  }

  /** A POM writes forward slashes on every platform. */
  private static String toRegex(String path) {
    return Pattern.quote(path.replace('\\', '/')).replace("/", "\\E[/\\\\]\\Q");
  }

  private static boolean replaceValues(Xpp3Dom element, UnaryOperator<String> replace) {
    boolean replaced = false;
    String value = element.getValue();
    if (value != null && !replace.apply(value).equals(value)) {
      element.setValue(replace.apply(value));
      replaced = true;
    }
    for (String name : element.getAttributeNames()) {
      String attribute = element.getAttribute(name);
      if (!replace.apply(attribute).equals(attribute)) {
        element.setAttribute(name, replace.apply(attribute));
        replaced = true;
      }
    }
    for (Xpp3Dom child : element.getChildren()) {
      replaced |= replaceValues(child, replace);
    }
    return replaced;
  }

  /** Plain resources are read where they lie; Maven copies only those that it has to filter. */
  void selectCopied(List<Resource> declared, BuildInputs inputs) {
    List<Resource> all = new ArrayList<>(declared);
    copiesAll = copiesAll || !leaveOnlyFiltered(declared);
    for (Resource resource : all) {
      String directory = TestOptions.inside(project, resource.getDirectory());
      Json files = Json.fileSet(directory, resource.getIncludes(), resource.getExcludes());
      if (resource.getTargetPath() != null) {
        files.with("target", resource.getTargetPath());
      }
      if (copiesAll || resource.isFiltering()) {
        inputs.add(files);
      } else {
        resources.add(files);
      }
    }
  }

  /** Returns false under Maven 4, whose list takes no removal. */
  private static boolean leaveOnlyFiltered(List<Resource> declared) {
    try {
      declared.removeIf(resource -> !resource.isFiltering());
      return true;
    } catch (UnsupportedOperationException e) {
      return false;
    }
  }

  /** All resources of the source set. Of two files with one name, the later counts. */
  List<Json> getResources() {
    List<Json> all = new ArrayList<>(resources);
    all.add(Json.fileSet(diverted, emptyList(), emptyList()));
    return all;
  }
}
