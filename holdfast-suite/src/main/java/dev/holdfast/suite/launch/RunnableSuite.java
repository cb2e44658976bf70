package dev.holdfast.suite.launch;

/**
 * A suite that {@link SuiteMain} and the JUnit Platform can run. The class needs a constructor
 * without parameters.
 */
public interface RunnableSuite {
  /** Makes the checks. A runner is current. */
  void run() throws Exception;
}
