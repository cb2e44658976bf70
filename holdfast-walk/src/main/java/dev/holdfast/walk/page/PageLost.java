package dev.holdfast.walk.page;

import dev.holdfast.walk.model.Fault;
import org.jspecify.annotations.Nullable;

/** The page can no longer be walked, and its tab must be replaced. */
final class PageLost extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Null where the application is not at fault, as on the browser's own error page. */
  final Fault.@Nullable Type fault;

  PageLost(Fault.@Nullable Type fault, String message) {
    super(message, null, false, false);
    this.fault = fault;
  }
}
