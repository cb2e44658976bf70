package dev.holdfast.core.program;

import dev.holdfast.core.workers.Jvm;
import java.nio.file.Path;
import java.util.List;

/**
 * The code under test and the Java that it runs on.
 *
 * @param jvmOptions what its own JVM was given, of the options that a worker can take
 */
public record Program(Jvm jvm, ClassIndex classes, List<String> jvmOptions) {
  public Program {
    classes = classes.forRelease(jvm.feature());
  }

  public List<Path> classPath() {
    return classes.classPath();
  }
}
