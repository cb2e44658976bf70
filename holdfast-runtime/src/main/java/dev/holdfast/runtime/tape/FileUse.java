package dev.holdfast.runtime.tape;

/** How much of a file a call may depend on. */
enum FileUse {
  PRESENCE,
  CONTENT,
  CHILDREN,
  DESCENDANTS
}
