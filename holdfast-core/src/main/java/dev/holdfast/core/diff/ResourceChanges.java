package dev.holdfast.core.diff;

import dev.holdfast.core.program.ClassIndex;
import dev.holdfast.core.settings.SecretMasker;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.jar.JarFile;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.objectweb.asm.Type;

/** The resources that were changed, added or removed. */
final class ResourceChanges {
  private static final int MAX_SHOWN_LINES = 5;
  private static final int MAX_LINE_LENGTH = 160;
  private static final int MAX_KEYS = 200;
  private static final Pattern FIRST_WORD = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{N}_.-]*");

  /** Those whose meaning changed, with their differing lines. Secrets are masked. */
  final List<ListedChange> changes = new ArrayList<>();

  /** The first word of each differing line: most often the key that selects it. */
  final Set<String> keys = new LinkedHashSet<>();

  /** The strings by which code may name a resource whose bytes changed. */
  private final Set<String> aliases = new HashSet<>();

  private final SecretMasker masker;

  ResourceChanges(ClassIndex old, ClassIndex fresh, SecretMasker masker) throws IOException {
    this.masker = masker;
    List<Path> sharedInOld = old.classPath().stream().filter(fresh.classPath()::contains).toList();
    List<Path> sharedInNew = fresh.classPath().stream().filter(sharedInOld::contains).toList();
    // Another order can change which copy of a resource comes first.
    List<Path> unchanged = sharedInOld.equals(sharedInNew) ? sharedInOld : List.of();
    try (Resources before = new Resources(old);
        Resources after = new Resources(fresh)) {
      Set<String> oldNames = listNames(before, old, unchanged);
      Set<String> newNames = listNames(after, fresh, unchanged);
      Set<String> names = new TreeSet<>(oldNames);
      names.addAll(newNames);
      if (!oldNames.contains(JarFile.MANIFEST_NAME) || !newNames.contains(JarFile.MANIFEST_NAME)) {
        names.remove(JarFile.MANIFEST_NAME);
      }
      for (String name : names) {
        compare(name, before.readAll(name), after.readAll(name));
      }
    }
  }

  /** Whether no resource that code could read has other bytes. */
  boolean isEmpty() {
    return aliases.isEmpty();
  }

  /** Whether the constant is a name of a changed resource, bundle or service. */
  boolean isNamedBy(Object constant) {
    return aliases.contains(
        constant instanceof Type type
            ? type.getClassName()
            : constant.toString().replaceFirst("^(classpath\\*?:)?/?", ""));
  }

  private static Set<String> listNames(Resources resources, ClassIndex index, List<Path> skipped)
      throws IOException {
    Set<String> names = new HashSet<>();
    for (Path entry : index.classPath()) {
      names.addAll(skipped.contains(entry) ? List.of() : resources.listNames(entry));
    }
    return names;
  }

  private void compare(String name, List<ByteBuffer> before, List<ByteBuffer> after)
      throws IOException {
    if (before.equals(after)) {
      return;
    } else if (!name.equals(JarFile.MANIFEST_NAME)) {
      String bundle = name.replaceFirst("(_[^/]*)?\\.properties$", "");
      Collections.addAll(
          aliases,
          name,
          name.substring(name.lastIndexOf('/') + 1),
          bundle,
          bundle.replace('/', '.'));
    }
    List<String> oldLines = readLines(name, before);
    List<String> newLines = readLines(name, after);
    if (!oldLines.equals(newLines) || before.isEmpty() != after.isEmpty()) {
      changes.add(
          new ListedChange(
              name,
              before.isEmpty() ? "(absent)" : describeDifference(oldLines, newLines),
              after.isEmpty() ? "(absent)" : describeDifference(newLines, oldLines)));
    }
  }

  @SuppressWarnings("ByteBufferBackingArray") // Each buffer wraps a whole array.
  private static List<String> readLines(String name, List<ByteBuffer> copies) throws IOException {
    List<String> lines = new ArrayList<>();
    for (ByteBuffer copy : copies) {
      lines.addAll(ResourceText.normalize(name, copy.array()));
    }
    return lines;
  }

  /** The lines that {@code others} lacks; if only the order differs, the first that moved. */
  private String describeDifference(List<String> lines, List<String> others) {
    Set<String> known = new HashSet<>(others);
    int[] indexes =
        IntStream.range(0, lines.size()).filter(i -> !known.contains(lines.get(i))).toArray();
    if (indexes.length == 0 && new HashSet<>(lines).equals(known)) {
      int first = Arrays.mismatch(lines.toArray(), others.toArray());
      indexes = first < 0 || first >= lines.size() ? indexes : new int[] {first};
    }
    if (indexes.length == 0) {
      return "(no such line)";
    }
    List<String> masked = maskLines(lines, indexes);
    masked.stream()
        .map(FIRST_WORD::matcher)
        .filter(Matcher::find)
        .map(Matcher::group)
        .limit(Math.max(0, MAX_KEYS - keys.size()))
        .forEach(keys::add);
    return masked.stream()
            .limit(MAX_SHOWN_LINES)
            .map(
                line ->
                    line.length() > MAX_LINE_LENGTH
                        ? line.substring(0, MAX_LINE_LENGTH) + "..."
                        : line)
            .collect(Collectors.joining("\n"))
        + (indexes.length > MAX_SHOWN_LINES
            ? "\nand " + (indexes.length - MAX_SHOWN_LINES) + " more lines"
            : "");
  }

  /** Secrets are found in the whole text, since one may be recognizable only by an earlier line. */
  private List<String> maskLines(List<String> lines, int[] indexes) {
    String text = String.join("\n", lines);
    StringBuilder hidden = new StringBuilder(text);
    for (SecretMasker.Span span : masker.findSecrets(null, text)) {
      IntStream.range(span.start(), span.end()).forEach(i -> hidden.setCharAt(i, '*'));
    }
    // This makes the secrets known to the masker, for the results of calls that return them.
    var unused = masker.mask(text);
    int[] offsets = new int[lines.size() + 1];
    IntStream.range(0, lines.size())
        .forEach(i -> offsets[i + 1] = offsets[i] + lines.get(i).length() + 1);
    return IntStream.of(indexes)
        .limit(MAX_KEYS)
        .mapToObj(
            i -> hidden.substring(offsets[i], offsets[i + 1] - 1).replaceAll("\\*{4,}", "***"))
        .toList();
  }
}
