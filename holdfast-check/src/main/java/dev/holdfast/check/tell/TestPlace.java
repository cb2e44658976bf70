package dev.holdfast.check.tell;

import dev.holdfast.check.compile.CompiledClass;
import dev.holdfast.check.compile.Unit;
import dev.holdfast.checkworker.protocol.Failure;
import java.nio.file.Path;
import java.util.Optional;

/**
 * The line of test code that was running when a test failed.
 *
 * @param depth how many frames of the exception lie above it
 */
public record TestPlace(Path file, String className, int line, int depth) {
  public static Optional<TestPlace> of(Failure failure, Unit tests) {
    StackTraceElement[] frames = failure.chain.get(0).frames;
    for (int depth = 0; depth < frames.length; depth++) {
      StackTraceElement frame = frames[depth];
      CompiledClass compiled = tests.classes().get(frame.getClassName().replace('.', '/'));
      if (compiled != null && frame.getLineNumber() > 0) {
        return Optional.of(
            new TestPlace(
                Path.of(compiled.source()), frame.getClassName(), frame.getLineNumber(), depth));
      }
    }
    return Optional.empty();
  }
}
