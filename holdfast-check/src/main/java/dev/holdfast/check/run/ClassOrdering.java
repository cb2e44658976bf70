package dev.holdfast.check.run;

import dev.holdfast.check.compile.Unit;
import dev.holdfast.core.project.TestRun.ClassOrder;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Orders test classes as the build tool does, since one can leave state that fails the next. */
final class ClassOrdering {
  private ClassOrdering() {}

  static List<TestClass> sort(List<TestClass> classes, ClassOrder order) {
    if (order == ClassOrder.ALPHABETICAL) {
      return classes.stream().sorted(Comparator.comparing(TestClass::name)).toList();
    }
    Map<Path, Integer> indexes = new HashMap<>();
    for (Unit unit : classes.stream().map(TestClass::unit).distinct().toList()) {
      listFiles(unit.classFolder(), order).forEach(file -> indexes.put(file, indexes.size()));
    }
    return classes.stream()
        .sorted(
            Comparator.comparing(
                each ->
                    indexes.getOrDefault(each.unit().classFile(each.name().replace('.', '/')), 0)))
        .toList();
  }

  static List<Path> listFiles(Path directory, ClassOrder order) {
    File[] children = Objects.requireNonNullElse(directory.toFile().listFiles(), new File[0]);
    if (order == ClassOrder.FILES_FIRST) {
      Arrays.sort(children, Comparator.comparing(File::isDirectory).thenComparing(File::getName));
    }
    List<Path> files = new ArrayList<>();
    for (File child : children) {
      files.addAll(
          child.isDirectory() ? listFiles(child.toPath(), order) : List.of(child.toPath()));
    }
    return files;
  }
}
