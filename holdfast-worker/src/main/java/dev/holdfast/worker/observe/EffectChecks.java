package dev.holdfast.worker.observe;

import dev.holdfast.runtime.Console;
import dev.holdfast.runtime.Disk;
import dev.holdfast.runtime.Tape;
import dev.holdfast.runtime.tape.Content;
import dev.holdfast.worker.effects.Prop;
import dev.holdfast.worker.scenario.Invoke;
import dev.holdfast.worker.scenario.Literal;
import dev.holdfast.worker.scenario.Run;
import dev.holdfast.worker.source.Access;
import dev.holdfast.worker.source.Literals;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds the checks on what an act printed, sent, and did to files. Made just before the act. */
final class EffectChecks {
  private static final int MOST_FILES = 6;
  private static final int MOST_BYTES = 100_000;

  private final Run run;
  private final Predicate<@Nullable Object> mayShow;
  private final List<ValueCheck> before;

  EffectChecks(Run run, Access access, Predicate<String> holdsSecret) {
    this.run = run;
    mayShow =
        value ->
            !(value instanceof String)
                || (Literals.canSpell(value, access) && !holdsSecret.test((String) value));
    before = survey();
  }

  List<Check> find() {
    List<Check> checks = new ArrayList<>();
    for (ValueCheck now : survey()) {
      boolean isShowable =
          now.expected instanceof List
              ? ((List<?>) now.expected).stream().allMatch(mayShow)
              : mayShow.test(now.expected);
      if (isShowable && before.stream().noneMatch(earlier -> isSame(earlier, now))) {
        checks.add(now);
      }
    }
    return checks.subList(0, Math.min(checks.size(), MOST_FILES + 3));
  }

  private List<ValueCheck> survey() {
    List<ValueCheck> checks = new ArrayList<>();
    for (int step = run.completed() - 1; step >= 0; step--) {
      Object prop = run.scenario.step(step).op instanceof Prop ? run.value(step) : null;
      Query query = Query.step(step);
      if (prop instanceof Console) {
        checks.add(
            new ValueCheck(query.then(Invoke.of(Console.class, "out")), ((Console) prop).out()));
        checks.add(
            new ValueCheck(query.then(Invoke.of(Console.class, "err")), ((Console) prop).err()));
      } else if (prop instanceof Tape) {
        checks.add(new ValueCheck(query.then(Invoke.of(Tape.class, "sent")), ((Tape) prop).sent()));
      } else if (prop instanceof Disk) {
        surveyFiles((Disk) prop, query, checks);
      }
    }
    return checks;
  }

  private static void surveyFiles(Disk disk, Query query, List<ValueCheck> checks) {
    List<String> files = disk.files();
    Query names = query.then(Invoke.of(Disk.class, "files"));
    checks.add(
        files.size() <= MOST_FILES * 2
            ? new ValueCheck(names, files)
            : new ValueCheck(names.then(Invoke.of(List.class, "size")), files.size()));
    for (String file : files) {
      Object content =
          file.endsWith("/") || !disk.exists(file) ? null : Content.of(disk.bytes(file));
      if (content instanceof String) {
        checks.add(
            new ValueCheck(
                query.then(Invoke.of(Disk.class, "read", String.class), Query.literal(file)),
                disk.read(file)));
      } else if (content != null) {
        Query bytes = query.then(Invoke.of(Disk.class, "bytes", String.class), Query.literal(file));
        checks.add(
            ((byte[]) content).length <= MOST_BYTES
                ? new ValueCheck(bytes, content)
                : new ValueCheck(
                    bytes.then(Invoke.of(Arrays.class, "hashCode", byte[].class)),
                    Arrays.hashCode((byte[]) content)));
      }
    }
  }

  private static boolean isSame(ValueCheck one, ValueCheck other) {
    return subject(one).equals(subject(other)) && Objects.deepEquals(one.expected, other.expected);
  }

  /** The method that a check calls, and the file that it names. */
  private static List<@Nullable Object> subject(ValueCheck check) {
    Query.Applied call = (Query.Applied) check.query;
    while (call.inputs.get(0) instanceof Query.Applied) {
      call = (Query.Applied) call.inputs.get(0);
    }
    Object file =
        call.inputs.size() > 1 ? ((Literal) ((Query.Applied) call.inputs.get(1)).op).value : null;
    return Arrays.asList(((Invoke) call.op).target, file);
  }
}
