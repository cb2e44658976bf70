package dev.holdfast.core.select;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.core.Drafts;
import dev.holdfast.worker.protocol.Draft;
import dev.holdfast.worker.protocol.Draft.Trait;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SelectionTest {
  private static Draft reaching(String name, long... branches) {
    Draft draft = Drafts.draft(name, "!?assertTrue(" + name + "())");
    draft.branches = branches;
    return draft;
  }

  private static Draft with(Trait trait, Draft draft) {
    draft.traits.add(trait);
    draft.goals = new long[] {99};
    return draft;
  }

  private static Selection select(int cap, List<Draft> drafts) {
    Offers offers = new Offers();
    drafts.forEach(offers::add);
    Selection selection = new Selection(offers.candidates(), List.of(), method -> cap);
    selection.fill();
    return selection;
  }

  private static List<String> names(Selection selection) {
    return selection.chosen().stream().map(test -> test.draft().names.get(0)).toList();
  }

  @Test
  void poorerTestsAreKeptOnlyForBranchesThatNoOtherHas() {
    Selection selection =
        select(
            9,
            List.of(
                with(Trait.PRIVATE_NAMES, reaching("needless", 1, 2)),
                with(Trait.PRIVATE_NAMES, reaching("needed", 4)),
                with(Trait.WEAK, reaching("weak", 1)),
                reaching("one", 1),
                reaching("two", 2)));

    assertThat(names(selection)).containsExactly("one", "two", "needed");
  }

  @Test
  void choosesAgainForWhatARejectedTestCovered() {
    Selection selection =
        select(9, List.of(reaching("both", 1, 2), reaching("one", 1), reaching("two", 2)));
    assertThat(names(selection)).containsExactly("both");

    selection.reject(selection.chosen().get(0));
    selection.fill();

    assertThat(names(selection)).containsExactly("one", "two");
  }

  @Test
  void aCapKeepsAMethodsBestTests() {
    List<Draft> drafts = List.of(reaching("addA", 1), reaching("addB", 2, 3), reaching("size", 4));

    assertThat(names(select(1, drafts))).containsExactly("addB", "size");
  }

  @Test
  void aFailingCheckLosesOnlyItselfWhileAnAssertionStays() {
    Candidate test = Drafts.test("add", "!add()", "?first()", "?second()");

    Candidate mended = test.without(1).orElseThrow();

    assertThat(mended.text()).isEqualTo("add()\nsecond()");
    assertThat(mended.without(1)).isEmpty();
    assertThat(test.without(0)).isEmpty();
  }

  @Property(tries = 50, seed = "1")
  void coversEveryBranchTheSameWayInAnyOrderOfArrival(@ForAll long seed) {
    Random random = new Random(seed);
    List<Draft> drafts = new ArrayList<>();
    IntStream.range(0, 40)
        .forEach(
            i -> drafts.add(reaching("m" + i, random.longs(random.nextInt(6), 0, 50).toArray())));
    Selection first = select(9, drafts);
    Collections.shuffle(drafts, random);

    assertThat(names(select(9, drafts))).isEqualTo(names(first));
    assertThat(first.chosen().stream().flatMapToLong(test -> Arrays.stream(test.draft().branches)))
        .containsAll(
            drafts.stream().flatMapToLong(d -> Arrays.stream(d.branches)).boxed().toList());
  }
}
