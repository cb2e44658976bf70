package dev.holdfast.worker.protocol;

import java.io.Serializable;

/**
 * One statement of a test, on one line and without its semicolon. Types and static imports are
 * marked, so that the controller can choose the imports of each file.
 */
public final class Statement implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Literals are escaped, so these two never occur in one. */
  public static final char MARK_START = '\u0001';

  public static final char MARK_END = '\u0002';

  /** A statement's part in its test. */
  public enum Role {
    /** A declaration for the try-with-resources that encloses the rest of the test. */
    RESOURCE,
    ARRANGE,
    /** The call under test, asserting nothing. */
    ACT,
    /** The call under test inside an assertion. */
    ACT_AND_CHECK,
    /** An assertion that the test can do without, as long as another one stays. */
    CHECK
  }

  public final Role role;
  public final String text;

  public Statement(Role role, String text) {
    this.role = role;
    this.text = text;
  }

  /** Marks a type as {@code java.util/Map.Entry}: its package, a slash, and its name there. */
  public static String type(String packageName, String nameInPackage) {
    return MARK_START + packageName + '/' + nameInPackage + MARK_END;
  }

  /** Marks a static import as {@code org.junit.Assert#assertEquals}. */
  public static String staticImport(String owner, String member) {
    return MARK_START + owner + '#' + member + MARK_END;
  }
}
