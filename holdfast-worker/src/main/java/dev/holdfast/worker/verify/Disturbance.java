package dev.holdfast.worker.verify;

import dev.holdfast.worker.protocol.Message;

/** One test failed when another had run first. */
public final class Disturbance implements Message {
  private static final long serialVersionUID = 1L;

  public final String first;
  public final String failed;

  Disturbance(String first, String failed) {
    this.first = first;
    this.failed = failed;
  }
}
