package dev.holdfast.core.verify;

import static dev.holdfast.core.Drafts.test;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.core.layout.Layout;
import dev.holdfast.core.layout.TestSource;
import dev.holdfast.core.select.Candidate;
import dev.holdfast.core.workers.Jvm;
import dev.holdfast.worker.protocol.Framework;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TestCompilerTest {
  private static final String CART =
      """
      package shop;
      public class Cart {
        @Deprecated public static int getOldRate() { return 16; }
        public static int count(String... names) { return 0; }
        @SuppressWarnings("deprecation") public static int getRate(old.Legacy legacy) { return 0; }
      }
      """;

  @TempDir Path directory;
  private final List<Failure> failures = new ArrayList<>();

  /** Compiles at level 8 until the text is stable, and returns it. */
  private String compile(List<String> moduleOptions, Candidate... tests) throws IOException {
    Path classes = Files.createDirectories(directory.resolve("classes"));
    CompilerSettings settings =
        new CompilerSettings(Jvm.current(), 8, false, moduleOptions, List.of());
    List<Path> classPath =
        Stream.concat(
                Stream.of(classes),
                Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                    .map(Path::of))
            .toList();
    Javac javac = new Javac(settings, classPath, List.of(), classes);
    javac.compile(
        List.of(
            Files.writeString(directory.resolve("Cart.java"), CART),
            Files.writeString(
                directory.resolve("Legacy.java"),
                "package old; @Deprecated public class Legacy {}")));
    TestCompiler compiler =
        new TestCompiler(javac, directory.resolve("java"), settings.failsOnWarnings());
    Layout layout = new Layout(Framework.JUNIT5, name -> false, name -> Optional.empty());
    List<TestSource> sources = layout.layOut(List.of(tests));
    while (failures.isEmpty() && !compiler.hasCompiled(sources.get(0))) {
      failures.addAll(compiler.compile(sources, source -> {}));
      sources = layout.layOut(List.of(tests));
    }
    return sources.get(0).text();
  }

  @Test
  void suppressesEachWarningOnItsOwnTestAndAvoidsDeprecatedImports() throws IOException {
    String text =
        compile(
            List.of("--release", "8", "-Xlint:all", "-Werror"),
            test("castIsRedundant", "!?assertEquals(1, (int) 1)"),
            test("staticByInstance", "!?assertEquals(0, new `shop/Cart`().count())"),
            test("rateIsDeprecated", "!?assertEquals(0, `shop/Cart`.getRate(new `old/Legacy`()))"));

    assertThat(failures).isEmpty();
    assertThat(text)
        .contains(
            "@SuppressWarnings(\"cast\")\n  void castIsRedundant",
            "@SuppressWarnings(\"static\")\n  void staticByInstance",
            "@SuppressWarnings(\"deprecation\")\n  void rateIsDeprecated",
            "new old.Legacy()")
        .doesNotContain("import old");
  }

  @Test
  void aWarningThatCannotBeSuppressedFailsOnlyUnderWerror() throws IOException {
    Candidate inexact = test("countTakesNull", "!?assertEquals(0, `shop/Cart`.count(null))");

    compile(List.of(), inexact);
    assertThat(failures).isEmpty();

    compile(List.of("-Werror"), inexact);
    assertThat(failures)
        .singleElement()
        .extracting(Failure::detail)
        .asString()
        .contains("non-varargs call");
  }
}
