package dev.holdfast.check.tell;

import dev.holdfast.check.compile.ClassCode;
import dev.holdfast.check.compile.CompiledClass;
import dev.holdfast.check.compile.Unit;
import dev.holdfast.core.project.FileSet;
import dev.holdfast.core.project.Fingerprint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A copy of a unit's classes from the last run in which no change broke a test. */
public final class Baseline {
  private final Unit unit;
  private final FileSet copies;
  private final Map<String, Long> contents = new HashMap<>();

  public Baseline(Unit unit) throws IOException {
    this.unit = unit;
    copies = FileSet.of(unit.folder().resolve("baseline"), "**/*.class");
    for (Path copy : copies.files()) {
      contents.put(copies.nameOf(copy).replaceFirst("\\.class$", ""), Fingerprint.of(copy));
    }
  }

  public Unit unit() {
    return unit;
  }

  public boolean exists() {
    return !contents.isEmpty();
  }

  /** The methods and constants that are new or different now. */
  public List<Change> changes() throws IOException {
    List<Change> changes = new ArrayList<>();
    for (Map.Entry<String, CompiledClass> entry : unit.classes().entrySet()) {
      String name = entry.getKey();
      if (!exists() || isSame(name, entry.getValue())) {
        continue;
      }
      ClassCode before = contents.containsKey(name) ? read(name) : null;
      ClassCode now = unit.code(name);
      Path source = Path.of(entry.getValue().source());
      now.methods()
          .forEach(
              (method, body) -> {
                if (now.differsIn(method, before)) {
                  changes.add(new Change(name, method, source, body.firstLine()));
                }
              });
      now.constants()
          .forEach(
              (field, value) -> {
                if (before != null && !value.equals(before.constants().get(field))) {
                  changes.add(new Change(name, field, source, 0));
                }
              });
    }
    return changes;
  }

  /** Makes the present classes the ones to compare with. */
  public void advance() throws IOException {
    for (String name : List.copyOf(contents.keySet())) {
      if (!unit.classes().containsKey(name)) {
        Files.deleteIfExists(copyOf(name));
        contents.remove(name);
      }
    }
    for (Map.Entry<String, CompiledClass> entry : unit.classes().entrySet()) {
      if (!isSame(entry.getKey(), entry.getValue())) {
        Path copy = copyOf(entry.getKey());
        Files.createDirectories(copy.getParent());
        Files.copy(unit.classFile(entry.getKey()), copy, StandardCopyOption.REPLACE_EXISTING);
        contents.put(entry.getKey(), entry.getValue().content());
      }
    }
  }

  private boolean isSame(String name, CompiledClass now) {
    return Objects.equals(contents.get(name), now.content());
  }

  private @Nullable ClassCode read(String name) throws IOException {
    try {
      return ClassCode.of(Files.readAllBytes(copyOf(name)));
    } catch (IndexOutOfBoundsException | IllegalArgumentException halfCopiedByAKilledRun) {
      return null;
    }
  }

  private Path copyOf(String name) {
    return copies.root().resolve(name + ".class");
  }
}
