package dev.holdfast.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResumeIT {
  private static final String EXPLORE =
      "explore -cp classes --include shop --steps 100 --jobs 1 --json run.json";

  @TempDir Path folder;

  @Test
  @Tag("slow")
  void searchesOnlyWhatChangedOrUsesSomethingThatDid() throws IOException {
    Workspace space = new Workspace(folder);
    space.compile(
        "classes",
        Map.of(
            "shop/Tax.java", "package shop; class Tax { static int on(int c) { return c / 5; } }",
            "shop/Till.java",
                "package shop; class Till { static int due(int c) { return c + Tax.on(c); } }",
            "shop/Stock.java",
                "package shop; class Stock { static boolean isLow(int n) { return n < 3; } }"));

    assertThat(unchanged(space, " --out first")).isZero();
    assertThat(unchanged(space, " --out second")).isEqualTo(3);
    assertThat(space.filesIn("second")).hasSize(3).isEqualTo(space.filesIn("first"));

    space.compile(
        "classes",
        Map.of(
            "shop/Tax.java", "package shop; class Tax { static int on(int c) { return c / 4; } }"));
    assertThat(unchanged(space, " --shard 1/1")).isEqualTo(1);
  }

  @Test
  void searchesAgainWhenALookupHasAnotherResult() throws IOException {
    Workspace space = new Workspace(folder);
    space.compile(
        "classes",
        Map.of(
            "shop/Till.java",
            """
            package shop;
            public class Till {
              public static int getRate(boolean isMember) throws Exception {
                String prefix = isMember ? "Member" : "Guest";
                Class<?> rule =
                    isMember
                        ? Class.forName("shop." + prefix + "Rule")
                        : Till.class.getClassLoader().loadClass("rules." + prefix + "Rule");
                return rule.getField("rate").getInt(null);
              }
              public static boolean hasOverride() {
                return Till.class.getResource(".override") != null;
              }
            }
            """,
            // This one is searched first, so the JVM knows it when Till asks for it by name.
            "shop/MemberRule.java",
            "package shop; public class MemberRule { public static int rate = 5; }",
            "rules/GuestRule.java",
            "package rules; public class GuestRule { public static int rate = 7; }",
            "rules/UnusedRule.java",
            "package rules; public class UnusedRule {}"));
    assertThat(unchanged(space, " --shard 1/1")).isZero();

    space.compile(
        "classes",
        Map.of("rules/UnusedRule.java", "package rules; public class UnusedRule { int a; }"));
    assertThat(unchanged(space, " --shard 1/1")).isEqualTo(2);

    space.compile(
        "classes",
        Map.of(
            "rules/GuestRule.java",
            "package rules; public class GuestRule { public static int rate = 8; }"));
    assertThat(unchanged(space, " --shard 1/1")).isEqualTo(1);

    space.write("classes/shop/.override", "");
    assertThat(unchanged(space, " --shard 1/1")).isEqualTo(1);

    space.compile(
        "classes",
        Map.of(
            "shop/MemberRule.java",
            "package shop; public class MemberRule { public static int rate = 6; }"));
    assertThat(unchanged(space, " --shard 1/1")).isZero();
  }

  private int unchanged(Workspace space, String more) throws IOException {
    Cli.Result result = space.holdfast(EXPLORE + more);
    assertThat(result.status()).as(result.err()).isZero();
    return new ObjectMapper()
        .readTree(folder.resolve("run.json").toFile())
        .at("/summary/unchanged")
        .asInt(-1);
  }
}
