package app;

import java.util.function.BiPredicate;

public final class IgnoringCase implements BiPredicate<String, String> {
  @Override
  public boolean test(String expected, String actual) {
    return expected.equalsIgnoreCase(actual);
  }
}
