package dev.holdfast.checkworker.protocol;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Asks for the tests of one class to be run. */
public final class RunClass implements Serializable {
  private static final long serialVersionUID = 1L;

  public String className = "";

  /** A regular expression for the names of the test methods to run. */
  public String methods = "(?s).*";

  /** Tests, as {@link TestOutcome#key}, that ran already in a JVM that has ended since. */
  public final Set<String> finished = new HashSet<>();

  public final List<String> includeTags = new ArrayList<>();
  public final List<String> excludeTags = new ArrayList<>();

  /** The build's regular expressions over names like {@code shop/CartTest#adds}. */
  public final List<String> includedTests = new ArrayList<>();

  public final List<String> excludedTests = new ArrayList<>();
  public final List<String> includeEngines = new ArrayList<>();
  public final List<String> excludeEngines = new ArrayList<>();
  public boolean runsPlatform = true;

  /** Whether JUnit 4 runs even without the platform's vintage engine. */
  public boolean runsJUnit4 = true;

  /** The project's class folders. */
  public final List<String> folders = new ArrayList<>();

  /** Whether to load them anew for this class, and to report what it used of them. */
  public boolean isolated;

  /** Whether each test is to report its probes. */
  public boolean traced;

  public int probeCount;
  public long timeoutMillis;

  /** The answer. */
  public static final class Done implements Serializable {
    private static final long serialVersionUID = 1L;

    public final List<TestOutcome> tests = new ArrayList<>();

    /** The probes of the methods that ran. */
    public int[] reached = {};

    /** The internal names of the classes that were looked for, found or not. */
    public final Set<String> loaded = new HashSet<>();

    /** Whether class files were read or listed, so that any change to one may matter. */
    public boolean readClassFiles;

    /** Whether some other loader took one of the project's classes, and now holds it for good. */
    public boolean escaped;

    /** Whether the JVM ended before the class did. */
    public boolean cutShort;
  }
}
