package dev.holdfast.core.diff;

import dev.holdfast.agent.rules.Rules;
import dev.holdfast.core.WorkFolder;
import dev.holdfast.core.program.ClassPathBuilder;
import dev.holdfast.core.program.Program;
import dev.holdfast.core.workers.Assignment;
import dev.holdfast.core.workers.Jvm;
import dev.holdfast.worker.protocol.Job;
import dev.holdfast.worker.protocol.Task;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** One of the two builds, as a replay file holds it. */
public record Side(String javaHome, List<String> classPath) {
  public Side {
    Objects.requireNonNull(javaHome, "javaHome");
    classPath = List.copyOf(classPath);
  }

  public static Side of(Jvm jvm, List<Path> classPath) {
    return new Side(
        jvm.home().toString(),
        classPath.stream().map(entry -> entry.toAbsolutePath().toString()).toList());
  }

  /** Workers leave out the JVM's own words on a null pointer, which name private fields. */
  Program open(WorkFolder work) throws IOException {
    ClassPathBuilder builder = new ClassPathBuilder(work);
    for (String entry : classPath) {
      builder.add(Path.of(entry));
    }
    Jvm jvm = Jvm.of(Path.of(javaHome));
    return new Program(
        jvm,
        builder.build(),
        jvm.feature() < 14
            ? List.of("-Xmx600m")
            : List.of("-Xmx600m", "-XX:-ShowCodeDetailsInExceptionMessages"));
  }

  static List<String> entriesOf(Program program) {
    return program.classPath().stream().map(Path::toString).toList();
  }

  static Assignment assign(Program program, Task task, Rules rules, List<String> moreOptions) {
    Job job = new Job(task);
    job.classPath.addAll(entriesOf(program));
    job.rules = rules.toText();
    return new Assignment(
        program.jvm(),
        job,
        Stream.concat(program.jvmOptions().stream(), moreOptions.stream()).toList(),
        List.of());
  }
}
