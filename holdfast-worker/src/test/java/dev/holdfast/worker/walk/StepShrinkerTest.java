package dev.holdfast.worker.walk;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class StepShrinkerTest {
  @Property(tries = 100, seed = "1")
  void keepsOnlyTheStepsThatMatter(
      @ForAll @Size(max = 60) List<@IntRange(min = 3, max = 9) Integer> noise) {
    List<Integer> steps = new ArrayList<>(noise);
    steps.add(noise.size(), 2);
    steps.add(noise.size() / 2, 1);
    steps.add(noise.size() / 5, 0);
    StepShrinker<Integer> shrinker =
        new StepShrinker<>(
            steps,
            tried -> Optional.of(tried).filter(list -> list.containsAll(List.of(0, 1, 2))),
            () -> true);

    shrinker.removeSteps((first, second) -> false);

    assertThat(shrinker.best()).containsExactly(0, 1, 2);
  }

  @Test
  void removesStepsThatCanOnlyGoTogether() {
    StepShrinker<Integer> shrinker =
        new StepShrinker<>(
            List.of(5, 100, -5, 7),
            tried -> Optional.of(tried).filter(list -> list.stream().mapToInt(n -> n).sum() == 107),
            () -> true);

    shrinker.removeSteps((first, second) -> first == -second);

    assertThat(shrinker.best()).containsExactly(100, 7);
  }
}
