package dev.holdfast.core.pipeline;

import dev.holdfast.core.workers.Assignment;
import dev.holdfast.worker.protocol.Message;
import java.util.List;

/** Keeps what workers found from one run to the next. By default, it keeps nothing. */
public interface Memory {
  /** Messages of earlier runs, which stand for the work that this one leaves out. */
  default List<Message> recalled() {
    return List.of();
  }

  default void hear(Assignment from, Message message) {}

  /** The workers have ended, and the user did not cut them short. */
  default void complete() {}
}
