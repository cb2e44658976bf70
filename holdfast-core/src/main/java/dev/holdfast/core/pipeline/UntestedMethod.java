package dev.holdfast.core.pipeline;

import dev.holdfast.worker.protocol.DropReason;

/**
 * A method that ran, and that no test runs.
 *
 * @param method Class#method
 */
public record UntestedMethod(String method, String descriptor, Reason reason, String detail) {
  /**
   * @param id the reason's name in JSON
   */
  public record Reason(String id, String cause, String remedy) {
    public static Reason of(DropReason reason) {
      return new Reason(SummaryJson.getReasonId(reason), reason.cause, reason.remedy);
    }
  }
}
