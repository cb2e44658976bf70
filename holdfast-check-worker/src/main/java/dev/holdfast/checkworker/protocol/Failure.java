package dev.holdfast.checkworker.protocol;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Why a test failed, in the JDK's own types alone. */
public final class Failure implements Serializable {
  private static final long serialVersionUID = 1L;

  /** One exception. Its type is empty if the test did not throw, but hung or ended the JVM. */
  public static final class Thrown implements Serializable {
    private static final long serialVersionUID = 1L;

    public final String type;
    public final String message;
    public final StackTraceElement[] frames;

    public Thrown(String type, String message, StackTraceElement[] frames) {
      this.type = type;
      this.message = message;
      this.frames = frames;
    }
  }

  /** The exception, then its causes. */
  public final List<Thrown> chain = new ArrayList<>();

  public boolean isAssertion;

  /** Both sides of a failed comparison, if the framework kept them. */
  public @Nullable String expected;

  public @Nullable String actual;

  public boolean expectedIsText;
  public boolean actualIsText;

  /** The end of what the test printed. */
  public String output = "";

  /** The probes of the methods that ran in this test. */
  public int[] reached = {};

  /** What the last probed assertion was given. */
  public @Nullable Sighting sighting;
}
