package dev.holdfast.worker.verify;

import dev.holdfast.worker.guard.Guards;
import dev.holdfast.worker.protocol.Job;
import dev.holdfast.worker.protocol.Message;
import dev.holdfast.worker.protocol.Task;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Runs sessions of compiled tests, and sends a {@link Ran} for each. JUnit must be at hand. */
public final class VerifyTask implements Task {
  private static final long serialVersionUID = 1L;

  private final List<Session> sessions;

  public VerifyTask(List<Session> sessions) {
    this.sessions = new ArrayList<>(sessions);
  }

  @Override
  public void run(Job job, Consumer<Message> controller)
      throws IOException, ReflectiveOperationException {
    SessionRunner runner = new SessionRunner(job, controller);
    Guards.confineWritesToTemporaryDirectory();
    for (Session session : sessions) {
      if (System.currentTimeMillis() < session.latestStart) {
        runner.run(session);
      }
    }
  }
}
