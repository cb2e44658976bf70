package dev.holdfast.core.layout;

import static dev.holdfast.core.Drafts.test;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.core.layout.Isolation.Mechanism;
import dev.holdfast.core.select.Candidate;
import dev.holdfast.worker.protocol.Framework;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class IsolationTest {
  private final Candidate plain = test("sizeIsZero", "!?assertEquals(0, `shop/Cart`.size())");
  private final Candidate printing =
      test(
          "printShowsTotal",
          "(`dev.holdfast.runtime/Console` console = `dev.holdfast.runtime/Console`.capture()",
          "!`shop/Cart`.print()",
          "?assertEquals(\"0\", console.out())");

  private static String write(
      Mechanism mechanism, boolean isParallel, @Nullable String existing, Candidate test) {
    Framework framework = mechanism == Mechanism.RULE ? Framework.JUNIT4 : Framework.JUNIT5;
    return new Layout(
            framework,
            name -> false,
            name -> Optional.ofNullable(existing).filter(text -> name.equals("shop.CartTest")),
            new Isolation(mechanism, isParallel))
        .layOut(List.of(test))
        .get(0)
        .text();
  }

  @Test
  void isolatesAPlainClassOnlyInAParallelBuild() {
    assertThat(write(Mechanism.ISOLATED, false, null, plain)).doesNotContain("Isolated");
    assertThat(write(Mechanism.ISOLATED, true, null, plain)).contains("@Isolated\nclass CartTest");
  }

  @Test
  void anExtendedFileGainsOrKeepsOneIsolation() {
    Map.of(
            Mechanism.ISOLATED,
            "@Isolated\n",
            Mechanism.RESOURCE_LOCK,
            "@ResourceLock(\"",
            Mechanism.RULE,
            "synchronized (Test.class)")
        .forEach(
            (mechanism, marker) -> {
              String gained =
                  write(mechanism, false, write(mechanism, false, null, plain), printing);
              String kept = write(mechanism, false, write(mechanism, false, null, printing), plain);

              assertThat(gained).containsOnlyOnce(marker).contains("sizeIsZero", "printShowsTotal");
              assertThat(kept).containsOnlyOnce(marker).contains("sizeIsZero", "printShowsTotal");
            });
  }

  @Test
  void withoutIsolatedAPlainClassSharesTheLockOfOtherClasses() {
    assertThat(
            new Isolation(Mechanism.RESOURCE_LOCK, false)
                .getAnnotations("", List.of(plain), true).stream().map(Imports::plain))
        .singleElement()
        .asString()
        .endsWith("GLOBAL_KEY\", mode = ResourceAccessMode.READ)");
  }
}
