package dev.holdfast.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An accepted test is as strict as before, and contains no secret. */
class AcceptStrengthIT {
  private static final String TEST_FILE = "src/test/java/shop/CartTest.java";
  private static final String CART =
      """
      package shop;
      import java.util.*;
      public class Cart {
        public enum State { OPEN, PAID }
        public int total() { return 275; }
        public String name() { return "rye"; }
        public State state() { return State.PAID; }
        public java.math.BigDecimal price() { return java.math.BigDecimal.TEN; }
        public List<String> items() { return List.of("rye"); }
        public Optional<String> coupon() { return Optional.empty(); }
        public boolean isOpen() { return false; }
        public boolean isValid(String code) { return false; }
        public boolean hasTotal(int total) { return total == 275; }
        public void pay() { throw new IllegalArgumentException(); }
        public void send(java.util.function.Consumer<String> out) { out.accept("b"); out.accept("c"); out.accept("c"); }
        public String url() { return "db:" + System.getenv("DB_PASSWORD"); }
        public String getApiKey() { return "from-a-file"; }
        public String normalize(String email) { return email.toLowerCase(); }
      }
      """;
  private static final String WEAKENS = "would weaken the test";
  private static final String SECRET = "holds a secret";

  /** {@code expected} is the rewritten body, or for a kept test a part of the reason. */
  private record Case(String body, String expected) {}

  private static final List<Case> REWRITTEN =
      List.of(
          new Case(
              "assertTrue(c.total() == 250, \"total\");",
              "assertEquals(275, c.total(), \"total\");"),
          new Case("assertFalse(250 != c.total());", "assertEquals(275, c.total());"),
          new Case("assertTrue(\"tea\".equals(c.name()));", "assertEquals(\"rye\", c.name());"),
          new Case(
              "assertTrue(c.state() == Cart.State.OPEN);",
              "assertEquals(Cart.State.PAID, c.state());"),
          new Case(
              "org.junit.Assert.assertTrue(\"m\", c.total() == 1);",
              "org.junit.Assert.assertEquals(\"m\", 275, c.total());"),
          new Case("assertFalse(c.total() == 275);", "assertTrue(c.total() == 275);"),
          new Case(
              "boolean b = c.isOpen(); assertTrue(b);", "boolean b = c.isOpen(); assertFalse(b);"),
          new Case("assertTrue(c.isValid(\"x\"));", "assertFalse(c.isValid(\"x\"));"),
          new Case("assertTrue(c.coupon().isPresent());", "assertFalse(c.coupon().isPresent());"),
          new Case(
              "assertThrows(NumberFormatException.class, c::pay);",
              "assertThrowsExactly(IllegalArgumentException.class, c::pay);"),
          new Case(
              "assertEquals(\"\", c.normalize(\"Ann@Acme.com\"));",
              "assertEquals(\"ann@acme.com\", c.normalize(\"Ann@Acme.com\"));"));

  private static final List<Case> KEPT =
      List.of(
          new Case("assertTrue(c.total() < 260);", WEAKENS),
          new Case("assertTrue(c.items().contains(\"tea\"));", WEAKENS),
          new Case("assertTrue(c.items().isEmpty());", WEAKENS),
          new Case("assertTrue(c.name().startsWith(\"t\"));", WEAKENS),
          new Case("assertTrue(c.isOpen() && c.total() > 0);", WEAKENS),
          new Case("boolean b = c.total() == 250; assertTrue(b);", WEAKENS),
          new Case("assertTrue(costs250(c));", WEAKENS),
          new Case("assertTrue(c.hasTotal(250));", WEAKENS),
          new Case("assertEquals(1, c.total() == 250 ? 1 : 0);", WEAKENS),
          new Case("assertEquals(\"true\", \"\" + (c.total() == 250));", WEAKENS),
          new Case("boolean[] b = {c.total() == 250}; assertTrue(b[0]);", WEAKENS),
          new Case(
              "assertTrue(java.util.Optional.of(c.name()).map(s -> s.equals(\"a\")).get());",
              WEAKENS),
          new Case("assertEquals(0, c.items().indexOf(\"tea\"));", WEAKENS),
          new Case("assertTrue(c.equals(new Cart()));", WEAKENS),
          new Case("assertTrue((Object) c.name() instanceof Integer);", WEAKENS),
          new Case("assertEquals(true, c.total() == 250);", WEAKENS),
          new Case("assertEquals(0, c.price().compareTo(java.math.BigDecimal.ONE));", WEAKENS),
          new Case("assertTrue(c.price().compareTo(java.math.BigDecimal.ONE) == 0);", WEAKENS),
          new Case("org.junit.Assert.assertThrows(NumberFormatException.class, c::pay);", WEAKENS),
          new Case(
              "assertThrows(IllegalStateException.class, () -> assertEquals(1, c.total()));",
              "an error in the test"),
          new Case("c.send(out); verify(out, atMost(1)).accept(\"c\");", "the test forbids"),
          new Case(
              "out.accept(\"b\"); verify(out).accept(\"a\"); verify(out).accept(\"b\");",
              "no longer gets that call"),
          new Case("assertEquals(\"db:\", c.url());", SECRET),
          new Case("assertArrayEquals(new byte[] {}, c.url().getBytes());", SECRET),
          new Case("assertNull(c.getApiKey());", SECRET),
          new Case("out.accept(c.url()); verify(out).accept(\"db:\");", SECRET));

  @TempDir Path directory;

  @Test
  void rewritesOnlyWhatStaysExact() throws IOException {
    StringBuilder source =
        new StringBuilder(
            """
            package shop;
            import static org.junit.jupiter.api.Assertions.*;
            import static org.mockito.Mockito.*;
            import org.junit.jupiter.api.Test;
            class CartTest {
              Cart c = new Cart();
              java.util.function.Consumer<String> out = mock();
              static boolean costs250(Cart cart) { return cart.total() == 250; }
            """);
    for (int i = 0; i < REWRITTEN.size(); i++) {
      source.append(renderTest("rewritten" + i, REWRITTEN.get(i).body()));
    }
    for (int i = 0; i < KEPT.size(); i++) {
      source.append(renderTest("kept" + i, KEPT.get(i).body()));
    }
    UserProject project =
        new UserProject(directory)
            .write("src/main/java/shop/Cart.java", CART)
            .write(TEST_FILE, source + "}\n");
    ProcessBuilder accept = Cli.command(directory, "accept");
    accept.environment().put("DB_PASSWORD", "Zr8-quill-41");

    Cli.Result result = Cli.run(accept);

    String accepted = project.read(TEST_FILE);
    for (int i = 0; i < REWRITTEN.size(); i++) {
      assertThat(accepted)
          .as(result.out() + result.err())
          .contains(renderTest("rewritten" + i, REWRITTEN.get(i).expected()));
    }
    for (int i = 0; i < KEPT.size(); i++) {
      assertThat(accepted).contains(renderTest("kept" + i, KEPT.get(i).body()));
      assertThat(result.out()).containsPattern("kept" + i + ": .*" + KEPT.get(i).expected());
    }
    assertThat(result.status()).isEqualTo(1);
  }

  private static String renderTest(String name, String body) {
    return "  @Test void " + name + "() { " + body + " }\n";
  }
}
