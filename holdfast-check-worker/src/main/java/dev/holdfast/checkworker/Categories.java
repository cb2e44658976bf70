package dev.holdfast.checkworker;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.junit.experimental.categories.Category;
import org.junit.runner.Description;

/** The categories of one JUnit 4 test, to be matched by names and by Surefire's expressions. */
final class Categories {
  private static final Pattern TOKEN = Pattern.compile("&&|\\|\\||[!(),]|[^\\s&|!(),]+");

  private final List<String> names = new ArrayList<>();

  Categories(Description test, Class<?> started) {
    add(test.getAnnotation(Category.class));
    // In a suite, the class that was started is not the test's own.
    for (Class<?> owner : new Class<?>[] {started, ownerOf(test, started)}) {
      for (Class<?> each = owner; each != null; each = each.getSuperclass()) {
        add(each.getAnnotation(Category.class));
      }
    }
  }

  /** Some releases of JUnit would look for it in their own class loader. */
  private static Class<?> ownerOf(Description test, Class<?> started) {
    try {
      return Class.forName(test.getClassName(), false, started.getClassLoader());
    } catch (ClassNotFoundException e) {
      return started;
    }
  }

  private void add(@Nullable Category category) {
    List<Class<?>> types = new ArrayList<>();
    if (category != null) {
      Collections.addAll(types, category.value());
    }
    for (int i = 0; i < types.size(); i++) {
      Class<?> type = types.get(i);
      names.add(type.getName());
      Collections.addAll(types, type.getInterfaces());
      if (type.getSuperclass() != null) {
        types.add(type.getSuperclass());
      }
    }
  }

  /** The list may be one expression, cut at its commas. */
  boolean match(List<String> expressions) {
    Deque<String> tokens = new ArrayDeque<>();
    for (Matcher token = TOKEN.matcher(String.join(",", expressions)); token.find(); ) {
      tokens.add(token.group());
    }
    return expression(tokens);
  }

  /** As in Surefire, neither operator binds more tightly: each takes all that follows it. */
  private boolean expression(Deque<String> tokens) {
    boolean first = operand(tokens);
    String operator = tokens.poll();
    if (operator == null || operator.equals(")")) {
      return first;
    }
    boolean rest = expression(tokens);
    return operator.matches("(?i)&&|and") ? first && rest : first || rest;
  }

  private boolean operand(Deque<String> tokens) {
    String token = tokens.poll();
    if (token == null) {
      return false;
    } else if (token.matches("!|NOT")) {
      return !operand(tokens);
    } else if (token.equals("(")) {
      return expression(tokens);
    }
    String ending = Pattern.quote(token.replaceFirst("\\.class$", ""));
    return names.stream().anyMatch(name -> name.matches("(.*[.$])?" + ending));
  }
}
