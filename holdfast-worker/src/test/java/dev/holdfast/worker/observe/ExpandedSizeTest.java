package dev.holdfast.worker.observe;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class ExpandedSizeTest {
  @Test
  void rejectsContainersThatDoubleWithEachLevel() {
    assertThat(ExpandedSize.isTooLarge(nest(40, inner -> Arrays.asList(inner, inner)))).isTrue();
    assertThat(
            ExpandedSize.isTooLarge(
                nest(
                    40,
                    inner ->
                        Arrays.asList(Optional.of(inner), Collections.singletonMap("key", inner)))))
        .isTrue();
  }

  @Test
  void acceptsDepthWithoutSharingAndShallowSharing() {
    assertThat(ExpandedSize.isTooLarge(nest(10_000, Collections::singletonList))).isFalse();
    assertThat(ExpandedSize.isTooLarge(nest(8, inner -> Arrays.asList(inner, inner)))).isFalse();
  }

  private static Object nest(int depth, UnaryOperator<Object> wrapper) {
    Object value = new ArrayList<>();
    for (int level = 0; level < depth; level++) {
      value = wrapper.apply(value);
    }
    return value;
  }
}
