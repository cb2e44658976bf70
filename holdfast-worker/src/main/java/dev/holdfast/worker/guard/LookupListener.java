package dev.holdfast.worker.guard;

/** Receives what any code in the JVM looks up by name. Its own lookups are not reported to it. */
public interface LookupListener {
  /** The JDK method that received the name. */
  enum Kind {
    /** {@code Class.forName}, which the JVM answers from its cache after the first time. */
    CLASS_FOR_NAME,
    /** {@code ClassLoader.loadClass}, which the JVM also calls when it links a class. */
    LOAD_CLASS,
    RESOURCE,
    /** The name is empty if the whole environment was read. */
    ENVIRONMENT_VARIABLE
  }

  void onLookup(Kind kind, String name);
}
