package dev.holdfast.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Records a build's tests that use the inline mock maker, which is Mockito 5's default. */
class InlineMocksIT {
  private static final String STOCK =
      """
      package shop;
      public class Stock {
        public int count(String item) { return 0; }
      }
      """;
  private static final String SALE =
      """
      package shop;
      public class Sale {
        public static String sell(Stock stock) { return stock.count("tea") > 0 ? "sold" : "none"; }
        public static int countTwice(Stock stock) { return 2 * stock.count("rye"); }
      }
      """;

  /** Like the real one, it exits with status 1 in a replay. */
  private static final String BOOTER =
      """
      package org.apache.maven.surefire.booter;
      import static org.mockito.Mockito.*;
      import org.mockito.MockMakers;
      import shop.*;
      public class ForkedBooter {
        public static void main(String[] arguments) {
          if (!ForkedBooter.class.getClassLoader().equals(ClassLoader.getSystemClassLoader())) {
            System.exit(1);
          }
          Stock mock = mock(Stock.class, withSettings().mockMaker(MockMakers.INLINE));
          when(mock.count("tea")).thenReturn(2);
          Sale.sell(mock);
          Stock spy = mock(Stock.class, withSettings().mockMaker(MockMakers.INLINE)
              .spiedInstance(new Stock()).defaultAnswer(CALLS_REAL_METHODS));
          doReturn(9).when(spy).count("rye");
          Sale.countTwice(spy);
        }
      }
      """;

  @Test
  void inlineMocksAndSpiesBecomeStubsAndTheRunnerIsNotReplayed(@TempDir Path root)
      throws IOException {
    Workspace workspace = new Workspace(root);
    String libraries =
        Stream.of(Cli.ROOT.resolve("holdfast-cli/target/holdfast/lib").toFile().listFiles())
            .filter(jar -> jar.getName().matches("(mockito|byte-buddy|objenesis).*"))
            .map(File::getPath)
            .collect(joining(File.pathSeparator));
    workspace.compile(
        "classes",
        Map.of("Stock.java", STOCK, "Sale.java", SALE, "ForkedBooter.java", BOOTER),
        "-cp",
        libraries);

    Cli.Result result =
        Cli.run(
            root,
            "record",
            "--include",
            "shop",
            "--no-variations",
            "--",
            Workspace.JAVA,
            "-cp",
            "classes" + File.pathSeparator + libraries,
            "org.apache.maven.surefire.booter.ForkedBooter");

    assertThat(result.status()).as(result.err()).isZero();
    assertThat(result.err()).doesNotContain("replay of main", "ended differently");
    assertThat(workspace.testsOnOneLine())
        .contains(
            "when(stock.count(\"tea\")).thenReturn(2)", "assertEquals(\"sold\", Sale.sell(stock))")
        .contains(
            "when(stock.count(\"rye\")).thenReturn(9)", "assertEquals(18, Sale.countTwice(stock))");
  }
}
