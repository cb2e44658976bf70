package dev.holdfast.explore.diff;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A call that a stub or a lambda of the Scenario received, with its arguments as they were then.
 */
final class CollaboratorCall implements Serializable {
  private static final long serialVersionUID = 1L;

  final String methodName;
  final List<Content> arguments;

  /** Whether it was made for its side effect. */
  final boolean isCommand;

  /** The receiver's number among the Scenario's stubs and lambdas, from 1; 0 if no step made it. */
  int receiverNumber;

  /** The index of the Scenario's step that made it. */
  int step;

  boolean threw;
  boolean returnedNull;

  CollaboratorCall(String methodName, List<Content> arguments, boolean isCommand) {
    this.methodName = methodName;
    this.arguments = arguments;
    this.isCommand = isCommand;
  }

  boolean matches(CollaboratorCall other) {
    return methodName.equals(other.methodName)
        && receiverNumber == other.receiverNumber
        && arguments.size() == other.arguments.size()
        && IntStream.range(0, arguments.size())
            .allMatch(i -> arguments.get(i).matches(other.arguments.get(i)));
  }

  /** Shows the receiver, and the parts of arguments, where {@code other} differs. */
  String render(CollaboratorCall other) {
    boolean isSameMethod =
        methodName.equals(other.methodName) && arguments.size() == other.arguments.size();
    return IntStream.range(0, arguments.size())
            .mapToObj(i -> arguments.get(i).render((isSameMethod ? other : this).arguments.get(i)))
            .collect(Collectors.joining(", ", methodName + "(", ")"))
        + (isSameMethod && receiverNumber != other.receiverNumber
            ? " on stub " + receiverNumber
            : "");
  }
}
