package dev.holdfast.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.holdfast.core.workers.Jvm;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiffIT {
  private static final String CART =
      """
      package shop;

      public class Cart {
        public enum Tier { PLAIN }

        private int total;

        public void add(int cents) { total += cents; }
        public int getTotal() { return total; }
        public static int shipping(int cents) { return fee(cents); }
        private static int fee(int cents) { return cents > 5000 ? 0 : 495; }
        public static String code(String text) { return text.trim(); }
        public static void fill(int[] all) { java.util.Arrays.fill(all, 1); }
        public static int twice(int number) { return number * 2; }
        public static int hash(Tier tier) { return tier.hashCode(); }
        public static String id() { return new Object() + "-" + java.util.UUID.randomUUID(); }
        public static void mark() throws Exception { new java.io.File("MARK").createNewFile(); }
        private int unused() { return 1; }
      }
      """;

  @TempDir Path folder;

  @Test
  void findsEachChangeAndNothingElse() throws IOException {
    Path mark = folder.resolve("mark");
    String old = CART.replace("MARK", mark.toString());
    compile("old", old);
    compile(
        "new",
        old.replace("+= cents", "+= Math.abs(cents)")
            .replace("> 5000", ">= 5000")
            .replace("text.trim()", "text.equals(\"SPRING-SALE\") ? \"\" : text.trim()")
            .replace("all, 1", "all, 2")
            .replace("number * 2", "number + number")
            .replace("return tier.hashCode()", "int hash = tier.hashCode(); return hash")
            .replace("\"-\" +", "\"-\" + \"\".trim() +")
            .replace("createNewFile", "mkdir")
            .replace("return 1", "return 2"));

    Cli.Result result =
        Cli.run(folder, "diff", "--old=old", "--new=new", "--steps=3000", "--json=diff.json");

    assertThat(result.status()).as(result.err()).isEqualTo(1);
    assertThat(result.out())
        .contains("Cart.shipping(5000)\n  old: 495\n  new: 0\n")
        .contains("Cart.code(\"SPRING-SALE\")\n  old: \"SPRING-SALE\"\n  new: \"\"\n")
        .contains("cart.add(-1);\n    cart.getTotal()\n  old: -1\n  new: 1\n")
        .contains("Not reached:\n  shop.Cart#mark()\n  shop.Cart#unused()");
    JsonNode findings =
        new ObjectMapper().readTree(folder.resolve("diff.json").toFile()).get("findings");
    assertThat(findings.findValuesAsText("method"))
        .containsOnly(
            "shop.Cart#code", "shop.Cart#fill", "shop.Cart#getTotal", "shop.Cart#shipping");
    assertThat(mark).doesNotExist();

    String replay = findings.get(0).get("replay").asText();
    assertThat(Cli.run(folder, "replay", replay).status()).isEqualTo(1);
    compile("new", old);
    assertThat(Cli.run(folder, "replay", replay).out()).contains("The builds now agree.");
  }

  @Test
  void renamedPrivateMembersAndMovedLinesAreNoChange() throws IOException {
    compile("old", CART);
    compile("new", CART.replace("total", "sum").replace("fee", "charge").replace("{", "{\n"));

    Cli.Result result = Cli.run(folder, "diff", "--old=old", "--new=new");

    assertThat(result.status()).as(result.err()).isZero();
    assertThat(result.out()).startsWith("No method that both builds share has changed.");
  }

  @Test
  void comparesTheWorkingTreeWithACommit() throws IOException {
    Path source =
        Files.createDirectories(folder.resolve("src/main/java/shop")).resolve("Cart.java");
    Files.writeString(source, CART);
    git("init");
    git("add", ".");
    git("-c", "user.name=A", "-c", "user.email=a@example.org", "commit", "-m", "Start");
    Files.writeString(source, CART.replace("495", "595"));

    Cli.Result result = Cli.run(folder, "diff", "--since=HEAD", "--steps=100");

    assertThat(result.out()).as(result.err()).contains("  old: 495\n  new: 595\n");
    assertThat(git("status", "--short")).isEqualTo(" M src/main/java/shop/Cart.java\n");
    assertThat(Cli.run(folder, "diff", "--since=no-such-tag").status()).isEqualTo(2);

    Files.writeString(source.resolveSibling("Till.kt"), "class Till");
    Cli.Result withKotlin = Cli.run(folder, "diff", "--since=HEAD");
    assertThat(withKotlin.err()).contains("Nothing was compared", "another language");
    assertThat(withKotlin.status()).isEqualTo(4);
  }

  @Test
  void comparesOneBuildOnTwoJdks() throws IOException {
    Optional<String> java8 =
        Stream.of(
                System.getenv()
                    .getOrDefault("HOLDFAST_TEST_JDKS", "")
                    .split(File.pathSeparator, -1))
            .filter(home -> !home.isEmpty() && Jvm.of(Path.of(home)).feature() == 8)
            .findFirst();
    assumeTrue(java8.isPresent());
    compile(
        "app",
        """
        package shop;

        public class Cart {
          public static String price(int euros) {
            return java.text.NumberFormat.getCurrencyInstance(java.util.Locale.GERMANY).format(euros);
          }

          public static char first(String text) { return text.charAt(0); }
        }
        """);

    Cli.Result result =
        Cli.run(folder, "diff", "-cp", "app", "--old-java", java8.orElseThrow(), "--steps=200");

    assertThat(result.out())
        .as(result.err())
        .contains(",00 \\u20ac\"", ",00\\u00a0\\u20ac\"")
        .doesNotContain("#first");
  }

  private void compile(String build, String text) throws IOException {
    Path source = Files.createDirectories(folder.resolve(build + "/shop")).resolve("Cart.java");
    Files.writeString(source, text);
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "--release", "8", "-nowarn", source.toString()))
        .isZero();
  }

  private String git(String... words) {
    ProcessBuilder git = new ProcessBuilder("git").directory(folder.toFile());
    git.command().addAll(List.of(words));
    Cli.Result result = Cli.run(git);
    assertThat(result.status()).as(result.err()).isZero();
    return result.out();
  }
}
