package dev.holdfast.checkworker.protocol;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Asks for one run of javac. */
public final class Compile implements Serializable {
  private static final long serialVersionUID = 1L;

  /**
   * Requests with the same name share their open jars. It is empty for a named module, whose paths
   * would outlast the request.
   */
  public String unit = "";

  public final List<String> options = new ArrayList<>();
  public final List<String> sources = new ArrayList<>();

  /** Text to compile in place of what a source file holds. */
  public final Map<String, String> drafts = new HashMap<>();

  /** The answer. */
  public static final class Done implements Serializable {
    private static final long serialVersionUID = 1L;

    public boolean succeeded;

    /** Exactly what javac would have printed. */
    public String messages = "";

    /** Whether a processor other than Lombok had work to do. */
    public boolean processed;

    /** The source file of each class that was written, by internal name. */
    public final Map<String, String> classes = new HashMap<>();
  }
}
