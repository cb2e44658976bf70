package dev.holdfast.runtime.state;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A call of a constructor ({@code <init>}) or method, with values for arguments. */
public final class Call {
  static final String ON_FIRST_ARGUMENT = ".";

  /** As {@link Class#getName()} gives it. */
  public final String owner;

  public final String name;

  /** As {@link Class#getName()} gives them. */
  public final List<String> parameterTypes;

  public final List<@Nullable Object> arguments;

  public Call(
      String owner, String name, List<String> parameterTypes, List<@Nullable Object> arguments) {
    this.owner = owner;
    this.name = name;
    this.parameterTypes = parameterTypes;
    this.arguments = arguments;
  }

  /**
   * Whether it makes its node by calling a method on its first argument, as an iterator is made.
   */
  public boolean isOnFirstArgument() {
    return name.startsWith(ON_FIRST_ARGUMENT);
  }

  /** That method, with its own arguments. */
  public Call withoutReceiver() {
    return new Call(
        owner,
        name.substring(ON_FIRST_ARGUMENT.length()),
        parameterTypes.subList(1, parameterTypes.size()),
        arguments.subList(1, arguments.size()));
  }
}
