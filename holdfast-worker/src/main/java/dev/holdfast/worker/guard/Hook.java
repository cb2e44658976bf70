package dev.holdfast.worker.guard;

/** A JDK method that starts with a check. */
final class Hook {
  /** The class's internal name. */
  final String owner;

  /** The name and the start of the descriptor, such as "open(": every match is hooked. */
  final String method;

  final Check check;

  /** Which operand the check is about: 0 is the receiver and 1 the first argument. */
  final int subject;

  /** Whether to refuse a JVM without the class. One with the class must have the method. */
  final boolean required;

  Hook(String owner, String method, Check check, int subject, boolean required) {
    this.owner = owner;
    this.method = method;
    this.check = check;
    this.subject = subject;
    this.required = required;
  }

  String className() {
    return owner.replace('/', '.');
  }

  @Override
  public String toString() {
    return className() + "." + method.substring(0, method.indexOf('('));
  }
}
