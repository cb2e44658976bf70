package dev.holdfast.worker.protocol;

import java.io.Serializable;
import java.util.function.Consumer;

/** A kind of work. The controller creates it; it runs in a worker, with the guards armed. */
public interface Task extends Serializable {
  void run(Job job, Consumer<Message> controller) throws Exception;
}
