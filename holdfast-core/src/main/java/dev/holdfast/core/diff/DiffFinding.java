package dev.holdfast.core.diff;

import dev.holdfast.agent.rules.Rules;
import dev.holdfast.core.Progress;
import dev.holdfast.core.WorkFolder;
import dev.holdfast.core.findings.Finding;
import dev.holdfast.core.findings.ReplayFile;
import dev.holdfast.core.layout.Imports;
import dev.holdfast.core.settings.SecretMasker;
import dev.holdfast.core.workers.Installation;
import dev.holdfast.core.workers.WorkerPool;
import dev.holdfast.explore.build.PortableStep;
import dev.holdfast.explore.diff.Behaviour;
import dev.holdfast.explore.diff.Contrast;
import dev.holdfast.explore.diff.Suspect;
import dev.holdfast.suite.report.Result;
import dev.holdfast.suite.report.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A difference in a replay file.
 *
 * @param statements the steps as Java, for the reader
 * @param fact what to compare: a step's number, that with ".content", or a key of {@link #SUBJECTS}
 */
public record DiffFinding(
    String method,
    List<String> statements,
    String before,
    String after,
    Side oldBuild,
    Side newBuild,
    String fact,
    List<Instruction> program) {
  public static final String KIND = "diff";

  /** Version 2 added facts. Those of version 1 mean the same. */
  private static final int FORMAT_VERSION = 2;

  private static final int LONGEST_VALUE = 200;
  private static final int CONTEXT = 40;
  private static final Pattern STEP_FACT =
      Pattern.compile("\\d+(" + Pattern.quote(Behaviour.CONTENT) + ")?");

  /** What the values are of, by the facts that no step holds. */
  private static final Map<String, String> SUBJECTS =
      Map.of(
          Behaviour.OUTPUT,
          " output",
          Behaviour.ERROR_OUTPUT,
          " error output",
          Behaviour.COMMANDS,
          " calls on stubs",
          Behaviour.FILES,
          " files",
          Behaviour.SYSTEM_PROPERTIES,
          " system properties");

  /** A {@link PortableStep}. */
  public record Instruction(List<String> words, List<Integer> inputs) {
    public Instruction {
      words = List.copyOf(words);
      inputs = List.copyOf(inputs);
    }
  }

  public DiffFinding {
    Stream.of(method, statements, before, after, oldBuild, newBuild, fact, program)
        .forEach(Objects::requireNonNull);
    for (int i = 0; i < program.size(); i++) {
      for (int input : program.get(i).inputs()) {
        Objects.checkIndex(input, i);
      }
    }
    if (program.isEmpty() || !(STEP_FACT.matcher(fact).matches() || SUBJECTS.containsKey(fact))) {
      throw new IllegalArgumentException("its steps are incomplete");
    }
  }

  static DiffFinding of(
      Rerun rerun, Contrast contrast, Side oldBuild, Side newBuild, SecretMasker masker) {
    Suspect suspect = rerun.suspect();
    return new DiffFinding(
        suspect.method.replace("<init>", "new"),
        suspect.statements.stream().map(Imports::plain).map(masker::maskKnown).toList(),
        masker.mask(contrast.ours),
        masker.mask(contrast.theirs),
        oldBuild,
        newBuild,
        rerun.findDifferingKey(),
        suspect.steps.stream()
            .map(step -> new Instruction(step.words, IntStream.of(step.inputs).boxed().toList()))
            .toList());
  }

  Finding save(WorkFolder work) throws IOException {
    Path file =
        work.folder("findings")
            .resolve(
                "diff-%08x.json"
                    .formatted(
                        Objects.hash(
                            method, statements, oldBuild.toString(), newBuild.toString())));
    ReplayFile.write(file, KIND, FORMAT_VERSION, this);
    return new Finding(method + ": " + values(before, after, ", "), statements, file, null);
  }

  /** For a terminal. */
  String toText(Path replay) {
    String last = SUBJECTS.containsKey(fact) ? ";" : "";
    return "%s\n    %s%s\n  %s\n  Again: holdfast replay %s\n"
        .formatted(
            method,
            String.join(";\n    ", statements),
            last,
            values(before, after, "\n  "),
            replay);
  }

  private String values(String old, String fresh, String separator) {
    String what = SUBJECTS.getOrDefault(fact, "");
    int parting = Arrays.mismatch(old.toCharArray(), fresh.toCharArray());
    int from = parting > LONGEST_VALUE - CONTEXT ? parting - CONTEXT : 0;
    return "old"
        + what
        + ": "
        + excerpt(old, from)
        + separator
        + "new"
        + what
        + ": "
        + excerpt(fresh, from);
  }

  private static String excerpt(String value, int from) {
    int end = Math.min(value.length(), from + LONGEST_VALUE);
    return (from > 0 ? "..." : "")
        + value.substring(from, end)
        + (end < value.length() ? "..." : "");
  }

  /** Runs the steps on both builds as they are now. The verdict is SKIP if that cannot be done. */
  public Result replay(Installation installation, Rules rules, WorkFolder work, Progress progress)
      throws IOException {
    List<PortableStep> steps =
        program.stream()
            .map(
                step ->
                    new PortableStep(
                        step.words(), step.inputs().stream().mapToInt(i -> i).toArray()))
            .toList();
    WorkerPool pool = new WorkerPool(installation, work.folder("diff/workers"), 2);
    Rerun rerun =
        Rerun.of(
                List.of(new Suspect(method, steps, fact, statements)),
                oldBuild.open(work),
                newBuild.open(work),
                rules,
                pool,
                progress)
            .get(0);
    Contrast contrast = rerun.findContrast();
    if (contrast != null) {
      return Result.of(List.of(), method, Verdict.FAIL)
          .withMessage("It still differs. " + values(contrast.ours, contrast.theirs, ", "))
          .withDetail(String.join(";\n", statements));
    }
    String obstacle = findObstacle(rerun);
    return obstacle == null
        ? Result.of(List.of(), method, Verdict.PASS).withMessage("The builds now agree.")
        : Result.of(List.of(), method, Verdict.SKIP)
            .withMessage(obstacle + " Run holdfast diff again.");
  }

  /** Why the replay says nothing about the saved difference; null if it does. */
  private @Nullable String findObstacle(Rerun rerun) {
    Behaviour old = rerun.before();
    if (old == null || rerun.after() == null) {
      return "The "
          + (old == null ? "old" : "new")
          + " build lacks one of its calls, or gives no steady answer.";
    } else if (!rerun.isComparable()) {
      return "Its calls are denied by the sandbox, or do not end.";
    }
    return old.end < program.size() - 1 ? "Both builds throw before its last step." : null;
  }
}
