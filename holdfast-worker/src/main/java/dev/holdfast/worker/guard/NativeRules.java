package dev.holdfast.worker.guard;

import java.io.File;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Decides which native code may run. No hook sees what such code does once it is linked. */
final class NativeRules {
  /** JDK libraries that reach other processes, hosts or devices without passing a hook. */
  private static final List<String> UNHOOKED_JDK_LIBRARIES =
      Arrays.asList("attach", "sctp", "j2pcsc");

  /** Frames that only pass a request for native code on. */
  private static final String[] FORWARDING_PACKAGES = {
    "java.",
    "jdk.incubator.foreign.",
    "jdk.internal.foreign.",
    "jdk.internal.invoke.",
    "jdk.internal.loader.",
    "jdk.internal.reflect.",
    "sun.reflect.",
    NativeRules.class.getPackage().getName()
  };

  /** Tests the name of a library, or of the class that loads or links native code. */
  volatile Predicate<String> allowed = name -> false;

  private final String jdkPrefix = new File(System.getProperty("java.home")) + File.separator;
  private final String[] jdkLibraryDirectories =
      System.getProperty("sun.boot.library.path", "").split(File.pathSeparator);

  /**
   * @param library a path, or a name as {@link System#loadLibrary} takes it
   * @param caller null if only the stack shows it
   */
  void checkLibrary(String library, @Nullable Class<?> caller) {
    boolean isJdkCaller = caller != null && caller.getClassLoader() == null;
    if (!UNHOOKED_JDK_LIBRARIES.contains(library) && (isJdkCaller || isJdkLibrary(library))) {
      return;
    }
    String callerName = caller == null ? findCallerName() : caller.getName();
    String fileName = new File(library).getName();
    if (!allowed.test(callerName) && !allowed.test(removeAffixes(fileName))) {
      // Libraries are often unpacked under a random name, and the message must not vary.
      String shownName = fileName.equals(library) ? " " + library : "";
      throw deny("load the native library" + shownName + " of " + callerName);
    }
  }

  void checkDowncall() {
    String callerName = findCallerName();
    boolean isJdkCaller = callerName.startsWith("sun.") || callerName.startsWith("jdk.");
    if (!isJdkCaller && !allowed.test(callerName)) {
      throw deny("link a foreign function in " + callerName);
    }
  }

  private boolean isJdkLibrary(String library) {
    File file = new File(library);
    if (file.isAbsolute()) {
      return file.toPath().normalize().toString().startsWith(jdkPrefix);
    }
    for (String directory : jdkLibraryDirectories) {
      if (new File(directory, System.mapLibraryName(library)).isFile()) {
        return true;
      }
    }
    return false;
  }

  private static String removeAffixes(String fileName) {
    return fileName.replaceFirst("^(?:lib)?(.+?)\\.(?:so|dylib|jnilib|dll)\\b.*", "$1");
  }

  private static String findCallerName() {
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      if (Arrays.stream(FORWARDING_PACKAGES).noneMatch(frame.getClassName()::startsWith)) {
        return frame.getClassName();
      }
    }
    return "an unknown class";
  }

  private static Denied deny(String attempt) {
    return Denials.deny(attempt + " (allow-native in holdfast.toml permits that)");
  }
}
