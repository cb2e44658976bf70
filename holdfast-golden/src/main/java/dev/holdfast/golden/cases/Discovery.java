package dev.holdfast.golden.cases;

import dev.holdfast.core.BadInput;
import dev.holdfast.suite.report.NamePattern;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The cases under a folder, those of each subfolder together.
 *
 * @param expectations the files that say what cases expect, which the program never sees
 */
public record Discovery(List<GoldenCase> cases, Set<Path> expectations, List<String> warnings) {
  private static final Pattern NUMBERED = Pattern.compile("input\\d.*");
  private static final Pattern NEVER_INPUT =
      Pattern.compile("holdfast\\.toml|Makefile|README(\\.\\w+)?");

  /**
   * Finds the cases.
   *
   * @param inputs patterns for the inputs; with none, inputs are the files that have an expectation
   *     and those named like them
   * @param tools files that the command names, which are no inputs unless they have an expectation
   */
  public static Discovery in(Path root, List<NamePattern> inputs, Predicate<Path> tools) {
    List<Folder> folders = new ArrayList<>();
    collect(root, List.of(), folders);
    Habits habits = new Habits(folders);
    Discovery found = new Discovery(new ArrayList<>(), new HashSet<>(), new ArrayList<>());
    for (Folder folder : folders) {
      found.warnings.addAll(folder.warnings);
      folder.plainFiles.forEach(
          (name, file) -> {
            Map<Role, Path> files = folder.pairs.getOrDefault(name, Map.of());
            boolean isInput =
                inputs.isEmpty()
                    ? !files.isEmpty() || (habits.looksLikeInput(name) && !tools.test(file))
                    : inputs.stream()
                        .anyMatch(input -> input.matches(name) || input.matches(folder.id(name)));
            if (isInput) {
              Layout layout = folder.layouts.getOrDefault(name, habits.layoutFor(name));
              found.cases.add(new GoldenCase(folder.groups, name, file, layout, files));
              found.expectations.addAll(files.values());
              found.expectations.remove(files.get(Role.STDIN));
            }
          });
    }
    return found;
  }

  private static void collect(Path path, List<String> groups, List<Folder> folders) {
    try {
      Folder folder = new Folder(path, groups);
      folders.add(folder);
      folder.subfolders.forEach(
          (name, child) ->
              collect(child, Stream.concat(groups.stream(), Stream.of(name)).toList(), folders));
    } catch (IOException e) {
      throw new BadInput(
          "Cannot read the folder " + path + " (" + e + ").", "Check its permissions.", e);
    }
  }

  /** How the inputs that have expectations are named, which tells the rest from support files. */
  private static final class Habits {
    private final Set<String> numberedExtensions = new HashSet<>();
    private final Set<String> otherExtensions = new HashSet<>();
    private final Set<Layout> layouts = new HashSet<>();
    private boolean anyNumbered;

    Habits(List<Folder> folders) {
      for (Folder folder : folders) {
        anyNumbered |= folder.plainFiles.keySet().stream().anyMatch(NUMBERED.asMatchPredicate());
        folder.layouts.forEach(
            (name, layout) -> {
              layouts.add(layout);
              boolean numbered = layout == Layout.PREFIX && name.startsWith("input");
              (numbered ? numberedExtensions : otherExtensions).add(Folder.extension(name));
            });
      }
    }

    boolean looksLikeInput(String name) {
      if (NEVER_INPUT.matcher(name).matches()) {
        return false;
      }
      if (layouts.isEmpty()) {
        return !anyNumbered || NUMBERED.matcher(name).matches();
      }
      String extension = Folder.extension(name);
      return otherExtensions.contains(extension)
          || (name.startsWith("input") && numberedExtensions.contains(extension));
    }

    Layout layoutFor(String name) {
      if (name.startsWith("input")
          && (layouts.contains(Layout.PREFIX) || (layouts.isEmpty() && anyNumbered))) {
        return Layout.PREFIX;
      }
      boolean onlyOut =
          layouts.contains(Layout.SUFFIX_OUT) && !layouts.contains(Layout.SUFFIX_EXPECTED);
      return onlyOut ? Layout.SUFFIX_OUT : Layout.SUFFIX_EXPECTED;
    }
  }
}
