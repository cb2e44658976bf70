package dev.holdfast.agent.rules;

import org.jspecify.annotations.Nullable;

/**
 * A package with its subpackages, a class with its nested classes, or a glob, optionally followed
 * by {@code #method}. In a glob, {@code *} stands for any characters and {@code ?} for one.
 */
public final class NamePattern {
  private final String text;
  private final String type;
  private final @Nullable String method;
  private final boolean glob;

  /** Throws IllegalArgumentException, with a message for users, if the text is no pattern. */
  public NamePattern(String text) {
    int hash = text.indexOf('#');
    this.text = text;
    type = hash < 0 ? text : text.substring(0, hash);
    String member = hash < 0 ? null : text.substring(hash + 1);
    method = "new".equals(member) ? "<init>" : member;
    glob = type.indexOf('*') >= 0 || type.indexOf('?') >= 0;
    boolean validMethod = method == null || method.equals("<init>") || isName(method, "*?");
    if (!isName(type, "*?.") || type.startsWith(".") || type.endsWith(".") || !validMethod) {
      throw new IllegalArgumentException(
          "'" + text + "' is not a package, a class, Class#method or a glob");
    }
  }

  /** Whether the pattern names this class or some method of it. */
  public boolean matchesClass(String binaryName) {
    if (!glob) {
      return matchesPrefix(binaryName);
    }
    for (int end = binaryName.length(); end > 0; end = binaryName.lastIndexOf('$', end - 1)) {
      if (matches(type, binaryName, end)) {
        return true;
      }
    }
    return false;
  }

  public boolean matchesMethod(String binaryName, String methodName) {
    return (method == null || matches(method, methodName, methodName.length()))
        && matchesClass(binaryName);
  }

  boolean namesMethods() {
    return method != null;
  }

  @Override
  public String toString() {
    return text;
  }

  private boolean matchesPrefix(String name) {
    int length = type.length();
    if (name.length() < length) {
      return false;
    }
    for (int i = 0; i < length; i++) {
      if (!same(type.charAt(i), name.charAt(i))) {
        return false;
      }
    }
    if (name.length() == length) {
      return true;
    }
    return name.charAt(length) == '.' || (name.charAt(length) == '$' && method == null);
  }

  // By hand, because loading java.util.regex would slow every recorded program's start.
  private static boolean matches(String glob, String name, int end) {
    int inGlob = 0;
    int inName = 0;
    int star = -1;
    int resume = 0;
    while (inName < end) {
      char wanted = inGlob < glob.length() ? glob.charAt(inGlob) : '\0';
      if (wanted == '*') {
        star = inGlob++;
        resume = inName;
      } else if (wanted == '?' || same(wanted, name.charAt(inName))) {
        inGlob++;
        inName++;
      } else if (star >= 0) {
        inGlob = star + 1;
        inName = ++resume;
      } else {
        return false;
      }
    }
    while (inGlob < glob.length() && glob.charAt(inGlob) == '*') {
      inGlob++;
    }
    return inGlob == glob.length();
  }

  // People write a nested class as Outer.Inner.
  private static boolean same(char wanted, char actual) {
    return wanted == actual || (wanted == '.' && actual == '$');
  }

  private static boolean isName(String name, String alsoAllowed) {
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      if (!Character.isJavaIdentifierPart(c)
          && !Character.isSurrogate(c)
          && alsoAllowed.indexOf(c) < 0) {
        return false;
      }
    }
    return !name.isEmpty();
  }
}
