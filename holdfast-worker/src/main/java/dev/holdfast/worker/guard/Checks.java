package dev.holdfast.worker.guard;

import dev.holdfast.runtime.tape.Loggers;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.DirectoryStream;
import java.nio.file.Path;
import java.util.function.BiConsumer;
import java.util.prefs.Preferences;
import org.jspecify.annotations.Nullable;

/** What the hooks call, with the receiver (null in a static method) and the arguments. */
final class Checks implements BiConsumer<Hook, @Nullable Object[]> {
  static volatile @Nullable LookupListener lookupListener;

  private final FileRules files;
  private final NativeRules nativeCode;

  Checks(FileRules files, NativeRules nativeCode) {
    this.files = files;
    this.nativeCode = nativeCode;
    // Loads the classes of a check now: class loading itself passes through the hooks.
    accept(new Hook("", "", Check.READ, 0, false), new Object[] {"missing"});
  }

  @Override
  public void accept(Hook hook, @Nullable Object[] operands) {
    LookupListener listener = lookupListener;
    if (hook.check.isLookup()
        ? listener == null
        : hook.check == Check.LOOK && !files.scratch.isMirroring()) {
      return;
    }
    Mode mode = Mode.current();
    if (mode.checking) {
      return;
    }
    mode.checking = true;
    try {
      if (hook.check.isLookup() && listener != null) {
        Object name = hook.subject < operands.length ? operands[hook.subject] : "";
        if (name != null) {
          listener.onLookup(LookupListener.Kind.valueOf(hook.check.name()), (String) name);
        }
        return;
      }
      if (!hook.check.isAboutFiles()) {
        if (!mode.unguarded) {
          checkResource(hook, operands);
        }
        return;
      }
      Path subject = Operands.path(operands[0], operands[hook.subject]);
      if (subject != null) {
        checkFile(hook, subject, operands);
      }
    } finally {
      mode.checking = false;
    }
  }

  private void checkResource(Hook hook, @Nullable Object[] operands) {
    Object subject = operands[hook.subject];
    switch (hook.check) {
      case NATIVE_LIBRARY:
        Object caller = operands[hook.subject - 1];
        if (subject != null) {
          nativeCode.checkLibrary(
              (String) subject, caller instanceof Class ? (Class<?>) caller : null);
        }
        break;
      case DOWNCALL:
        nativeCode.checkDowncall();
        break;
      case PREFERENCES:
        if (subject != null && isStoredOutside(subject)) {
          throw Denials.deny("change stored preferences");
        }
        break;
      case DESKTOP:
        throw Denials.deny("use the desktop or a printer");
      default:
        if (hook.check == Check.LOOK_UP && getsByWithoutHost()) {
          Checks.<RuntimeException>fail(new UnknownHostException("Holdfast looks up no host"));
        }
        throw deny(hook.check, subject);
    }
  }

  /**
   * A replayed main may change preferences that are files in the worker's own home directory. A
   * written test would change the user's.
   */
  private boolean isStoredOutside(Object node) {
    boolean isInScratchHome =
        node.getClass().getName().equals("java.util.prefs.FileSystemPreferences")
            && files.scratch.isMirroring()
            && ((Preferences) node).isUserNode();
    return node.getClass().getClassLoader() == null && !isInScratchHome;
  }

  private void checkFile(Hook hook, Path subject, @Nullable Object[] operands) {
    switch (hook.check) {
      case LOOK:
        files.look(subject);
        break;
      case READ:
        files.read(subject);
        break;
      case OPEN:
        if (Operands.opensToChange(operands[hook.subject + 1])) {
          files.write(subject);
        } else {
          files.read(subject);
        }
        break;
      case WRITE:
        files.write(subject);
        break;
      case CREATE:
        files.create(subject);
        break;
      case DELETE:
        files.delete(subject);
        break;
      default:
        checkPair(hook, subject, operands);
    }
  }

  private void checkPair(Hook hook, Path first, @Nullable Object[] operands) {
    int next = hook.subject + 1;
    Path second =
        operands[next] instanceof DirectoryStream
            ? Operands.path(operands[next], operands[next + 1])
            : Operands.path(operands[next]);
    if (second == null) {
      return;
    }
    if (hook.check == Check.HARD_LINK) {
      files.write(second);
      files.create(first);
      return;
    }
    if (hook.check == Check.MOVE) {
      files.moveAway(first);
    } else {
      files.read(first);
    }
    files.delete(second);
  }

  /**
   * Logging gets by without this host's name. So may a replayed main, which would else end here.
   */
  private boolean getsByWithoutHost() {
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      String name = frame.getClassName();
      if (frame.getMethodName().equals("getLocalHost") && files.scratch.isMirroring()) {
        return true;
      } else if (!name.startsWith("java.") && !name.startsWith("dev.holdfast.")) {
        return Loggers.owns(name);
      }
    }
    return false;
  }

  @SuppressWarnings("unchecked") // The hooked method's callers expect this checked exception.
  private static <T extends Exception> void fail(Exception exception) throws T {
    throw (T) exception;
  }

  private static Denied deny(Check check, @Nullable Object subject) {
    if (check == Check.EXIT && subject instanceof Integer) {
      return Denials.denyExit((Integer) subject);
    }
    if (check == Check.LOOK_UP) {
      Object host =
          subject instanceof InetAddress ? ((InetAddress) subject).getHostAddress() : subject;
      return Denials.deny("look up " + host);
    }
    if (subject instanceof String[]) {
      return Denials.deny("start the process " + ((String[]) subject)[0]);
    }
    return Denials.deny(check == Check.SIGNAL ? "signal a process" : "open a socket");
  }
}
