package dev.holdfast.core.write;

import static dev.holdfast.core.Drafts.test;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdfast.core.AtomicFiles;
import dev.holdfast.core.BadInput;
import dev.holdfast.core.layout.Layout;
import dev.holdfast.core.layout.TestSource;
import dev.holdfast.core.select.Candidate;
import dev.holdfast.worker.protocol.Framework;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TestFolderTest {
  private static final String LONG_TEXT = '"' + "a; b // c, ".repeat(30) + '"';

  @TempDir Path root;

  private static Candidate adding(String item, String act) {
    return test(
        "add",
        "(`x/Tape` tape = `x/Tape`.play()",
        "`java.util/Map`<`java.util/Date`, `java.sql/Date`> cart = make(" + item + ")",
        act);
  }

  private List<TestSource> layOut(Candidate test) {
    return new Layout(Framework.JUNIT5, name -> false, new TestFolder(root)::sourceOf)
        .layOut(List.of(test));
  }

  private PinnedTests pin(Candidate test) {
    new TestFolder(root).write(layOut(test));
    return new TestFolder(root).pinnedBeside(test);
  }

  @Test
  void knowsAWrittenTestAgainHoweverItWasLaidOut() {
    Candidate test = adding(LONG_TEXT, "!?assertEquals(" + LONG_TEXT + ", cart.add())");

    PinnedTests pinned = pin(test);

    assertThat(pinned.contains(test)).isTrue();
    assertThat(pinned.conflictWith(test)).isEmpty();
  }

  @Test
  void anotherOutcomeOfTheSameStepsIsAConflict() {
    PinnedTests pinned = pin(adding("1", "!?assertEquals(250, cart.add())"));

    assertThat(pinned.conflictWith(adding("1", "!?assertEquals(251, cart.add())")))
        .contains(new Conflict("shop.CartTest#add", "cart.add()", "250", "251"));
    assertThat(pinned.conflictWith(adding("1", "!?E e = assertThrows(E.class, () -> cart.add())")))
        .contains(new Conflict("shop.CartTest#add", "cart.add()", "250", "throws E.class"));
  }

  @Test
  void otherInputsAreNewBehaviour() {
    PinnedTests pinned = pin(adding("\"a b\"", "!?assertTrue(cart.add())"));
    Candidate other = adding("\"ab\"", "!?assertFalse(cart.add())");

    assertThat(pinned.contains(other)).isFalse();
    assertThat(pinned.conflictWith(other)).isEmpty();
  }

  @Test
  void aFileThatAppearedMeanwhileIsNotOverwritten() {
    List<TestSource> sources = layOut(adding("1", "!cart.add()"));
    Path file = root.resolve("java/shop/CartTest.java");
    AtomicFiles.write(file, "mine");

    assertThatThrownBy(() -> new TestFolder(root).write(sources)).isInstanceOf(BadInput.class);
    assertThat(file).hasContent("mine");
  }
}
