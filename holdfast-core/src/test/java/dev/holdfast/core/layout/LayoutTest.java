package dev.holdfast.core.layout;

import static dev.holdfast.core.Drafts.test;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.core.select.Candidate;
import dev.holdfast.worker.protocol.Draft.Trait;
import dev.holdfast.worker.protocol.Framework;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LayoutTest {
  private static final Candidate EMPTY =
      test("sizeIsZero", "!?assertEquals(0, new `shop/Cart`(new `java.util/Date`()).size())");
  private static final Candidate DATED =
      test("dateIsNull", "!?assertNull(new `shop/Cart`(new `java.sql/Date`(1)).date())");

  private final Map<String, String> files = new HashMap<>();
  private Framework framework = Framework.JUNIT5;

  private List<TestSource> layOut(Candidate... tests) {
    Set<String> program = Set.of("shop.Cart", "shop.Package");
    return new Layout(framework, program::contains, name -> Optional.ofNullable(files.get(name)))
        .layOut(List.of(tests));
  }

  @Test
  void writesAClassAsAPersonWould() {
    Candidate save =
        test(
            "saveWritesFile",
            "(`dev.holdfast.runtime/Disk` disk = `dev.holdfast.runtime/Disk`.in(tempDir)",
            "(`dev.holdfast.runtime/Tape` tape = `dev.holdfast.runtime/Tape`.play()",
            "`shop/Cart` caf\u00e9 = new `shop/Cart`((`java.lang/Package`) null)",
            "!caf\u00e9.save()",
            "?assertTrue(disk.has(\"cart\"))");
    save.draft().traits.addAll(Set.of(Trait.TEMP_DIR, Trait.THROWS_EXCEPTION, Trait.PRIVATE_NAMES));

    TestSource source = layOut(EMPTY, save, DATED).get(0);

    assertThat(Seal.open(source.text()))
        .contains(
            """
            package shop;

            import static org.junit.jupiter.api.Assertions.assertEquals;
            import static org.junit.jupiter.api.Assertions.assertNull;
            import static org.junit.jupiter.api.Assertions.assertTrue;

            import dev.holdfast.runtime.Disk;
            import dev.holdfast.runtime.Tape;
            import java.nio.file.Path;
            import java.sql.Date;
            import org.junit.jupiter.api.Tag;
            import org.junit.jupiter.api.Test;
            import org.junit.jupiter.api.io.TempDir;
            import org.junit.jupiter.api.parallel.Isolated;

            @Isolated
            class CartTest {
              @Test
              void dateIsNull() {
                assertNull(new Cart(new Date(1)).date());
              }

              @Test
              @Tag("private-names")
              @SuppressWarnings("try")
              void saveWritesFile(@TempDir Path tempDir) throws Exception {
                try (Disk disk = Disk.in(tempDir);
                    Tape tape = Tape.play()) {
                  Cart caf\\u00e9 = new Cart((java.lang.Package) null);

                  caf\\u00e9.save();
                  assertTrue(disk.has("cart"));
                }
              }

              @Test
              void sizeIsZero() {
                assertEquals(0, new Cart(new java.util.Date()).size());
              }
            }
            """);
    assertThat(source.testAt(33).orElseThrow().statementAt(33)).isEqualTo(4);
    assertThat(source.testsImporting(11))
        .extracting(TestSource.Test::name)
        .containsExactly("dateIsNull");
  }

  @Test
  void likeTestsTakeTheNamesThatTellThemApart() {
    TestSource source =
        layOut(
                test("addWorks addWorksForTea", "!a(1)"),
                test("addWorks addWorksForRye", "!a(2)"),
                test("addFails addFailsForSalt", "!a(3)"),
                test("addAgain", "!a(4)"),
                test("addAgain", "!a(5)"))
            .get(0);

    assertThat(source.tests())
        .extracting(TestSource.Test::name)
        .containsExactly(
            "addWorksForTea", "addWorksForRye", "addFails", "addAgain", "addAgainCase2");
  }

  @Test
  void addsToItsOwnFileWithoutChangingALineOrItsLineEnds() {
    String before = layOut(EMPTY).get(0).text().replace("\n", "\r\n");
    files.put("shop.CartTest", before);

    TestSource after = layOut(DATED).get(0);

    assertThat(after.className()).isEqualTo("shop.CartTest");
    assertThat(after.text())
        .contains(before.substring(before.indexOf("class "), before.lastIndexOf('}')))
        .contains("import java.util.Date;", "new java.sql.Date(1)");
    assertThat(Seal.open(after.text())).isPresent();
  }

  @Test
  void leavesAnEditedFileAndAnotherFrameworksAlone() {
    String own = layOut(EMPTY).get(0).text();
    files.put("shop.CartTest", own.replace("sizeIsZero", "startsEmpty"));
    assertThat(layOut(DATED).get(0).className()).isEqualTo("shop.CartRecordedTest");

    files.put("shop.CartTest", own);
    framework = Framework.JUNIT4;
    assertThat(layOut(DATED).get(0).className()).isEqualTo("shop.CartRecordedTest");
  }

  @Test
  void splitsAHugeClassBetweenMethods() {
    Candidate[] tests =
        IntStream.range(0, 120)
            .mapToObj(
                i -> test((i < 60 ? "addN" : "removeN") + i, "!a(\"" + "x".repeat(1000) + "\")"))
            .toArray(Candidate[]::new);

    List<TestSource> sources = layOut(tests);

    assertThat(sources)
        .extracting(TestSource::simpleName)
        .containsExactly("CartTest", "CartPart2Test");
    assertThat(sources).allSatisfy(source -> assertThat(source.tests()).hasSize(60));
  }
}
