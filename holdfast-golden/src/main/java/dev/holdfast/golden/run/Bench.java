package dev.holdfast.golden.run;

import dev.holdfast.golden.cases.Expectation;
import dev.holdfast.golden.cases.GoldenCase;
import dev.holdfast.golden.cases.Role;
import dev.holdfast.golden.command.Invocation;
import dev.holdfast.golden.command.JavaCommand;
import dev.holdfast.golden.command.Step;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A scratch folder with the means to run things in it. One case uses it at a time. */
public final class Bench implements Closeable {
  private final Limits limits;
  private final Scratch scratch;
  private final Processes processes;
  private final WarmJvm warmJvm;

  /** One way to carry out a step. */
  private interface Launcher<E extends Exception> {
    Ending launch(Invocation invocation, @Nullable Path input, long deadline)
        throws IOException, InterruptedException, E;
  }

  Bench(int levels, Set<Path> hidden, Limits limits) throws IOException {
    this.limits = limits;
    scratch = new Scratch(levels, hidden);
    processes = new Processes(scratch.folder(), limits);
    warmJvm = new WarmJvm(scratch.folder(), scratch.getAgentJar(), limits);
  }

  public Outcome runInProcesses(GoldenCase source, Expectation expectation, List<Step> steps)
      throws IOException, InterruptedException {
    return this.<RuntimeException>run(
        source,
        expectation,
        steps,
        (invocation, input, deadline) -> processes.run(invocation.words(), input, deadline));
  }

  /** Every step must be a {@link JavaCommand}. */
  public Outcome runWarm(GoldenCase source, Expectation expectation, List<Step> steps)
      throws IOException, InterruptedException, NeedsProcess {
    return run(
        source,
        expectation,
        steps,
        (invocation, input, deadline) ->
            warmJvm.run(JavaCommand.of(invocation).orElseThrow(), input, deadline));
  }

  private <E extends Exception> Outcome run(
      GoldenCase source, Expectation expectation, List<Step> steps, Launcher<E> launcher)
      throws IOException, InterruptedException, E {
    scratch.reset(source.folder());
    long deadline = System.nanoTime() + limits.time().toNanos();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    for (Iterator<Step> remaining = steps.iterator(); ; ) {
      Step step = remaining.next();
      boolean isLast = !remaining.hasNext();
      Invocation invocation = step.forInput(source.name());
      byte[] stdin = isLast ? expectation.content(Role.STDIN) : null;
      Path input =
          invocation.readsInput()
              ? scratch.folder().resolve(source.name())
              : stdin == null ? null : Files.write(scratch.inputFile(), stdin);
      Ending ending = launcher.launch(invocation, input, deadline);
      out.writeBytes(ending.out());
      err.writeBytes(ending.err());
      if (isLast || ending.status() != 0 || ending.interruption() != null) {
        Map<Path, byte[]> files = new HashMap<>();
        String oversized = readFiles(expectation.files().keySet(), files);
        String interruption = ending.interruption() != null ? ending.interruption() : oversized;
        return new Outcome(
            out.toByteArray(),
            err.toByteArray(),
            ending.status(),
            isLast ? null : step,
            interruption,
            files,
            scratch.folder().toString());
      }
    }
  }

  /** Returns a complaint if one is over the limit. */
  private @Nullable String readFiles(Set<Path> names, Map<Path, byte[]> files) throws IOException {
    for (Path name : names) {
      Path file = scratch.folder().resolve(name);
      if (Files.isRegularFile(file)) {
        if (Files.size(file) > limits.outputBytes()) {
          return "it wrote more than " + limits.outputBytes() + " bytes to " + name;
        }
        files.put(name, Files.readAllBytes(file));
      }
    }
    return null;
  }

  /** False if a case removed, replaced or locked its own working folder. */
  public boolean isIntact() {
    return scratch.isIntact();
  }

  @Override
  public void close() throws IOException {
    warmJvm.stop();
    processes.abort();
    scratch.close();
  }
}
