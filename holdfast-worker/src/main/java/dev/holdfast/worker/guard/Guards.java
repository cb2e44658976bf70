package dev.holdfast.worker.guard;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.instrument.Instrumentation;
import java.nio.file.Path;
import java.util.Collection;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Denies writes outside the scratch folder, sockets, look-ups, processes, signals, exits and native
 * code, on all threads. This guards against accidents; it is no defence against hostile code.
 */
public final class Guards {
  private static final FileRules FILES = new FileRules();
  private static final NativeRules NATIVE_CODE = new NativeRules();

  private Guards() {}

  /**
   * Hooks the JDK for the rest of this JVM's life. The packages of java.base must be open to this
   * class.
   *
   * @throws UnsupportedOperationException if this JVM lacks a place that must be hooked
   */
  public static void arm(Instrumentation instrumentation) {
    HookInstaller.install(instrumentation, HookTable.forThisJvm(), new Checks(FILES, NATIVE_CODE));
  }

  public static ScratchFolder scratch() {
    return FILES.scratch;
  }

  /** How many attempts were denied so far, caught or not. */
  public static int denials() {
    return Denials.count.get();
  }

  /** The latest denied attempt, such as "write /srv/a.txt"; empty before the first. */
  public static String lastDenial() {
    return Denials.last;
  }

  /** The status that the code asked for, if the latest denied attempt was an exit. */
  public static @Nullable Integer lastExitStatus() {
    return Denials.lastExitStatus;
  }

  /** Names jars and folders that hold code: always readable, and never reported to the listener. */
  public static void addClassPath(Collection<String> entries) {
    unguarded(() -> FILES.code.addAll(entries));
  }

  /** From now on, code reads only the class path, the JDK, the scratch folder and these. */
  public static void confineReads(Collection<Path> allowed) {
    FILES.readable = unguarded(() -> new Roots(allowed));
  }

  /**
   * From now on, code writes only below java.io.tmpdir. In the user's build, the working and home
   * directories are real.
   */
  public static void confineWritesToTemporaryDirectory() {
    FILES.writesOnlyTemporaryFiles = true;
  }

  /** Permits the native code of each library or calling class whose name passes the test. */
  public static void allowNativeCode(Predicate<String> isAllowed) {
    NATIVE_CODE.allowed = isAllowed;
  }

  public static void onFileAccess(@Nullable FileListener listener) {
    FILES.listener = listener;
  }

  public static void onLookup(LookupListener listener) {
    Checks.lookupListener = listener;
  }

  /** Ends the worker. Allocates next to nothing, so that it works when the heap is full. */
  public static void halt(int status) {
    Mode.current().checking = true;
    Runtime.getRuntime().halt(status);
  }

  /** Runs the worker's own I/O on this thread. Checked exceptions come back unchecked. */
  public static <T extends @Nullable Object> T unguarded(Callable<T> action) {
    Mode mode = Mode.current();
    boolean before = mode.unguarded;
    mode.unguarded = true;
    try {
      return action.call();
    } catch (RuntimeException e) {
      throw e;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (Exception e) {
      throw new IllegalStateException(e);
    } finally {
      mode.unguarded = before;
    }
  }
}
