package dev.holdfast.core.project;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.holdfast.core.AtomicFiles;
import dev.holdfast.core.BadInput;
import dev.holdfast.core.Version;
import dev.holdfast.core.WorkFolder;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks the build tool about a project, and asks again only when an input's content changes. */
public final class ProjectReader {
  private static final int FORMAT = 4;
  private static final String DIRECTORY = "project";

  record Description(
      List<BuildModule> modules,
      ProjectInputs inputs,
      List<String> unsupportedSteps,
      Project.@Nullable Validation validation) {}

  /**
   * @param outputFingerprint of the generated files, the jars and the JDKs that it points at
   */
  record Described(
      Project project, long outputFingerprint, List<SecretResources.Resource> secretResources) {}

  /** The content of project.json: a {@link Described}, encrypted with the inputs' digest. */
  @SuppressWarnings("ArrayRecordComponent") // Only Jackson reads it, as Base64.
  record Saved(int format, ProjectInputs inputs, byte[] description) {}

  private final ObjectMapper json = new ObjectMapper();
  private final BuildTool tool;
  private final Path root;
  private final BuildProcess process;

  private ProjectReader(BuildTool tool, Path root, List<String> buildOptions) {
    this.tool = tool;
    this.root = root;
    process = new BuildProcess(tool, root, buildOptions);
  }

  /**
   * Finds the build that a folder belongs to.
   *
   * @param buildOptions further arguments for the build tool, such as {@code -Pfast}
   */
  public static Optional<ProjectReader> find(Path folder, List<String> buildOptions)
      throws IOException {
    for (Path place = folder.toRealPath(); place != null; place = place.getParent()) {
      for (BuildTool tool : BuildTool.values()) {
        Optional<Path> root = tool.rootOfBuildIn(place);
        if (root.isPresent()) {
          return Optional.of(new ProjectReader(tool, root.get(), buildOptions));
        }
      }
    }
    return Optional.empty();
  }

  public Path root() {
    return root;
  }

  /**
   * The project as it is now. Asking runs the build's source generators, and nothing else of it.
   *
   * @param say hears one line when the build tool has to be asked
   */
  public Project read(Consumer<String> say) throws IOException {
    WorkFolder work = WorkFolder.in(root);
    Path file = work.root().resolve("project.json");
    try (FileChannel lock =
        FileChannel.open(
            work.root().resolve("project.lock"),
            StandardOpenOption.CREATE,
            StandardOpenOption.WRITE)) {
      lock.lock();
      SecretResources.acquire(root);
      Optional<Project> saved = loadIfCurrent(file);
      if (saved.isPresent()) {
        return saved.get();
      }
      say.accept("Asking " + tool.title + " about the project...");
      Files.deleteIfExists(file);
      long started = System.currentTimeMillis();
      Description found = ask(work.emptyFolder(DIRECTORY));
      Project project =
          new Project(root, tool, found.modules(), found.unsupportedSteps(), found.validation());
      ProjectInputs inputs = found.inputs().complete(tool.settingsFiles(root));
      byte[] key = computeKey(inputs);
      List<SecretResources.Resource> secretResources = SecretResources.findAll(project);
      SecretResources.restore(secretResources);
      if (!editedSince(started, inputs, project)) {
        byte[] description =
            json.writeValueAsBytes(new Described(project, fingerprint(project), secretResources));
        Saved encrypted = new Saved(FORMAT, inputs, DescriptionCipher.encrypt(description, key));
        AtomicFiles.write(file, json.writeValueAsBytes(encrypted));
      }
      return project;
    }
  }

  /** A directory that is emptied whenever the build tool is asked again. */
  public Path getDescriptionDirectory() throws IOException {
    return WorkFolder.in(root).folder(DIRECTORY);
  }

  public BuildProcess getProcess() {
    return process;
  }

  private Optional<Project> loadIfCurrent(Path file) throws IOException {
    try {
      Saved saved = Files.exists(file) ? json.readValue(file.toFile(), Saved.class) : null;
      if (saved == null || saved.format() != FORMAT) {
        return Optional.empty();
      }
      Optional<byte[]> description =
          DescriptionCipher.decrypt(saved.description(), computeKey(saved.inputs()));
      if (description.isEmpty()) {
        return Optional.empty();
      }
      Described described = json.readValue(description.get(), Described.class);
      SecretResources.restore(described.secretResources());
      return described.outputFingerprint() == fingerprint(described.project())
          ? Optional.of(described.project())
          : Optional.empty();
    } catch (JacksonException ofAnotherVersion) {
      return Optional.empty();
    }
  }

  private byte[] computeKey(ProjectInputs inputs) throws IOException {
    return inputs.computeDigest(Version.OF_HOLDFAST + process, System.getenv());
  }

  /** Inputs are known only afterwards, so one that was saved meanwhile may not have been seen. */
  private static boolean editedSince(long started, ProjectInputs inputs, Project project)
      throws IOException {
    for (FileSet input : inputs.files()) {
      for (Path file : input.files()) {
        long saved = file.toFile().lastModified();
        if (saved > started && saved <= System.currentTimeMillis() && !isGenerated(file, project)) {
          return true;
        }
      }
    }
    return false;
  }

  static boolean isGenerated(Path path, Project project) {
    return path.startsWith(project.root().resolve(WorkFolder.NAME))
        || project.modules().stream().anyMatch(module -> path.startsWith(module.buildFolder()));
  }

  private static long fingerprint(Project project) throws IOException {
    Fingerprint print = new Fingerprint();
    Set<Path> outputs =
        project.modules().stream()
            .flatMap(module -> module.sourceSets().stream())
            .flatMap(set -> set.outputs().stream())
            .collect(Collectors.toSet());
    for (BuildModule module : project.modules()) {
      // Cleaning the build, the jars' cache or a JDK away takes what the description points at.
      print.add("JDK " + Files.exists(module.javaHome()));
      for (SourceSet set : module.sourceSets()) {
        print.addFiles(
            Stream.concat(set.sources().stream(), set.resources().stream())
                .filter(files -> isGenerated(files.root(), project))
                .toList());
        Stream.of(set.classPath(), set.processorPath(), module.tests().classPath())
            .flatMap(List::stream)
            .filter(jar -> !outputs.contains(jar) && !Files.exists(jar))
            .forEach(missing -> print.add(missing.toString()));
      }
    }
    return print.value();
  }

  private Description ask(Path folder) throws IOException {
    Path answer = folder.resolve("description.json");
    try {
      process.runOrThrow(tool.arguments(answer), "describe", folder.resolve("build.log"));
      Description found =
          Files.exists(answer) ? json.readValue(answer.toFile(), Description.class) : null;
      if (found == null || found.modules().isEmpty()) {
        throw new BadInput(
            "The " + tool.title + " build in " + root + " has no Java module.",
            "Run this in a Java project, or give its paths by hand.");
      }
      return found;
    } finally {
      // It holds the values of system properties and environment variables in clear.
      Files.deleteIfExists(answer);
    }
  }

  /** The line that makes the top build file read a Maven repository in this folder of it. */
  public String repositoryLine(String folder) {
    return tool.repositoryLine(folder);
  }

  BuildTool tool() {
    return tool;
  }

  /** Has the build tool compile the program into its usual folders. */
  void compile(Consumer<String> say) throws IOException {
    say.accept("Compiling with " + tool.title + "...");
    process.compile(WorkFolder.in(root).root().resolve("compile.log"));
  }
}
