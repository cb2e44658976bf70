package dev.holdfast.core.project;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The dependencies of a named module, split between the module path and the class path. */
public record ModulePath(String moduleName, List<Path> modules, List<Path> classPath) {

  /** Empty unless {@code classDirectory} holds a compiled module. */
  public static Optional<ModulePath> resolveCompiled(
      Path classDirectory, List<Path> entries, int javaFeature) throws IOException {
    Optional<ModuleDeclaration> root = ModuleDeclaration.read(classDirectory, javaFeature);
    return root.isEmpty()
        ? Optional.empty()
        : Optional.of(resolveRequired(root.get(), entries, javaFeature));
  }

  /** As Maven does: the modules that {@code root} leads to, and the providers of their services. */
  public static ModulePath resolveRequired(
      ModuleDeclaration root, List<Path> entries, int javaFeature) throws IOException {
    Map<Path, ModuleDeclaration> available = readAll(entries, javaFeature);
    Set<String> resolved = new HashSet<>(Set.of(root.name()));
    Deque<ModuleDeclaration> pending = new ArrayDeque<>(List.of(root));
    while (!pending.isEmpty()) {
      ModuleDeclaration next = pending.pop();
      for (ModuleDeclaration module : available.values()) {
        boolean isNeeded =
            next.requires().contains(module.name())
                || !Collections.disjoint(next.uses(), module.provides());
        if (isNeeded && resolved.add(module.name())) {
          pending.add(module);
        }
      }
    }
    available.values().removeIf(module -> !resolved.contains(module.name()));
    return split(root, entries, available);
  }

  /** As Gradle does: every entry that states a module name. */
  public static ModulePath resolveNamed(ModuleDeclaration root, List<Path> entries, int javaFeature)
      throws IOException {
    Map<Path, ModuleDeclaration> available = readAll(entries, javaFeature);
    available.values().removeIf(ModuleDeclaration::isNamedAfterFile);
    return split(root, entries, available);
  }

  private static Map<Path, ModuleDeclaration> readAll(List<Path> entries, int javaFeature)
      throws IOException {
    Map<Path, ModuleDeclaration> modules = new LinkedHashMap<>();
    for (Path entry : entries) {
      ModuleDeclaration.read(entry, javaFeature).ifPresent(module -> modules.put(entry, module));
    }
    return modules;
  }

  private static ModulePath split(
      ModuleDeclaration root, List<Path> entries, Map<Path, ModuleDeclaration> modules) {
    return new ModulePath(
        root.name(),
        List.copyOf(modules.keySet()),
        entries.stream().filter(entry -> !modules.containsKey(entry)).toList());
  }

  /** The module path as options of javac or java. */
  public List<String> toOptions() {
    return modules.isEmpty() ? List.of() : List.of("--module-path", joinPaths(modules));
  }

  /** The same, with {@code directories} as part of the module, which then reads the class path. */
  public List<String> toPatchOptions(List<Path> directories) {
    List<String> options = new ArrayList<>(toOptions());
    options.addAll(List.of("--patch-module", moduleName + "=" + joinPaths(directories)));
    options.addAll(List.of("--add-reads", moduleName + "=ALL-UNNAMED"));
    return options;
  }

  public static String joinPaths(List<Path> paths) {
    return paths.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
  }
}
