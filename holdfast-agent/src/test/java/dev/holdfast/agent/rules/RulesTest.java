package dev.holdfast.agent.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.FileNotFoundException;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RulesTest {
  @ParameterizedTest
  @CsvSource({
    "com.acme, com.acme.shop.Cart, add, true",
    "com.acme, com.acmeish.Cart, add, false",
    "com.acme.Cart, com.acme.Cart$Line, add, true",
    "com.acme.Cart, com.acme.Carton, add, false",
    "com.acme.Cart.Line, com.acme.Cart$Line, add, true",
    "com.acme.Cart#add, com.acme.Cart, add, true",
    "com.acme.Cart#add, com.acme.Cart, addAll, false",
    "com.acme.Cart#add, com.acme.Cart$Line, add, false",
    "com.acme.Cart#add*, com.acme.Cart, addAll, true",
    "com.acme.Cart#new, com.acme.Cart, <init>, true",
    "*Service, com.acme.TaxService$1, run, true",
    "*Service, com.acme.TaxServices, run, false",
    "com.*.Car?, com.acme.shop.Cart, add, true",
  })
  void patternsMatch(String pattern, String type, String method, boolean matches) {
    assertThat(Rules.builder().include(pattern).build().includesMethod(type, method))
        .isEqualTo(matches);
    assertThat(Rules.builder().include("*").exclude(pattern).build().includesMethod(type, method))
        .isEqualTo(!matches);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "com/acme", "com.acme.", "a b", "Cart#", "#add", "Cart#add(int)"})
  void refusesWhatIsNoPattern(String text) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Rules.builder().include(text))
        .withMessageContaining("'" + text + "'");
  }

  @Test
  void excludingAMethodKeepsItsClass() {
    Rules rules = Rules.builder().include("shop").exclude("shop.Cart#add").build();

    assertThat(rules.includesClass("shop.Cart")).isTrue();
  }

  @Test
  void aMethodsSettingsOverrideOnlyWhatTheySet() {
    Rules built =
        Rules.builder()
            .forMethods("shop.Cart#add", new MethodSettings().maxTests(2))
            .forAll(new MethodSettings().maxTests(9).exceptions(List.of("IOException")))
            .build();
    Rules rules = Rules.parse(built.toText());

    MethodRules add = rules.forMethod("shop.Cart", "add");
    assertThat(add.maxTests).isEqualTo(2);
    assertThat(add.nesting).isEqualTo(Nesting.ENTRY_ONLY);
    assertThat(add.pins(FileNotFoundException.class)).isTrue();
    assertThat(add.pins(IllegalStateException.class)).isFalse();
    assertThat(rules.forMethod("shop.Cart", "clear").maxTests).isEqualTo(9);
  }

  @Property(seed = "1", tries = 200)
  void anyTextSurvivesTheTextForm(@ForAll String text) {
    String shape = text + "\t%0A\n";

    assertThat(Rules.parse(Rules.builder().secretShape(shape).build().toText()).secretShapes())
        .containsExactly(shape);
  }
}
