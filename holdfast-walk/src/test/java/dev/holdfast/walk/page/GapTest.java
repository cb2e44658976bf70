package dev.holdfast.walk.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class GapTest {
  private static final String SOURCE =
      "function pay(order) { const fee = 2; order.total += fee; order.lines.push(fee); setPaid(true);"
          + " if (order.gift && order.total > 90) throw new Error('too dear'); log('paid in full'); }";

  private final Script script = new Script("/app.js", SOURCE.length());

  @BeforeEach
  void read() {
    script.readFrom(SOURCE);
  }

  private Gap gapAt(String code) {
    int start = SOURCE.indexOf(code);
    return new Gap(0, new Script.Span(script, start, start + code.length()), false);
  }

  @Test
  void onlyCodeThatReportsRaisesAnAlarm() {
    assertThat(gapAt("throw new Error('too dear');").raisesAlarm()).isTrue();
    assertThat(gapAt("log('paid in full');").raisesAlarm()).isFalse();
  }

  @Test
  void theRestOfAConditionIsPartOfItsOwnLeadUp() {
    assertThat(gapAt("&& order.total > 90").leadUp(15))
        .isEqualTo("if (order.gift && order.total > 90");
    assertThat(gapAt("throw new Error('too dear');").leadUp(6)).isEqualTo("> 90) ");
  }

  @Test
  void writesAreThoseThatRanAndDeclareNothing() {
    BitSet ran = new BitSet();
    ran.set(0, SOURCE.length());
    int push = SOURCE.indexOf("order.lines");
    Set<String> all = new HashSet<>();
    Set<String> some = new HashSet<>();

    script.addWrites(ran, all);
    ran.clear(push, SOURCE.length());
    script.addWrites(ran, some);

    assertThat(all).containsExactlyInAnyOrder("total", "lines", "paid");
    assertThat(some).containsExactly("total");
  }
}
