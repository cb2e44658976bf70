package dev.holdfast.runtime.tape;

/**
 * The threads that a Tape, Disk or Console acts on: all but those that run another test. JUnit 4
 * has no way to keep a user's own tests from running beside a written one.
 */
public final class TestScope {
  private final Thread owner = Thread.currentThread();

  /** One that is opened outside a test, as for a whole class, serves every test. */
  private final boolean isOpenedByTest = isInTest();

  private final ThreadLocal<Boolean> runsOtherTest = ThreadLocal.withInitial(TestScope::isInTest);

  public boolean includesCurrentThread() {
    return !isOpenedByTest || Thread.currentThread() == owner || !runsOtherTest.get();
  }

  private static boolean isInTest() {
    // A worker opens thousands, on a thread that no parallel runner would use.
    if (Thread.currentThread().getName().equals("main")) {
      return false;
    }
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      if (frame.getMethodName().equals("runLeaf")
          || frame.getClassName().endsWith(".TestMethodTestDescriptor")) {
        return frame.getClassName().startsWith("org.junit.");
      }
    }
    return false;
  }
}
