package dev.holdfast.worker.scenario;

import dev.holdfast.runtime.state.Rebuilder;
import dev.holdfast.runtime.tape.Unanswered;
import dev.holdfast.worker.guard.Denied;
import dev.holdfast.worker.protocol.DropReason;

/** Maps an error that {@link InternalErrors} recorded to the reason for dropping the call. */
public final class InternalFailures {
  private InternalFailures() {}

  public static DropReason getDropReason(Throwable error) {
    if (error instanceof Unanswered || error instanceof Denied) {
      return DropReason.TOUCHES_OUTSIDE;
    } else if (error instanceof Invoke.Misfit || error instanceof Rebuilder.Impossible) {
      return DropReason.CANNOT_BUILD;
    }
    return error instanceof LinkageError && !(error instanceof VerifyError)
        ? DropReason.MISSING_CLASS
        : DropReason.OWN_FAULT;
  }
}
