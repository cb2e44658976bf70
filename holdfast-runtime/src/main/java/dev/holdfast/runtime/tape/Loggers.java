package dev.holdfast.runtime.tape;

/** Knows the logging libraries. */
public final class Loggers {
  private static final String[] PACKAGES = {
    "java.util.logging.", "jdk.internal.logger.", "org.slf4j.", "ch.qos.logback.",
    "org.apache.log4j.", "org.apache.logging.", "org.apache.commons.logging.", "org.apache.juli.",
    "org.jboss.logging.", "org.jboss.logmanager.", "org.tinylog."
  };

  private Loggers() {}

  public static boolean owns(String className) {
    for (String prefix : PACKAGES) {
      if (className.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }
}
