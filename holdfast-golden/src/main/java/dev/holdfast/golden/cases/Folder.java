package dev.holdfast.golden.cases;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.holdfast.suite.report.Result;
import dev.holdfast.suite.report.Verdict;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One folder's files, with each expectation paired to its input. */
final class Folder {
  private static final String EXPECTED = "expected";

  final List<String> groups;

  /** The files that are not named like an expectation. */
  final Map<String, Path> plainFiles = new TreeMap<>();

  final Map<String, Path> subfolders = new TreeMap<>();
  final Map<String, Map<Role, Path>> pairs = new HashMap<>();
  final Map<String, Layout> layouts = new HashMap<>();
  final List<String> warnings = new ArrayList<>();

  private final Map<String, List<String>> byStem = new HashMap<>();

  /** A reading of a file's name as "this role, for that input". */
  private record Claim(Role role, String input, Layout layout) {}

  Folder(Path path, List<String> groups) throws IOException {
    this.groups = groups;
    Map<String, Path> entries = list(path);
    Map<String, Claim> claims = new TreeMap<>();
    entries.forEach(
        (name, entry) -> {
          Claim claim = claim(name, entries.keySet());
          boolean isFile = Files.isRegularFile(entry);
          if (claim != null && isFile == (claim.role() != Role.FILES)) {
            claims.put(name, claim);
          } else if (isFile) {
            plainFiles.put(name, entry);
            byStem.computeIfAbsent(stem(name), unused -> new ArrayList<>()).add(name);
          } else if (Files.isDirectory(entry, NOFOLLOW_LINKS)) {
            subfolders.put(name, entry);
          }
        });
    claims.forEach((name, claim) -> pair(name, requireNonNull(entries.get(name)), claim));
  }

  private static Map<String, Path> list(Path folder) throws IOException {
    Map<String, Path> entries = new HashMap<>();
    try (DirectoryStream<Path> stream = Files.newDirectoryStream(folder)) {
      for (Path entry : stream) {
        String name = FileNames.of(entry);
        if (!name.startsWith(".") && !name.endsWith("~")) {
          entries.put(name, entry);
        }
      }
    }
    return entries;
  }

  private static @Nullable Claim claim(String name, Set<String> names) {
    int dot = name.indexOf('.');
    if (dot < 0) {
      return null;
    }
    Role prefix = Role.named(name.substring(0, dot));
    String rest = name.substring(dot + 1);
    if (prefix != null && (rest.startsWith("input") || names.contains(rest))) {
      return new Claim(prefix, rest, Layout.PREFIX);
    }
    String extension = extension(name);
    if (extension.equals(EXPECTED)) {
      return new Claim(Role.OUT, stem(name), Layout.SUFFIX_EXPECTED);
    }
    Role suffix = Role.named(extension);
    return suffix == null ? null : new Claim(suffix, stem(name), Layout.SUFFIX_OUT);
  }

  private void pair(String name, Path file, Claim claim) {
    List<String> inputs =
        plainFiles.containsKey(claim.input())
            ? List.of(claim.input())
            : byStem.getOrDefault(claim.input(), List.of());
    if (inputs.isEmpty()) {
      warnings.add(
          id(name) + " has no input " + claim.input() + ". Restore the input or delete this file.");
      return;
    }
    if (inputs.size() > 1) {
      warnings.add(
          id(name)
              + " could belong to any of "
              + inputs
              + ". Name it after the whole name of one.");
      return;
    }
    String input = inputs.get(0);
    layouts.putIfAbsent(input, claim.layout());
    Path first =
        pairs
            .computeIfAbsent(input, unused -> new EnumMap<>(Role.class))
            .putIfAbsent(claim.role(), file);
    if (first != null) {
      warnings.add(
          id(name) + " is ignored, because " + FileNames.of(first) + " is there too. Delete one.");
    }
  }

  String id(String name) {
    return Result.of(groups, name, Verdict.PASS).id();
  }

  static String extension(String name) {
    int dot = name.lastIndexOf('.');
    return dot < 0 ? "" : name.substring(dot + 1);
  }

  private static String stem(String name) {
    int dot = name.lastIndexOf('.');
    return dot < 0 ? name : name.substring(0, dot);
  }
}
