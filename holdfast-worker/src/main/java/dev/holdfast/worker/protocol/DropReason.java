package dev.holdfast.worker.protocol;

/** Why a call did not become a test, and what would fix that. */
public enum DropReason {
  CANNOT_BUILD(
      "an input cannot be built in a test",
      "add a ValueWriter for its type, or list the type under stub in holdfast.toml"),
  OUT_OF_REACH(
      "no test can name its class or the type of an argument",
      "nothing, if its callers have tests; otherwise make that type package-private"),
  TOO_LARGE("its inputs are too large", "record a run with smaller inputs"),
  DISAGREES(
      "it ended differently when run again",
      "include the classes that hold the state it depends on"),
  TOUCHES_OUTSIDE(
      "it writes a real file, opens a socket, starts a process, runs native code or exits",
      "list the collaborator that does so under stub in holdfast.toml"),
  REAL_LOCATION(
      "it takes its path only with a real connection string or file path as input",
      "record a run with a host under .invalid, or an in-memory database"),
  NOTHING_TO_ASSERT("it has no visible result or effect", "add an accessor for what it changes"),
  RACE("another thread changed its state meanwhile", "record a run with less concurrency"),
  TOO_SLOW("it hung or took too long", "record a run with smaller inputs or shorter timeouts"),
  MISSING_CLASS("a class that it needs is missing", "add the jar with --class-path"),
  NOT_IN_MODULE(
      "its test needs a class or library that its module's tests do not have",
      "add that as a test dependency of the module, or write elsewhere with --out"),
  OUT_OF_TIME("the time budget ran out", "raise --budget"),
  DOES_NOT_COMPILE("its test did not compile", "report this as a fault in Holdfast"),
  UNSTABLE(
      "its test failed alone, shuffled, or in another locale, time zone or folder",
      "pass the state that it depends on as an argument"),
  FAILS_IN_BUILD(
      "its test failed on the build's class path, with its settings and JUnit extensions",
      "pass the setting, clock or generator that it keeps in a static field as an argument"),
  DATA_FILE_ALTERED(
      "the build filters or excludes the data file that its test needs",
      "have the build copy *.state and *.fixture* in the test resources unchanged"),
  OWN_FAULT("Holdfast failed on it", "report this as a fault in Holdfast");

  public final String cause;
  public final String remedy;

  DropReason(String cause, String remedy) {
    this.cause = cause;
    this.remedy = remedy;
  }
}
