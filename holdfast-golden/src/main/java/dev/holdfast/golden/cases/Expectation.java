package dev.holdfast.golden.cases;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one case is given and must do, from its files and comments. */
public final class Expectation {
  private static final int MOST_MEGABYTES = 64;

  private final Map<Role, byte[]> contents = new EnumMap<>(Role.class);
  private final Map<Path, byte[]> files = new TreeMap<>();
  private @Nullable Integer status;
  private boolean fromComments;

  private Expectation() {}

  /**
   * Reads a case. A file wins over comments of its role.
   *
   * @param silenceIsExpected whether an input with no comments and no files expects no output
   */
  public static Expectation of(
      GoldenCase source, List<CommentRule> rules, boolean silenceIsExpected)
      throws IOException, BadCase {
    Expectation expectation = new Expectation();
    if (!rules.isEmpty()) {
      expectation.readComments(
          source.input(), rules, silenceIsExpected && source.files().isEmpty());
    }
    for (Map.Entry<Role, Path> file : source.files().entrySet()) {
      if (file.getKey() == Role.FILES) {
        expectation.readFolder(file.getValue());
      } else {
        expectation.contents.put(file.getKey(), Files.readAllBytes(file.getValue()));
      }
    }
    expectation.readStatus();
    return expectation;
  }

  private void readComments(Path input, List<CommentRule> rules, boolean silenceIsExpected)
      throws IOException, BadCase {
    if (Files.size(input) > MOST_MEGABYTES << 20) {
      throw new BadCase(
          "its input is larger than " + MOST_MEGABYTES + " MB, too large to read comments from");
    }
    Map<Role, StringBuilder> texts = new EnumMap<>(Role.class);
    int number = 0;
    for (String line : text(Files.readAllBytes(input)).lines().toList()) {
      number++;
      for (CommentRule rule : rules) {
        if (rule.read(line, number, texts)) {
          break;
        }
      }
    }
    fromComments =
        silenceIsExpected || texts.keySet().stream().anyMatch(role -> role != Role.STDIN);
    if (fromComments) {
      texts.putIfAbsent(Role.OUT, new StringBuilder());
      texts.putIfAbsent(Role.ERR, new StringBuilder());
    }
    texts.forEach((role, text) -> contents.put(role, text.toString().getBytes(UTF_8)));
  }

  private void readFolder(Path folder) throws IOException {
    try (Stream<Path> tree = Files.walk(folder)) {
      for (Path file : tree.filter(Files::isRegularFile).toList()) {
        files.put(folder.relativize(file), Files.readAllBytes(file));
      }
    }
  }

  private void readStatus() throws BadCase {
    byte[] written = contents.get(Role.STATUS);
    if (written != null) {
      String text = text(written).strip();
      if (!text.matches("\\d{1,3}") || Integer.parseInt(text) > 255) {
        throw new BadCase("its expected status is not a number from 0 to 255 in UTF-8 text");
      }
      status = Integer.valueOf(text);
    }
  }

  private static String text(byte[] bytes) {
    String text = new String(bytes, UTF_8);
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  public byte @Nullable [] content(Role role) {
    return contents.get(role);
  }

  public @Nullable Integer status() {
    return status;
  }

  /** The files that the program must leave, by their path in its working folder. */
  public Map<Path, byte[]> files() {
    return files;
  }

  /** The commands that replace the suite's for this case, if any. */
  public List<String> steps() {
    return text(contents.getOrDefault(Role.STEPS, new byte[0]))
        .lines()
        .filter(line -> !line.isBlank() && !line.startsWith("#"))
        .toList();
  }

  public boolean isFromComments() {
    return fromComments;
  }

  public boolean expectsError() {
    return !text(contents.getOrDefault(Role.ERR, new byte[0])).isBlank();
  }

  /** Whether any program at all would meet it. An empty error file alone says nothing. */
  public boolean isEmpty() {
    return !contents.containsKey(Role.OUT) && !expectsError() && status == null && files.isEmpty();
  }
}
