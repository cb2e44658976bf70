package dev.holdfast.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdfast.agent.rules.Rules;
import dev.holdfast.check.CheckSettings;
import dev.holdfast.core.BadInput;
import dev.holdfast.core.diff.DiffFinding;
import dev.holdfast.core.explore.CrashFinding;
import dev.holdfast.core.explore.ExploreSettings;
import dev.holdfast.core.findings.ReplayFile;
import dev.holdfast.core.layout.Imports;
import dev.holdfast.core.record.Recordings;
import dev.holdfast.core.settings.SecretMasker;
import dev.holdfast.core.settings.Settings;
import dev.holdfast.explore.build.Suggestions;
import dev.holdfast.golden.GoldenTable;
import dev.holdfast.golden.cases.BadCase;
import dev.holdfast.golden.cases.CommentRule;
import dev.holdfast.golden.cases.Expectation;
import dev.holdfast.golden.cases.GoldenCase;
import dev.holdfast.golden.cases.Layout;
import dev.holdfast.golden.cases.Role;
import dev.holdfast.golden.compare.Comparison;
import dev.holdfast.golden.compare.Redactor;
import dev.holdfast.report.ReportSettings;
import dev.holdfast.runtime.state.StateText;
import dev.holdfast.walk.WalkSettings;
import dev.holdfast.walk.console.ConsoleFinding;
import dev.holdfast.walk.web.WebFinding;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.PatternSyntaxException;
import java.util.zip.CRC32;

/**
 * What Holdfast parses. Each reader must take any bytes, or refuse them in its documented way.
 * {@code benchmarks/fuzz/run} gives these to Jazzer, and {@link ParserTest} tries a fixed few.
 */
public enum Parser {
  RECORDING {
    @Override
    void read(byte[] input, Path folder) throws IOException {
      Recordings.read(List.of(Files.write(folder.resolve("a.hfr"), withChecksums(input))))
          .rulesWith(Rules.builder().build());
    }
  },
  STATE {
    @Override
    void read(byte[] input, Path folder) {
      try {
        StateText.read(new String(input, UTF_8));
      } catch (StateText.Malformed e) {
        throw refusal(e);
      }
    }
  },
  REPLAY {
    @Override
    void read(byte[] input, Path folder) throws IOException {
      ReplayFile file = ReplayFile.read(Files.write(folder.resolve("a.json"), input));
      switch (file.kind()) {
        case WebFinding.KIND ->
            file.body(WebFinding.class).steps().forEach(step -> step.describe());
        case ConsoleFinding.KIND -> file.body(ConsoleFinding.class);
        case DiffFinding.KIND -> file.body(DiffFinding.class);
        default -> file.body(CrashFinding.class).statements().forEach(Imports::plain);
      }
    }
  },
  COMMENTS {
    @Override
    void read(byte[] input, Path folder) throws IOException {
      byte[] out = expectation(input, CommentRule.standard("//"), folder).content(Role.OUT);
      try {
        new Comparison(
                text -> text,
                () -> false,
                new Redactor(SecretMasker.forDirectory(Path.of("")), () -> ""))
            .compare("a", out, "one\n2\n".getBytes(UTF_8));
      } catch (PatternSyntaxException e) {
        throw refusal(e);
      }
    }
  },
  SETTINGS {
    @Override
    void read(byte[] input, Path folder) throws IOException {
      Files.write(folder.resolve(Settings.FILE_NAME), input);
      Settings settings = Settings.find(folder);
      Rules.parse(settings.rules(List.of(), List.of()).toText());
      ExploreSettings.addSuggestions(settings, new Suggestions());
      WalkSettings.from(settings).startTime();
      ReportSettings.in(settings);
      settings.section("check", CheckSettings.class);
      expectation(
          "a(); // expect: 1\nb(); // error: no\n".getBytes(UTF_8),
          GoldenTable.read(folder),
          folder);
    }
  };

  private static final int FILE_HEAD = 12;
  private static final int RECORD_HEAD = 13;

  abstract void read(byte[] input, Path folder) throws IOException;

  /** Whether the input was taken. Any failure but a refusal is thrown. */
  boolean takes(byte[] input, Path folder) throws IOException {
    try {
      read(input, folder);
      return true;
    } catch (BadInput refused) {
      return false;
    }
  }

  /** Jazzer's way in. The working folder is its own. */
  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    valueOf(System.getenv("PARSER")).takes(input, Path.of("").toAbsolutePath());
  }

  /** What the comments in a golden input say. */
  static Expectation expectation(byte[] input, List<CommentRule> rules, Path folder)
      throws IOException {
    Path file = Files.write(folder.resolve("a.txt"), input);
    try {
      return Expectation.of(
          new GoldenCase(List.of(), "a", file, Layout.PREFIX, Map.of()), rules, true);
    } catch (BadCase e) {
      throw refusal(e);
    }
  }

  private static BadInput refusal(Exception cause) {
    return new BadInput(cause.getMessage(), "", cause);
  }

  /** Without this, nearly every change would end at a checksum. */
  private static byte[] withChecksums(byte[] input) {
    byte[] bytes = input.clone();
    ByteBuffer file = ByteBuffer.wrap(bytes);
    for (int at = FILE_HEAD; at + RECORD_HEAD <= input.length; ) {
      int length = Math.floorMod(file.getInt(at + 1), input.length - at - RECORD_HEAD + 1);
      file.putInt(at + 1, length).putInt(at + 5, checksum(bytes, at + RECORD_HEAD, length));
      file.putInt(at + 9, checksum(bytes, at, 9));
      at += RECORD_HEAD + length;
    }
    return bytes;
  }

  private static int checksum(byte[] bytes, int from, int length) {
    CRC32 crc = new CRC32();
    crc.update(bytes, from, length);
    return (int) crc.getValue();
  }
}
