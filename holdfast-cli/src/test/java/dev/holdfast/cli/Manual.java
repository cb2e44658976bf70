package dev.holdfast.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The fenced blocks of README.md and the pages under docs. */
final class Manual {
  private static final Pattern FENCE = Pattern.compile("\\s*(?:```|~~~)(.*)");

  record Block(String page, int line, String language, String text) {
    @Override
    public String toString() {
      return page + ":" + line;
    }
  }

  private Manual() {}

  static List<Block> blocks() throws IOException {
    List<Block> blocks = blocksOf(Cli.ROOT.resolve("README.md"));
    try (Stream<Path> files = Files.walk(Cli.ROOT.resolve("docs"))) {
      for (Path page : files.filter(file -> file.toString().endsWith(".md")).sorted().toList()) {
        blocks.addAll(blocksOf(page));
      }
    }
    return blocks;
  }

  private static List<Block> blocksOf(Path page) throws IOException {
    List<Block> blocks = new ArrayList<>();
    List<String> lines = Files.readAllLines(page);
    String language = "";
    int opened = 0;
    for (int number = 1; number <= lines.size(); number++) {
      Matcher fence = FENCE.matcher(lines.get(number - 1));
      if (fence.matches() && opened == 0) {
        opened = number;
        language = fence.group(1).strip();
      } else if (fence.matches()) {
        String text = String.join("\n", lines.subList(opened, number - 1)).stripIndent() + "\n";
        blocks.add(new Block(page.getFileName().toString(), opened, language, text));
        opened = 0;
      }
    }
    if (opened != 0) {
      throw new AssertionError(page + ":" + opened + " opens a block that is never closed.");
    }
    return blocks;
  }
}
