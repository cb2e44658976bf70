package dev.holdfast.check.compile;

import dev.holdfast.core.project.BuildModule;
import dev.holdfast.core.project.CompilerRun;
import dev.holdfast.core.project.FileSet;
import dev.holdfast.core.project.Fingerprint;
import dev.holdfast.core.project.SecretResources;
import dev.holdfast.core.project.SourceSet;
import dev.holdfast.worker.guard.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** One source set, and the folder that Holdfast compiles it into. */
public final class Unit {
  private final BuildModule module;
  private final SourceSet set;
  private final Path folder;
  private final Map<String, ClassCode> code = new HashMap<>();
  private final Map<String, Set<String>> mentions = new HashMap<>();
  private boolean isSaved = true;
  UnitState state;

  Unit(BuildModule module, SourceSet set, Path folder) throws IOException {
    this.module = module;
    this.set = set;
    this.folder = folder;
    state = UnitState.read(stateFile());
    for (Map.Entry<String, CompiledClass> entry : state.classes.entrySet()) {
      if (Fingerprint.of(classFile(entry.getKey())) != entry.getValue().content()) {
        state.setup = 0;
      }
    }
  }

  public BuildModule module() {
    return module;
  }

  public SourceSet set() {
    return set;
  }

  public boolean holdsTests() {
    return set.name().equals("test")
        || (!set.name().equals("main")
            && module.listTestRuns().stream()
                .anyMatch(run -> !Collections.disjoint(run.testClassDirectories(), set.outputs())));
  }

  /** The Java files of all its compiler runs. */
  public Set<Path> listSourceFiles() throws IOException {
    Set<Path> files = new TreeSet<>();
    for (CompilerRun run : set.compilerRuns()) {
      files.addAll(run.listSourceFiles());
    }
    return files;
  }

  /** Holds the class folder, and whatever else is kept about this unit. */
  public Path folder() {
    return folder;
  }

  public Path classFolder() {
    return folder.resolve("classes");
  }

  Path generatedFolder() {
    return folder.resolve("generated");
  }

  private Path stateFile() {
    return folder.resolve("state.json");
  }

  /** By internal name, sorted. */
  public Map<String, CompiledClass> classes() {
    return Collections.unmodifiableMap(state.classes);
  }

  public Path classFile(String name) {
    return classFolder().resolve(name + ".class");
  }

  public ClassCode code(String name) throws IOException {
    if (!code.containsKey(name)) {
      code.put(name, ClassCode.of(Files.readAllBytes(classFile(name))));
    }
    return Objects.requireNonNull(code.get(name));
  }

  Set<String> mentions(String name) throws IOException {
    if (!mentions.containsKey(name)) {
      mentions.put(name, ClassApi.of(Files.readAllBytes(classFile(name))).mentions());
    }
    return Objects.requireNonNull(mentions.get(name));
  }

  /** Goes before any change to the folder, so that a killed run leaves nothing to be trusted. */
  void beginChange() throws IOException {
    if (isSaved) {
      Files.deleteIfExists(stateFile());
      isSaved = false;
    }
  }

  void save() throws IOException {
    if (!isSaved) {
      state.write(stateFile());
      isSaved = true;
    }
  }

  void clear() throws IOException {
    beginChange();
    for (Path output : List.of(classFolder(), generatedFolder())) {
      FileTrees.delete(output);
      Files.createDirectories(output);
    }
    state = new UnitState();
    code.clear();
    mentions.clear();
  }

  /** Removes the classes of these sources, which leaves the sources to be compiled. */
  void forget(Set<String> sources) throws IOException {
    beginChange();
    state.sources.keySet().removeAll(sources);
    for (String name : List.copyOf(state.classes.keySet())) {
      if (sources.contains(Objects.requireNonNull(state.classes.get(name)).source())) {
        Files.deleteIfExists(classFile(name));
        state.classes.remove(name);
        code.remove(name);
        mentions.remove(name);
      }
    }
  }

  void add(String name, String source) throws IOException {
    byte[] bytes = Files.readAllBytes(classFile(name));
    ClassApi api = ClassApi.of(bytes);
    long content = new Fingerprint().add(bytes).add("").value();
    state.classes.put(
        name, new CompiledClass(source, content, api.fingerprint(), api.standsAlone()));
    mentions.put(name, api.mentions());
    code.remove(name);
  }

  /**
   * Makes the resources in the class folder equal to their sources, and returns their fingerprint.
   */
  long copyResources() throws IOException {
    Map<String, Path> wanted = new TreeMap<>();
    for (FileSet files : set.resources()) {
      Path target = classFolder().resolve(Objects.requireNonNullElse(files.target(), ""));
      for (Path file : files.files()) {
        Path copy = target.resolve(files.nameOf(file)).normalize();
        if (copy.startsWith(classFolder())) {
          wanted.put(classFolder().relativize(copy).toString(), file);
        }
      }
    }
    if (!wanted.keySet().equals(state.resources)) {
      beginChange();
      state.resources.removeAll(wanted.keySet());
      for (String gone : state.resources) {
        Files.deleteIfExists(classFolder().resolve(gone));
      }
      state.resources.clear();
      state.resources.addAll(wanted.keySet());
    }
    Fingerprint all = new Fingerprint();
    for (Map.Entry<String, Path> resource : wanted.entrySet()) {
      Path copy = classFolder().resolve(resource.getKey());
      SecretResources.registerCopy(resource.getValue(), copy);
      long content = Fingerprint.of(resource.getValue());
      if (content != Fingerprint.of(copy)) {
        Files.createDirectories(copy.getParent());
        Files.copy(resource.getValue(), copy, StandardCopyOption.REPLACE_EXISTING);
      }
      all.add(resource.getKey() + " " + content);
    }
    return all.value();
  }
}
