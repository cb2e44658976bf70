package dev.holdfast.cli;

import dev.holdfast.core.BadInput;
import dev.holdfast.core.InconclusiveException;
import dev.holdfast.core.SignalShutdown;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.AccessDeniedException;
import java.nio.file.InvalidPathException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns whatever ends a command into words and an exit status. */
final class Failures {
  /** Java gives these no type of their own, only the system's words. */
  private static final Pattern NO_ROOM =
      Pattern.compile("No space left|[Qq]uota exceeded|File too large|not enough space");

  private static final Pattern REFUSED =
      Pattern.compile("Read-only file system|Permission denied|Operation not permitted");
  private static final Pattern EXHAUSTED =
      Pattern.compile("Too many open files|Input/output error|Cannot allocate memory");

  private Failures() {}

  static int report(Throwable failure, PrintWriter err) {
    SignalShutdown.blockIfInProgress();
    if (failure instanceof InconclusiveException) {
      err.println("holdfast: " + failure.getMessage());
      err.flush();
      return ExitStatus.INCONCLUSIVE;
    }
    BadInput explained = explain(failure);
    if (explained != null) {
      err.println("holdfast: " + explained.getMessage());
    } else {
      err.println("holdfast: this is a fault in Holdfast. Please report it with:");
      failure.printStackTrace(err);
    }
    err.flush();
    return explained != null ? ExitStatus.BAD_INPUT : ExitStatus.OWN_FAULT;
  }

  /** Java cannot name such a folder, and every relative path would lead somewhere else. */
  static void requireNameableFolder() {
    if (System.getProperty("user.dir").indexOf('\uFFFD') >= 0) {
      throw unnameable("the working folder");
    }
  }

  /** Null unless it is something that the user can put right. */
  private static @Nullable BadInput explain(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      String words = String.valueOf(cause.getMessage());
      boolean isIo = cause instanceof IOException;
      if (cause instanceof BadInput known) {
        return known;
      } else if (cause instanceof InvalidPathException path) {
        return path.getReason().contains("unmappable")
            ? unnameable(path.getInput())
            : new BadInput(
                "This is not a path: " + words.replaceAll("\\p{Cc}", "?"), "Correct it.");
      } else if (cause instanceof OutOfMemoryError) {
        return new BadInput(
            "Holdfast ran out of memory (" + words + ").",
            "Include less at a time, or give it more: JDK_JAVA_OPTIONS=-Xmx4g");
      } else if (isIo && NO_ROOM.matcher(words).find()) {
        return BadInput.diskFull(words);
      } else if (cause instanceof AccessDeniedException
          || (isIo && REFUSED.matcher(words).find())) {
        return new BadInput(
            "A file cannot be read or written (" + cause + ").",
            "Check its owner and permissions; a command run by another user may have made it.");
      } else if (isIo && EXHAUSTED.matcher(words).find()) {
        return new BadInput(
            "The system refused: " + words + ".",
            "Check the machine's limits and disks, then try again.");
      }
    }
    return null;
  }

  private static BadInput unnameable(String what) {
    return new BadInput(
        "This locale has no letters for the name of " + what + ".",
        "Choose a UTF-8 locale: export LC_ALL=C.UTF-8");
  }
}
