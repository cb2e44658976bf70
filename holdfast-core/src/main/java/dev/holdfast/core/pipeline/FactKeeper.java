package dev.holdfast.core.pipeline;

import dev.holdfast.agent.rules.Rules;
import dev.holdfast.core.facts.Facts;
import dev.holdfast.core.facts.Ids;
import dev.holdfast.core.facts.TestFacts;
import dev.holdfast.core.layout.TestSource;
import dev.holdfast.core.program.ClassFiles;
import dev.holdfast.core.program.Program;
import dev.holdfast.core.select.Candidate;
import dev.holdfast.core.select.Coverage;
import dev.holdfast.core.write.TestChecksums;
import dev.holdfast.core.write.TestFolder;
import dev.holdfast.worker.protocol.Draft;
import dev.holdfast.worker.protocol.Message;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.LongStream;

/** Gathers what a run of the pipeline has to tell the report. */
final class FactKeeper {
  private final Program program;
  private final Rules rules;
  private final Map<String, Long> checksums;
  private final List<TestFacts.Test> tests = new ArrayList<>();
  private final Set<Long> reached = new HashSet<>();
  private final Map<String, TestFacts.Call> calls = new TreeMap<>();

  /** Looks at the classes now, so that one which is rebuilt during the run counts as changed. */
  FactKeeper(Program program, Rules rules) throws IOException {
    this.program = program;
    this.rules = rules;
    checksums = ClassFiles.checksums(program.classes(), rules::includesClass);
  }

  void take(Message message) {
    if (message instanceof Message.Reached run) {
      LongStream.of(run.branches).forEach(reached::add);
    } else if (message instanceof Message.Entered run) {
      LongStream.of(run.entries).forEach(reached::add);
    } else if (message instanceof Message.Sample call) {
      calls.put(
          call.method + call.arguments + call.outcome,
          new TestFacts.Call(call.method, call.arguments, call.types, call.outcome));
    }
  }

  void pinnedBy(String testId, Candidate test) {
    Draft draft = test.draft();
    // The assertion that a revised test lost may be the one that exposed a mutant.
    LongStream goals = test.isRevised() ? LongStream.empty() : LongStream.of(draft.goals);
    Ids slots = Ids.of(LongStream.of(Coverage.of(draft).code()));
    tests.add(
        new TestFacts.Test(
            testId, test.has(Draft.Trait.WEAK), slots, Ids.of(goals), !draft.hadException, 0));
  }

  void save(List<TestSource> written, TestFolder folder, Summary summary, Facts facts)
      throws IOException {
    for (TestSource source : written) {
      source
          .tests()
          .forEach(test -> pinnedBy(source.className() + "#" + test.name(), test.candidate()));
    }
    Map<String, Map<String, Long>> checksumsByClass = new HashMap<>();
    tests.replaceAll(
        test -> {
          int separator = test.id().indexOf('#');
          return test.withChecksum(
              checksumsByClass
                  .computeIfAbsent(
                      test.id().substring(0, separator),
                      name -> TestChecksums.computeAll(folder.sourceOf(name).orElse("")))
                  .getOrDefault(test.id().substring(separator + 1), TestChecksums.DISABLED));
        });
    List<TestFacts.Drop> drops = new ArrayList<>();
    summary.drops.forEach(
        (reason, same) ->
            same.details.forEach(
                (method, why) -> drops.add(new TestFacts.Drop(reason, method, why))));
    String testFolder = folder.sources().toAbsolutePath().normalize().toString();
    facts.add(
        new TestFacts(
            System.currentTimeMillis(),
            program.classPath().stream().map(Path::toAbsolutePath).map(Path::toString).toList(),
            rules.toText(),
            checksums,
            testFolder,
            tests,
            Ids.of(reached.stream().mapToLong(id -> id)),
            List.copyOf(calls.values()),
            drops,
            List.copyOf(summary.conflicts())),
        testFolder
            + rules.toText()
            + checksums
            + tests.stream().map(TestFacts.Test::id).sorted().toList());
  }
}
