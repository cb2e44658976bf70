package dev.holdfast.suite.launch;

import dev.holdfast.suite.Runner;
import dev.holdfast.suite.Runners;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.util.Optional;

/** Recognises and runs the classes that implement {@link RunnableSuite}. */
final class SuiteClasses {
  private SuiteClasses() {}

  static boolean isSuite(Class<?> type) {
    boolean needsOuterObject =
        type.getEnclosingClass() != null && !Modifier.isStatic(type.getModifiers());
    return RunnableSuite.class.isAssignableFrom(type)
        && !Modifier.isAbstract(type.getModifiers())
        && !Modifier.isPrivate(type.getModifiers())
        && !needsOuterObject;
  }

  /** Runs a suite, and returns what it threw outside its checks. */
  static Optional<Throwable> run(Class<?> type, Runner runner) {
    try {
      Constructor<? extends RunnableSuite> constructor =
          type.asSubclass(RunnableSuite.class).getDeclaredConstructor();
      constructor.setAccessible(true);
      Runners.withRunner(runner, () -> constructor.newInstance().run());
      return Optional.empty();
    } catch (InvocationTargetException e) {
      return Optional.of(e.getTargetException());
    } catch (Throwable thrown) {
      return Optional.of(thrown);
    }
  }
}
