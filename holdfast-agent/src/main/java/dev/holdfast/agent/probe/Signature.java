package dev.holdfast.agent.probe;

import dev.holdfast.runtime.state.Call;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** A method or field, as a class file names it. */
public final class Signature {
  /** A binary name. */
  public final String owner;

  public final String name;
  public final String descriptor;

  StaticFields.@Nullable Field staticField;
  volatile boolean isResolved;

  Signature(String owner, String name, String descriptor) {
    this.owner = owner;
    this.name = name;
    this.descriptor = descriptor;
  }

  public boolean isConstructor() {
    return name.equals("<init>");
  }

  public int parameterCount() {
    return Type.getArgumentCount(descriptor);
  }

  public Call toCall(List<@Nullable Object> arguments) {
    List<String> types = new ArrayList<>();
    for (Type type : Type.getArgumentTypes(descriptor)) {
      types.add(
          type.getSort() == Type.ARRAY
              ? type.getDescriptor().replace('/', '.')
              : type.getClassName());
    }
    return new Call(owner, name, types, arguments);
  }

  /** Gives a method's result or a field's value its declared type; hooks see small ones as int. */
  public @Nullable Object narrowResult(@Nullable Object value) {
    return narrow(value, descriptor.charAt(descriptor.indexOf(')') + 1));
  }

  public @Nullable Object narrowArgument(@Nullable Object value, int index) {
    return value instanceof Integer
        ? narrow(value, Type.getArgumentTypes(descriptor)[index].getDescriptor().charAt(0))
        : value;
  }

  private static @Nullable Object narrow(@Nullable Object value, char type) {
    if (!(value instanceof Integer)) {
      return value;
    }
    int bits = (Integer) value;
    switch (type) {
      case 'Z':
        return bits != 0;
      case 'C':
        return (char) bits;
      case 'B':
        return (byte) bits;
      case 'S':
        return (short) bits;
      default:
        return value;
    }
  }
}
