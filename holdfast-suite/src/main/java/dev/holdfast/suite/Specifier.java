package dev.holdfast.suite;

import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** Picks checks and groups for the skip, expected-failure and run lists. It may keep state. */
@FunctionalInterface
public interface Specifier {
  boolean matches(Runner runner);

  /** Gives a lambda its type, for use among strings and integers. */
  static Specifier when(Specifier specifier) {
    return specifier;
  }

  static Specifier named(String name) {
    return runner -> runner.name().equals(name);
  }

  /** Matches the n-th time it is consulted, counting from one. */
  static Specifier nth(int n) {
    return nth(n, 1);
  }

  /** Matches {@code count} consultations in a row, starting with the n-th. */
  static Specifier nth(int n, int count) {
    if (n < 1 || count < 0) {
      throw new UsageError("nth(" + n + ", " + count + ") needs n >= 1 and count >= 0.");
    }
    AtomicLong consultations = new AtomicLong();
    return runner -> {
      long offset = consultations.incrementAndGet() - n;
      return offset >= 0 && offset < count;
    };
  }

  /** Matches if any member does. Every member is consulted. */
  static Specifier any(Object... specifiers) {
    List<Specifier> members = Specifiers.from(specifiers);
    return runner -> Specifiers.countMatches(members, runner) > 0;
  }

  /** Matches if all members do. Every member is consulted. */
  static Specifier all(Object... specifiers) {
    List<Specifier> members = Specifiers.from(specifiers);
    return runner -> Specifiers.countMatches(members, runner) == members.size();
  }
}
