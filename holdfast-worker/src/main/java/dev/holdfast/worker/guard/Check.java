package dev.holdfast.worker.guard;

/** What a hook checks. The subject is the operand that the hook names. */
enum Check {
  /** Asks about a file without opening it: always allowed, but a mirror must be ready. */
  LOOK,
  READ,
  WRITE,
  /** Opens the subject; the next operand holds open options or a RandomAccessFile mode. */
  OPEN,
  /** Creates the subject. */
  CREATE,
  /** Deletes the subject, which is not followed if it is a link. */
  DELETE,
  /** Moves the subject to the last operand that is a path. */
  MOVE,
  COPY,
  /** Makes the subject a second name of the next operand, through which that could be written. */
  HARD_LINK,
  /** This and the checks after it are not about files. */
  SOCKET,
  LOOK_UP,
  PROCESS,
  SIGNAL,
  EXIT,
  /** Loads the subject, a native library. The operand before it may be the calling class. */
  NATIVE_LIBRARY,
  /** Links a foreign function. */
  DOWNCALL,
  /** Changes the subject, a node of the preferences. */
  PREFERENCES,
  /** Uses a printer, or the desktop's applications. */
  DESKTOP,
  /** This and the checks after it deny nothing: they report the subject to a LookupListener. */
  CLASS_FOR_NAME,
  LOAD_CLASS,
  RESOURCE,
  ENVIRONMENT_VARIABLE;

  boolean isLookup() {
    return compareTo(CLASS_FOR_NAME) >= 0;
  }

  boolean isAboutFiles() {
    return compareTo(SOCKET) < 0;
  }
}
