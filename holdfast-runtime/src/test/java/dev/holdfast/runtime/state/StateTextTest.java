package dev.holdfast.runtime.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class StateTextTest {
  private static final String TEXT =
      """
      holdfast-state 1
      cart = @1
      com.acme.Ids#next = 7L
      @1 object com.acme.Cart
        prices = @2
        counts = @3
        "größe" = 'x'
      @2 made java.util.HashMap
        <init>(64: int)
        java.util.Map put("tea", -0.0d)
      @3 array [I (1, 0*100)
      end
      """
          .replace("öß", "\\u00f6\\u00df");

  @Test
  void readsWhatItWritesAlsoAfterAnEditorOnWindows() {
    String edited = (char) 0xfeff + TEXT.replace("\n", " \r\n") + "\r\n";

    assertThat(StateText.write(StateText.read(edited))).isEqualTo(TEXT);
  }

  @Property(seed = "1", tries = 300)
  void keepsAnyNameStringAndArray(
      @ForAll char[] chars, @ForAll byte[] bytes, @ForAll double number) {
    Snapshot snapshot = new Snapshot(live -> null, Integer.MAX_VALUE);
    Object[] live = {new String(chars), chars, bytes, new double[] {number}};

    String text = StateText.write(Map.of(new String(chars), snapshot.take(live)));

    assertThat(text).matches("[ -~\n]*");
    Object value = StateText.read(text).get(new String(chars));
    assertThat(new Rebuilder(getClass().getClassLoader(), stub -> stub).build(value))
        .isEqualTo(live);
  }

  @Test
  void anyDamageIsReadOrReportedAsMalformed() {
    Random random = new Random(1);
    for (int i = 0; i < 3000; i++) {
      StringBuilder text = new StringBuilder(TEXT);
      text.setCharAt(
          random.nextInt(text.length()), "\n \"'\\@(),*=:9x[".charAt(random.nextInt(15)));
      try {
        assertThat(StateText.write(StateText.read(text.toString()))).endsWith("end\n");
      } catch (StateText.Malformed e) {
        assertThat(e).hasMessageMatching("(The state|This is not).*");
      }
    }
  }

  @Test
  void saysWhatIsWrong() {
    assertThatThrownBy(() -> StateText.read(TEXT.replace("state 1", "state 2")))
        .hasMessageContaining("newer Holdfast");
    assertThatThrownBy(() -> StateText.read(TEXT.replace("end\n", "")))
        .hasMessageContaining("cut short");
    assertThatThrownBy(() -> StateText.read(TEXT.replace("= @3", "= @4")))
        .hasMessage("The state is damaged at line 6: @4 is not defined. Record again.");
    assertThatThrownBy(() -> StateText.read(""))
        .hasMessageStartingWith("This is not a Holdfast state");
  }
}
