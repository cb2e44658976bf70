package dev.holdfast.walk.values;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.walk.model.Field;
import dev.holdfast.worker.walk.Dice;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class FieldValuesTest {
  private static Field field(String type, Map<String, String> limits) {
    return new Field(type, "", "", true, List.of(), limits);
  }

  @Property(tries = 200, seed = "1")
  void numbersKeepToRangeAndStep(
      @ForAll long seed,
      @ForAll @IntRange(min = -50, max = 50) int least,
      @ForAll @IntRange(max = 500) int width) {
    Field field =
        field("number", Map.of("min", "" + least, "max", "" + (least + width), "step", "3"));

    int value = Integer.parseInt(new FieldValues(new Dice(seed)).valid(field));

    assertThat(value).isBetween(least, least + width);
    assertThat((value - least) % 3).isZero();
  }

  @Property(tries = 100, seed = "1")
  void textKeepsToPatternAndLength(@ForAll long seed) {
    FieldValues values = new FieldValues(new Dice(seed));

    assertThat(values.valid(field("text", Map.of("pattern", "[A-Z]{2}-\\d+"))))
        .matches("[A-Z]{2}-\\d+");
    assertThat(values.valid(field("text", Map.of("minlength", "6", "maxlength", "8"))))
        .hasSizeBetween(6, 8);
    assertThat(values.valid(field("email", Map.of()))).contains("@");
  }

  @Test
  void awkwardNumbersGoJustPastBothEnds() {
    FieldValues values = new FieldValues(new Dice(1));
    Field field = field("number", Map.of("min", "5", "max", "8"));

    assertThat(Stream.generate(() -> values.awkward(field)).limit(100)).contains("4", "9", "");
  }

  @Test
  void readsConstantsThatCodeTestsForAndSkipsSelectors() {
    String source =
        "if (querySelector('#a').value === 'open sesame' && n > 40) say(\"it's\"); // 'no'\nx = /^a\\d$/.test(y) / 2";

    assertThat(Literal.in(source, false))
        .containsExactly(
            new Literal(Literal.Type.STRING, "open sesame", true),
            new Literal(Literal.Type.NUMBER, "40", true),
            new Literal(Literal.Type.STRING, "it's", false),
            new Literal(Literal.Type.PATTERN, "^a\\d$", true),
            new Literal(Literal.Type.NUMBER, "2", false));
  }
}
