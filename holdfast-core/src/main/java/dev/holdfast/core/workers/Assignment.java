package dev.holdfast.core.workers;

import dev.holdfast.worker.protocol.Job;
import java.nio.file.Path;
import java.util.List;

/**
 * A job and the JVM to run it on.
 *
 * @param jvmOptions override the worker's defaults
 * @param classPath joins the worker's own classes; the program belongs in the job's class path
 * @param isolatesWorker whether the system class loader sees the job's class path and none of the
 *     worker's classes
 */
public record Assignment(
    Jvm jvm, Job job, List<String> jvmOptions, List<Path> classPath, boolean isolatesWorker) {
  public Assignment(Jvm jvm, Job job, List<String> jvmOptions, List<Path> classPath) {
    this(jvm, job, jvmOptions, classPath, false);
  }

  public Assignment(Jvm jvm, Job job) {
    this(jvm, job, List.of(), List.of());
  }
}
