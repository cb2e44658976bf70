package dev.holdfast.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.opentest4j.TestAbortedException;

@SuppressWarnings("UnusedVariable")
class StaticsTest {
  static final class Registry {
    static final Registry INSTANCE = new Registry();
    static final Map<String, List<String>> CACHE = new HashMap<>(Map.of("k", new ArrayList<>()));
    static final List<String> FIXED = List.of("a");
    static final int[] COUNTS = {1, 2};
    static final ThreadLocal<String> USER = new ThreadLocal<>();
    static final AtomicLong IDS = new AtomicLong();
    static final Random DICE = new Random(5);
    static int next = 1;

    private final Object lock = new Object();
    private String name = "real";
    private Object owner;
  }

  record Point(int x, String label) {}

  @Test
  void setsFieldsAndFillsFinalOnesInPlaceUntilClosed() {
    try (Statics statics = Statics.save()) {
      statics.set(Registry.class, "next", 41);
      statics.set(Registry.class, "CACHE", Map.of("other", List.of()));
      statics.set(Registry.class, "COUNTS", new int[] {8, 9});
      statics.set(Registry.class, "FIXED", new ArrayList<>(List.of("a")));
      statics.set(Registry.class, "DICE", new Random(77));
      statics.set(Registry.class, "INSTANCE", Restore.object(Registry.class, "name", "restored"));

      assertThat(Registry.next).isEqualTo(41);
      assertThat(Registry.CACHE).containsOnlyKeys("other");
      assertThat(Registry.COUNTS).containsExactly(8, 9);
      assertThat(Registry.DICE.nextLong()).isEqualTo(new Random(77).nextLong());
      assertThat(Registry.INSTANCE.name).isEqualTo("restored");
      assertThat(Registry.INSTANCE.lock).isNotNull();
    }

    assertUntouched();
  }

  @Test
  void keepPutsBackWhatTheTestChangedDeepInside() {
    try (Statics statics = Statics.save()) {
      statics.keep(Registry.class);
      Registry.next++;
      Registry.CACHE.get("k").add("inner");
      Registry.COUNTS[0]++;
      Registry.USER.set("ann");
      Registry.IDS.incrementAndGet();
      Registry.INSTANCE.name = "changed";
    }

    assertUntouched();
  }

  @Test
  void aLoadedSingletonIsTheRealOne() {
    State state = State.load(StaticsTest.class, "registry.state");
    try (Statics statics = Statics.save()) {
      statics.load(state);

      assertThat(Registry.next).isEqualTo(9);
      assertThat(Registry.USER.get()).isEqualTo("bob");
      assertThat(Registry.INSTANCE.name).isEqualTo("loaded");
      assertThat((Object[]) Registry.INSTANCE.owner).containsExactly(Registry.INSTANCE);
      assertThat(state.<Registry>get("registry")).isSameAs(Registry.INSTANCE);
    }

    assertUntouched();
  }

  @Test
  void restoresAndReadsPrivateFields() {
    Registry registry = Restore.object(Registry.class);
    Restore.set(registry, "lock", "final");

    assertThat(Restore.<String>get(registry, "lock")).isEqualTo("final");
    assertThat(Restore.<String>get(registry, "name")).isNull();
    assertThat(Restore.<Integer>get(Registry.class, "next")).isEqualTo(1);
    assertThat(Restore.object(Point.class, "label", "p")).isEqualTo(new Point(0, "p"));
    assertThat(Restore.type(Point.class.getName())).isSameAs(Point.class);
  }

  @Test
  void aNameThatIsGoneSkipsTheTest() {
    List<Runnable> outdated =
        List.of(
            () -> Restore.object(Registry.class, "renamed", 1),
            () -> Restore.object(Registry.class, "name", 1),
            () -> Restore.object(Point.class, "y", 1),
            () -> Restore.get(Registry.class, "name"),
            () -> Restore.type("com.acme.Gone"),
            () -> Statics.save().set(Registry.class, "COUNTS", new int[3]),
            () -> State.load(StaticsTest.class, "registry.state").get("gone"));

    for (Runnable step : outdated) {
      assertThatThrownBy(step::run)
          .isInstanceOf(TestAbortedException.class)
          .hasMessageEndingWith("record again.");
    }
  }

  @Test
  void aMissingResourceIsAFailure() {
    assertThatThrownBy(() -> State.load(StaticsTest.class, "absent.state"))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("resources folder");
  }

  private static void assertUntouched() {
    assertThat(Registry.next).isEqualTo(1);
    assertThat(Registry.CACHE).isEqualTo(Map.of("k", List.of()));
    assertThat(Registry.COUNTS).containsExactly(1, 2);
    assertThat(Registry.USER.get()).isNull();
    assertThat(Registry.IDS).hasValue(0);
    assertThat(Registry.INSTANCE.name).isEqualTo("real");
    assertThat(Registry.INSTANCE.owner).isNull();
  }
}
