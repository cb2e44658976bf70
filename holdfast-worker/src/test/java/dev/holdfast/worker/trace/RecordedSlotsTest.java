package dev.holdfast.worker.trace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.agent.recording.MethodCoverage;
import java.io.IOException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

class RecordedSlotsTest {
  private static final String DESCRIPTOR = "(Ljava/lang/String;I)I";

  /** A null check, the two switches of a switch on a string with their hash guard, a comparison. */
  private static final String LAYOUT = "rr" + "dc" + "ee" + "dc" + "gg";

  static final class Sample {
    @SuppressWarnings("StatementSwitchToExpressionSwitch") // LAYOUT describes this bytecode.
    static int classify(String code, int level) {
      if (code == null) {
        return 0;
      }
      switch (code) {
        case "a":
          return 1;
        default:
          return level > 3 ? 2 : 3;
      }
    }
  }

  @Test
  void numbersBranchesAsTheProbesDo() throws IOException {
    MethodCoverage recorded = createFullCoverage("classify", LAYOUT);
    RecordedSlots slots = new RecordedSlots(parseSample(), recorded);
    MethodSite site = Sites.method(recorded.owner, recorded.name, DESCRIPTOR, 0, true);
    parseSample().methods.stream()
        .filter(method -> method.name.equals("classify"))
        .forEach(method -> SlotProbes.add(method, site));
    long[] expectedIds =
        IntStream.range(0, Sites.slotCount())
            .mapToObj(Sites::slot)
            .filter(slot -> slot.method.id == site.id && slot.kind != Slot.Kind.BOUNDARY)
            .mapToLong(slot -> slot.stableId)
            .toArray();

    assertThat(slots.status).isEqualTo(RecordedSlots.Status.SAME_BRANCHES);
    assertThat(slots.getSlotIds(recorded.hits).toArray()).hasSize(9).containsExactly(expectedIds);
  }

  @Test
  void mapsOnlyTheEntryOfAMethodWhoseBranchesChanged() throws IOException {
    MethodCoverage recorded = createFullCoverage("classify", LAYOUT.replace("gg", "ll"));
    RecordedSlots slots = new RecordedSlots(parseSample(), recorded);

    assertThat(slots.status).isEqualTo(RecordedSlots.Status.CHANGED_BRANCHES);
    assertThat(slots.getSlotIds(recorded.hits).toArray()).containsExactly(slots.entryId);
  }

  @Test
  void reportsAMethodThatNoLongerExists() throws IOException {
    assertThat(new RecordedSlots(parseSample(), createFullCoverage("rank", "")).status)
        .isEqualTo(RecordedSlots.Status.REMOVED);
  }

  private static MethodCoverage createFullCoverage(String name, String layout) {
    MethodCoverage coverage = new MethodCoverage(Sample.class.getName(), name, DESCRIPTOR, layout);
    coverage.hits.set(0, layout.length() + 1);
    return coverage;
  }

  private static ClassNode parseSample() throws IOException {
    ClassNode type = new ClassNode();
    new ClassReader(Sample.class.getName()).accept(type, 0);
    return type;
  }
}
