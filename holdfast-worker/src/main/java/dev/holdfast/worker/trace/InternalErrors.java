package dev.holdfast.worker.trace;

import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Detects errors that come from Holdfast, its libraries or the worker's class path. A trace in
 * which one occurred says nothing about the program, even if the program caught or wrapped it.
 */
@SuppressWarnings("StaticAssignmentOfThrowable") // It is reported, and never thrown again.
public final class InternalErrors {
  private static final int MAX_CAUSE_DEPTH = 16;
  private static final Pattern INTERNAL_NAME =
      Pattern.compile("dev[./]holdfast[./]|org[./](mockito|objenesis)[./]|net[./]bytebuddy[./]");

  /** Code that never throws on the program's behalf, unlike a stub's reply or a played call. */
  private static final Pattern INTERNAL_FRAME =
      Pattern.compile("org\\.mockito\\.|dev\\.holdfast\\.worker\\.(carve|observe)\\.");

  private static final Pattern JDK_FRAME = Pattern.compile("(javax?|jdk|sun|com\\.sun)\\.");

  private static final ClassValue<Boolean> IS_INTERNAL_CLASS =
      new ClassValue<Boolean>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return !ProgramLoader.loaded(type) && INTERNAL_NAME.matcher(type.getName()).lookingAt();
        }
      };

  /** An overridden {@code getCause} is the program's code, which a probe must not run. */
  private static final ClassValue<Boolean> HAS_JDK_GET_CAUSE =
      new ClassValue<Boolean>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          try {
            return !ProgramLoader.loaded(type.getMethod("getCause").getDeclaringClass());
          } catch (NoSuchMethodException | LinkageError optionalDependencyIsAbsent) {
            return false;
          }
        }
      };

  private static volatile @Nullable Throwable firstError;

  private InternalErrors() {}

  /** The first internal error since the latest trace started, on any thread. */
  public static @Nullable Throwable getFirst() {
    return firstError;
  }

  /** Records an error that the caller knows to be internal, whatever its class. */
  public static void record(Throwable error) {
    if (firstError == null) {
      firstError = error;
    }
  }

  /** Records the exception or one of its causes, if its class or message marks it as internal. */
  public static void recordIfInternal(Throwable thrown) {
    recordMatchingCause(thrown, InternalErrors::isInternal);
  }

  /** Also reads stack traces, which is too slow for each exception of a search. */
  public static void recordIfThrownInternally(Throwable thrown) {
    recordMatchingCause(thrown, each -> isInternal(each) || hasInternalOrigin(each));
  }

  static void clear() {
    firstError = null;
  }

  /** Whether {@code thrown} is {@code cause} or wraps it. Runs none of the program's code. */
  @SuppressWarnings("ReferenceEquality")
  public static boolean hasCause(Throwable thrown, Throwable cause) {
    return findCause(thrown, each -> each == cause) != null;
  }

  private static void recordMatchingCause(Throwable thrown, Predicate<Throwable> filter) {
    Throwable cause = findCause(thrown, filter);
    if (cause != null) {
      record(cause);
    }
  }

  private static @Nullable Throwable findCause(Throwable thrown, Predicate<Throwable> filter) {
    Throwable cause = thrown;
    for (int depth = 0; cause != null && depth < MAX_CAUSE_DEPTH; depth++) {
      if (filter.test(cause)) {
        return cause;
      }
      cause = HAS_JDK_GET_CAUSE.get(cause.getClass()) ? cause.getCause() : null;
    }
    return null;
  }

  private static boolean isInternal(Throwable thrown) {
    if (IS_INTERNAL_CLASS.get(thrown.getClass())) {
      return true;
    }
    if (!(thrown instanceof LinkageError) || ProgramLoader.loaded(thrown.getClass())) {
      return false;
    }
    // A program that probes for an optional class or method gets the same error in a test.
    String message = String.valueOf(thrown.getMessage());
    return thrown instanceof VerifyError
        || INTERNAL_NAME.matcher(message).find()
        || (message.startsWith("Could not initialize class") && !Trace.isInitializing());
  }

  private static boolean hasInternalOrigin(Throwable thrown) {
    for (StackTraceElement frame : thrown.getStackTrace()) {
      if (!JDK_FRAME.matcher(frame.getClassName()).lookingAt()) {
        return INTERNAL_FRAME.matcher(frame.getClassName()).lookingAt();
      }
    }
    return false;
  }
}
