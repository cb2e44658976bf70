package dev.holdfast.core.verify;

import dev.holdfast.agent.rules.Rules;
import dev.holdfast.core.program.Program;
import dev.holdfast.core.project.TestBed;
import dev.holdfast.core.workers.Jvm;
import dev.holdfast.worker.protocol.Framework;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What tests are verified against.
 *
 * @param bed the module whose build is to compile and run them, if there is one
 * @param resources without a module, the directories of the tests' resources
 */
public record TestTarget(
    Program program,
    Framework framework,
    @Nullable TestBed bed,
    List<Path> resources,
    Rules rules) {
  static final String PREVIEW = "--enable-preview";

  boolean usesPreview() {
    return program.jvmOptions().contains(PREVIEW);
  }

  /** The build will not pass the program's other options to these tests. */
  List<String> getJvmOptions(Jvm jvm) {
    if (bed != null) {
      return bed.getTestJvm().getWorkerOptions(jvm.feature());
    }
    return usesPreview() ? List.of(PREVIEW) : List.of();
  }
}
