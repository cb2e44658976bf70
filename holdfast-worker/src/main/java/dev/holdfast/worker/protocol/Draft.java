package dev.holdfast.worker.protocol;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** A test that a worker offers. The controller selects, lays out, verifies and writes these. */
public final class Draft implements Message {
  private static final long serialVersionUID = 1L;

  /** What the controller must know about a test beyond its text. */
  public enum Trait {
    /** It names private members, so it is tagged, and chosen last. */
    PRIVATE_NAMES,
    /** The program sets the same private fields by reflection, so no test can do without names. */
    INJECTED_STATE,
    /** It asserts only that there is a result, or no exception. */
    WEAK,
    /** Its inputs are a variation of a recorded call, so real calls are chosen first. */
    VARIED,
    /** Its call left the real run's path, so it is only compared with the written tests. */
    DIVERGED,
    /** It may leave static state changed, so no later test in its class loader is "alone". */
    CHANGES_STATICS,
    /** It measures or draws text, so it is tagged: another machine may have other fonts. */
    USES_FONTS,
    /** It refers to {@code tempDir}, a {@code Path} that the framework must supply. */
    TEMP_DIR,
    /** It calls something that declares a checked exception. */
    THROWS_EXCEPTION,
    /** It calls something that declares Throwable. */
    THROWS_THROWABLE,
    /** It needs unchecked conversions or raw types. */
    UNCHECKED
  }

  /** The package that the test sits in. */
  public final String testPackage;

  /** The binary name of the top-level class under test. */
  public final String testedClass;

  /** Class#method, with the binary name of the declaring class. */
  public final String method;

  /** Names for the test method, shortest first; a later one tells like tests apart. */
  public final List<String> names = new ArrayList<>();

  public final List<Statement> statements = new ArrayList<>();
  public final Set<Trait> traits = EnumSet.noneOf(Trait.class);

  /** Data files by name, which belong in the test's package under the resources folder. */
  public final Map<String, byte[]> resources = new TreeMap<>();

  /** The branches that it reaches, by identifiers that are the same in every worker. */
  public long[] branches = {};

  /** The methods that it reaches, identified in the same way. */
  public long[] entries = {};

  /** Its other reasons to be kept: the method called, its kind of outcome, boundaries, mutants. */
  public long[] goals = {};

  /** If so, a branch that it reaches may not have run to its end. */
  public boolean hadException;

  public Draft(String testPackage, String testedClass, String method) {
    this.testPackage = testPackage;
    this.testedClass = testedClass;
    this.method = method;
  }
}
