package dev.holdfast.explore;

import dev.holdfast.explore.search.Lookup;
import dev.holdfast.worker.guard.LookupListener;
import dev.holdfast.worker.protocol.Message;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Records what the searched code looks up by name, which its bytecode does not show. */
final class LookupRecorder implements LookupListener {
  /** Code that looks up its own argument gets a new name in every step of the search. */
  private static final int MAX_LOOKUPS = 20_000;

  private static final String[] JDK_PACKAGES = {"java.", "javax.", "jdk.", "sun."};
  private static final String[] TOOL_PACKAGES = {"dev.holdfast.", "org.mockito.", "net.bytebuddy."};

  private final Set<String> recordedKeys = ConcurrentHashMap.newKeySet();
  private final Queue<Lookup> unsent = new ConcurrentLinkedQueue<>();
  private volatile boolean hasOverflowed;

  @Override
  public void onLookup(Kind kind, String name) {
    if (hasOverflowed
        || name.startsWith("java.")
        || name.startsWith("dev.holdfast.")
        || recordedKeys.contains(kind + name)) {
      return;
    }
    // The program reads a variable through the Tape, so the stack does not show it as the caller.
    String caller = kind == Kind.ENVIRONMENT_VARIABLE ? "" : findProgramCaller();
    if (caller == null) {
      return;
    }
    Lookup lookup = new Lookup(kind, name, kind == Kind.LOAD_CLASS ? caller : "");
    if (recordedKeys.add(kind + name + lookup.caller)) {
      unsent.add(lookup);
    }
    if (recordedKeys.size() > MAX_LOOKUPS) {
      hasOverflowed = true;
      unsent.add(new Lookup(Kind.RESOURCE, "", ""));
      unsent.add(new Lookup(Kind.ENVIRONMENT_VARIABLE, "", ""));
    }
  }

  /** Sends the lookups since the last call. They are queued because a hook must do no I/O. */
  void sendLookups(Consumer<Message> controller) {
    for (Lookup lookup = unsent.poll(); lookup != null; lookup = unsent.poll()) {
      controller.accept(lookup);
    }
  }

  /** The class that called into the JDK; null if it belongs to Holdfast or Mockito. */
  private static @Nullable String findProgramCaller() {
    boolean hasPassedHook = false;
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      String className = frame.getClassName();
      // A ProgramLoader that passes a request on to the JDK is not its origin.
      boolean isForwarding =
          startsWithAny(className, JDK_PACKAGES)
              || (className.endsWith(".ProgramLoader")
                  && frame.getMethodName().matches("loadClass|getResource.*"));
      if (isForwarding) {
        hasPassedHook = true;
      } else if (hasPassedHook) {
        return startsWithAny(className, TOOL_PACKAGES) ? null : className;
      }
    }
    return null;
  }

  private static boolean startsWithAny(String className, String[] prefixes) {
    for (String prefix : prefixes) {
      if (className.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }
}
