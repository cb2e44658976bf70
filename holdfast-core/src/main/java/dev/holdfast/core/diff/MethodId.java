package dev.holdfast.core.diff;

import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A method of one build.
 *
 * @param owner its class's binary name
 */
record MethodId(String owner, String name, String descriptor) implements Comparable<MethodId> {
  static MethodId of(String internalOwner, String name, String descriptor) {
    return new MethodId(internalOwner.replace('/', '.'), name, descriptor);
  }

  MethodId in(String className) {
    return new MethodId(className, name, descriptor);
  }

  boolean isInitializer() {
    return name.equals("<clinit>");
  }

  /** As in {@code com.acme.Cart#add(Item, int)}. */
  String readable() {
    return Stream.of(org.objectweb.asm.Type.getArgumentTypes(descriptor))
        .map(type -> type.getClassName().replaceAll(".*[.$]", ""))
        .collect(Collectors.joining(", ", owner + '#' + name.replace("<init>", "new") + '(', ")"));
  }

  @Override
  public int compareTo(MethodId other) {
    return toString().compareTo(other.toString());
  }

  /** As a worker names it. */
  @Override
  public String toString() {
    return owner + '#' + name + descriptor;
  }
}
