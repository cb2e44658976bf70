package dev.holdfast.walk.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdfast.core.BadInput;
import dev.holdfast.walk.page.Script;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The lines that differ from a git revision, matched to the functions that the browser runs. */
final class Changes {
  private static final Pattern HUNK = Pattern.compile("@@ \\S+ \\+(\\d+)(?:,(\\d+))? @@.*");

  /** A shorter line, such as a lone bracket, is found everywhere. */
  private static final int SHORTEST_TELLING_LINE = 12;

  private final Map<String, BitSet> linesByFileName = new HashMap<>();
  private final List<String> addedLines = new ArrayList<>();
  private final Map<Script, BitSet> offsetsByScript = new HashMap<>();

  Changes(String diff) {
    String fileName = "";
    for (String line : diff.lines().toList()) {
      Matcher hunk = HUNK.matcher(line);
      if (line.startsWith("+++ ")) {
        fileName = fileNameOf(line.strip());
      } else if (hunk.matches()) {
        int first = Integer.parseInt(hunk.group(1));
        int count = hunk.group(2) == null ? 1 : Math.max(1, Integer.parseInt(hunk.group(2)));
        linesByFileName.computeIfAbsent(fileName, name -> new BitSet()).set(first, first + count);
      } else if (line.startsWith("+")
          && line.substring(1).strip().length() >= SHORTEST_TELLING_LINE) {
        addedLines.add(line.substring(1).strip());
      }
    }
  }

  static Changes since(String revision, Path folder) throws IOException {
    String nextMove = "Give --since a commit, branch or tag of the git repository that you are in.";
    Process git;
    try {
      git =
          new ProcessBuilder(
                  "git",
                  "diff",
                  "--no-color",
                  "--no-ext-diff",
                  "-U0",
                  "--end-of-options",
                  revision,
                  "--")
              .directory(folder.toFile())
              .redirectErrorStream(true)
              .start();
    } catch (IOException e) {
      throw new BadInput(
          "Cannot run git (" + e.getMessage() + ").", "Install it, or drop --since.", e);
    }
    String output = new String(git.getInputStream().readAllBytes(), UTF_8);
    if (git.onExit().join().exitValue() != 0) {
      throw new BadInput(
          "git cannot compare with " + revision + ": " + output.lines().findFirst().orElse(""),
          nextMove);
    }
    return new Changes(output);
  }

  /**
   * Whether a function holds a changed line. A script's top level runs in every walk, and does not
   * count.
   */
  boolean touch(Script.Span function) {
    if (function.length() == function.script().length()) {
      return false;
    }
    int next =
        offsetsByScript
            .computeIfAbsent(function.script(), script -> offsetsIn(script.path(), script.source()))
            .nextSetBit(function.start());
    return next >= 0 && next < function.end();
  }

  /** By line number in a script of the same name, and by text in a bundle or a page. */
  BitSet offsetsIn(String path, String source) {
    BitSet offsets = new BitSet();
    BitSet lines = path.matches(".*\\.[cm]?js") ? linesByFileName.get(fileNameOf(path)) : null;
    if (lines == null) {
      addedLines.stream().mapToInt(source::indexOf).filter(at -> at >= 0).forEach(offsets::set);
      return offsets;
    }
    int start = 0;
    int number = 1;
    for (String line : source.split("\n")) {
      offsets.set(start, start + line.length(), lines.get(number++));
      start += line.length() + 1;
    }
    return offsets;
  }

  private static String fileNameOf(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }
}
