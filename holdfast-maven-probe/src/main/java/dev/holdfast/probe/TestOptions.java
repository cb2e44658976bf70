package dev.holdfast.probe;

import java.io.File;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;

/** Turns Surefire's parameters into a description of how the tests run. */
final class TestOptions {
  /** The parameters that name a file to be read. */
  static final List<String> FILES =
      Arrays.asList("includesFile", "excludesFile", "systemPropertiesFile");

  /** What Holdfast itself tells Maven. */
  private static final List<String> OWN_PROPERTIES =
      Arrays.asList(
          MavenProbe.OUTPUT, "maven.ext.class.path", "maven.build.cache.enabled", "style.color");

  /** Surefire sets properties in a running JVM, which has read these already. */
  private static final List<String> TOO_LATE = Arrays.asList("file.encoding", "line.separator");

  private static final Pattern LATE_PROPERTY = Pattern.compile("[@$]\\{([^}]*)}");
  private static final Pattern WORD = Pattern.compile("(?:\"[^\"]*\"|'[^']*'|\\S)+");
  private static final Pattern QUOTED = Pattern.compile("\"([^\"]*)\"|'([^']*)'");

  private TestOptions() {}

  static Json of(
      MojoSettings surefire, MavenSession session, MavenProject project, List<String> classPath) {
    List<String> jvmOptions = new ArrayList<>();
    if (!surefire.text("enableAssertions").equals("false")) {
      jvmOptions.add("-ea");
    }
    jvmOptions.addAll(words(fillIn(inFirstFork(surefire.text("argLine")), project)));
    systemProperties(surefire, session, project)
        .forEach((name, value) -> jvmOptions.add("-D" + name + "=" + inFirstFork(value)));
    List<String> path = new ArrayList<>(classPath);
    surefire.list("additionalClasspathElements").forEach(each -> path.add(inside(project, each)));
    return new Json()
        .with("classPath", path)
        .with("includeTags", surefire.list("groups"))
        .with("excludeTags", surefire.list("excludedGroups"))
        .with("jvmOptions", jvmOptions)
        .with("environment", surefire.map("environmentVariables"))
        .with("workingFolder", inFirstFork(inside(project, surefire.text("workingDirectory"))));
  }

  static String inside(MavenProject project, String path) {
    return new File(path).isAbsolute() ? path : new File(project.getBasedir(), path).getPath();
  }

  static boolean isSkipped(MojoSettings surefire) {
    return surefire.isOn("skip") || surefire.isOn("skipTests") || surefire.isOn("skipExec");
  }

  /** From each source in Surefire's order, in which the later one wins. */
  private static Map<String, String> systemProperties(
      MojoSettings surefire, MavenSession session, MavenProject project) {
    Map<String, String> all = new TreeMap<>(surefire.map("systemProperties"));
    all.putAll(parse(surefire.contentOf("systemPropertiesFile")));
    all.putAll(surefire.map("systemPropertyVariables"));
    if (!surefire.text("promoteUserPropertiesToSystemProperties").equals("false")) {
      all.putAll(asMap(session.getUserProperties()));
    }
    // JUnit reads each of its configuration parameters from a system property too.
    all.putAll(parse(surefire.child("properties").text("configurationParameters")));
    all.put("basedir", project.getBasedir().getPath());
    all.put("localRepository", session.getLocalRepository().getBasedir());
    all.keySet().removeAll(OWN_PROPERTIES);
    all.keySet().removeAll(TOO_LATE);
    return all;
  }

  private static Map<String, String> parse(String text) {
    Properties properties = new Properties();
    try {
      properties.load(new StringReader(text));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return asMap(properties);
  }

  private static Map<String, String> asMap(Properties properties) {
    return properties.stringPropertyNames().stream()
        .collect(Collectors.toMap(name -> name, properties::getProperty));
  }

  private static String inFirstFork(String text) {
    return text.replace("${surefire.forkNumber}", "1");
  }

  /** A property that only a skipped plugin would have set, such as JaCoCo's, becomes nothing. */
  private static String fillIn(String line, MavenProject project) {
    StringBuffer filled = new StringBuffer();
    Matcher property = LATE_PROPERTY.matcher(line);
    while (property.find()) {
      String value = project.getProperties().getProperty(property.group(1), "");
      property.appendReplacement(filled, Matcher.quoteReplacement(value));
    }
    return LATE_PROPERTY.matcher(property.appendTail(filled)).replaceAll("");
  }

  private static List<String> words(String line) {
    List<String> words = new ArrayList<>();
    for (Matcher word = WORD.matcher(line); word.find(); ) {
      words.add(QUOTED.matcher(word.group()).replaceAll("$1$2"));
    }
    return words;
  }
}
