package dev.holdfast.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShardsIT {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"generate --budget 4m", "explore --again --steps 200"})
  @Tag("slow")
  void fourShardsMergeIntoTheBytesOfOneRun(String command) throws IOException {
    Workspace space = new Workspace(folder);
    space.compile(
        "classes",
        Map.of(
            "shop/Tax.java",
                "package shop; class Tax { static int on(int c) { return c < 100 ? 0 : c / 5; } }",
            "shop/Label.java",
                "package shop; class Label { static String of(int c) { return c == 0 ? \"free\" : c + \"c\"; } }",
            "shop/Stock.java",
                "package shop; class Stock { static boolean isLow(int n) { return n < 3; } }",
            "Main.java",
                "public class Main { public static void main(String[] a) { shop.Till.run(); } }",
            "shop/Till.java",
                "package shop; public class Till { public static String run() { return Label.of(Tax.on(50)) + Label.of(Tax.on(500)) + Stock.isLow(2); } }"));
    space.holdfast("record --no-generate --include shop -- java -cp classes Main");
    String words = command + " --seed 7";
    Cli.Result whole = space.holdfast(words + " --jobs 2 --out whole");

    for (int shard = 1; shard <= 3; shard++) {
      space.holdfast(words + " --jobs 1 --shard " + shard + "/4");
    }
    Cli.Result early = space.holdfast("merge");
    Cli.Result again = space.holdfast(words + " --shard=1/4");
    space.holdfast(words + " --jobs 2 --shard 4/4");
    Cli.Result merged = space.holdfast("merge");

    assertThat(early.status()).isEqualTo(2);
    assertThat(early.err()).contains("Shard 4/4 is missing");
    assertThat(again.out()).contains("already done");
    assertThat(merged.status()).as(whole.err() + merged.err()).isZero();
    assertThat(space.filesIn("src/test")).hasSizeGreaterThan(2).isEqualTo(space.filesIn("whole"));

    space.compile("classes", Map.of("shop/Stock.java", "package shop; class Stock {}"));
    assertThat(space.holdfast("merge").err()).contains("made from other classes");
  }

  @Test
  void goldenShardsRunEachCaseOnce() throws IOException {
    Workspace space = new Workspace(folder);
    for (int i = 0; i < 8; i++) {
      space.write("cases/" + i + ".txt", i + "\n");
      space.write("cases/" + i + ".expected", (i == 5 ? "five" : i) + "\n");
    }
    for (String shard : List.of("1/2", "2/2")) {
      assertThat(Cli.run(folder, "golden", "cases", "--run", "cat {}", "--shard", shard).out())
          .doesNotContain("7 passed, 1 failed");
    }

    Cli.Result merged = space.holdfast("merge");

    assertThat(merged.out()).as(merged.err()).contains("five", "7 passed, 1 failed");
    assertThat(merged.status()).isEqualTo(1);

    space.write(".holdfast/shards/golden-1-of-2.shard", "damaged");
    assertThat(space.holdfast("merge").err()).contains("Cannot read the shard");
  }
}
