package dev.holdfast.agent.rules;

import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How the calls of one method are pinned. */
public final class MethodRules {
  static final MethodRules DEFAULTS =
      new MethodRules(
          Nesting.ENTRY_ONLY,
          Collections.singletonList("java.lang.Throwable"),
          Integer.MAX_VALUE,
          0,
          Collections.<String>emptyList(),
          null);

  public final Nesting nesting;

  /** The exceptions to pin, each with its subclasses; a name may leave out the package. */
  public final List<String> exceptions;

  /** {@link Integer#MAX_VALUE} if the user set no cap. */
  public final int maxTests;

  /** How far floating-point results may differ. */
  public final double tolerance;

  public final List<String> ignoreFields;

  /** The class of the user's own predicate for comparing results. */
  public final @Nullable String comparison;

  MethodRules(
      Nesting nesting,
      List<String> exceptions,
      int maxTests,
      double tolerance,
      List<String> ignoreFields,
      @Nullable String comparison) {
    this.nesting = nesting;
    this.exceptions = exceptions;
    this.maxTests = maxTests;
    this.tolerance = tolerance;
    this.ignoreFields = ignoreFields;
    this.comparison = comparison;
  }

  /** Whether a call that throws this class should become a test. */
  public boolean pins(Class<?> thrown) {
    for (Class<?> type = thrown; type != null; type = type.getSuperclass()) {
      String name = type.getName().replace('$', '.');
      for (String exception : exceptions) {
        String wanted = exception.replace('$', '.');
        if (name.equals(wanted) || name.endsWith("." + wanted)) {
          return true;
        }
      }
    }
    return false;
  }
}
