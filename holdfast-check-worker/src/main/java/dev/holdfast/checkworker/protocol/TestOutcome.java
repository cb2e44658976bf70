package dev.holdfast.checkworker.protocol;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** How one test ended. A class whose set-up fails stands as a test with no method. */
public final class TestOutcome implements Serializable {
  private static final long serialVersionUID = 1L;

  public final String className;
  public final String method;

  /** The method's name, with the number of the invocation if it has several. */
  public final String name;

  public long nanos;

  /** The probes that it reached, if the run was traced. */
  public int[] reached = {};

  /** Why it did not run, or gave up. */
  public @Nullable String skipped;

  /** Whether it was skipped before it started, as an annotation asked. */
  public boolean isDisabled;

  /** The Surefire execution or Gradle task that ran it. Empty for a module's default one. */
  public String runName = "";

  public @Nullable Failure failure;

  public TestOutcome(String className, String method, String name) {
    this.className = className;
    this.method = method;
    this.name = name;
  }

  public String key() {
    return className + "#" + method;
  }
}
