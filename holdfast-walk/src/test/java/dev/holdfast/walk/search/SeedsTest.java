package dev.holdfast.walk.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.walk.browser.Json;
import dev.holdfast.walk.model.Step;
import dev.holdfast.walk.model.Walk;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SeedsTest {
  private static final Seeds.Landmark SAVE = new Seeds.Landmark("/app.js", "function save() {", 40);
  private static final Seeds.Landmark LOAD = new Seeds.Landmark("/app.js", "function load() {", 40);

  private static Walk waits(long... millis) {
    return new Walk(1, Arrays.stream(millis).mapToObj(Step::waitFor).toList());
  }

  @Test
  void aWalkInheritsTheFunctionsOfThoseThatItGoesOnFrom() {
    Map<Walk, List<Seeds.Landmark>> fruitful = new LinkedHashMap<>();
    fruitful.put(waits(1), List.of(SAVE));
    fruitful.put(waits(2), List.of());
    fruitful.put(waits(1, 3), List.of(LOAD));

    Seeds seeds = Seeds.of(fruitful);

    assertThat(seeds.walks()).containsExactly(waits(1, 3), waits(2));
    assertThat(seeds.reach()).containsExactly(List.of(SAVE, LOAD), List.of());
  }

  @Test
  void aFileWithoutFunctionsStillGivesItsWalks() {
    Seeds seeds =
        Json.read(
            "{\"walks\": [{\"seed\": 1, \"steps\": [{\"kind\": \"wait\", \"value\": \"5\"}]}]}",
            Seeds.class);

    assertThat(seeds.reaching(List.of(), function -> true)).containsExactly(waits(5));
  }
}
