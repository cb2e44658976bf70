package dev.holdfast.worker.verify;

import dev.holdfast.worker.protocol.DropReason;
import dev.holdfast.worker.protocol.Message;
import org.jspecify.annotations.Nullable;

/** How one run of one test ended. */
public final class Ran implements Message {
  private static final long serialVersionUID = 1L;

  public final String test;

  /** Null if it passed. */
  public final @Nullable DropReason failure;

  /** The line of the test that failed, or -1 if no one line is to blame. */
  public final int line;

  public final String detail;

  Ran(String test, @Nullable DropReason failure, int line, String detail) {
    this.test = test;
    this.failure = failure;
    this.line = line;
    this.detail = detail;
  }
}
