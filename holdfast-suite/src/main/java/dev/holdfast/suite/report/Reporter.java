package dev.holdfast.suite.report;

import java.io.IOException;

/** Presents a run. A {@link Report} calls it from one thread at a time. */
public interface Reporter {
  /** Called for each result, as soon as it is known. */
  default void result(Result result) throws IOException {}

  /** Called once, last. */
  void finish(Summary summary) throws IOException;
}
