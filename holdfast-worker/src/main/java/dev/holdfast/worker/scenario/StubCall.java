package dev.holdfast.worker.scenario;

import dev.holdfast.runtime.content.ArgumentCopier;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A call that a stub received. */
public final class StubCall {
  public final Object stub;
  public final Method method;

  /** With varargs spread out, as Mockito matches them. */
  public final List<@Nullable Object> arguments;

  /** With varargs as one array. */
  public final @Nullable Object[] rawArguments;

  /** The stub had been taught an answer to it. */
  public boolean wasExpected;

  public @Nullable Object answer;
  public boolean threw;

  /** The positions of the arguments whose collections the stub added to. */
  public final BitSet filled = new BitSet();

  /** The index of the {@link StubAnswer} step that answered it, or -1, and which of its answers. */
  public int answerStep = -1;

  public int answerTurn;

  private final List<@Nullable Object> copies = new ArrayList<>(0);
  private final List<ArgumentCopier> copiers = new ArrayList<>(0);

  StubCall(Object stub, Method method, @Nullable Object[] given) {
    this.stub = stub;
    this.method = method;
    rawArguments = given;
    arguments = new ArrayList<>(Arrays.asList(given));
    Object last = method.isVarArgs() ? given[given.length - 1] : null;
    if (last != null) {
      arguments.remove(given.length - 1);
      for (int i = 0; i < Array.getLength(last); i++) {
        arguments.add(Array.get(last, i));
      }
    }
  }

  void copyArguments() {
    for (Object argument : arguments) {
      ArgumentCopier copier = new ArgumentCopier();
      copiers.add(copier);
      copies.add(copier.copy(argument));
    }
  }

  /** The copy from the time of the call if its stub makes copies, and else the argument itself. */
  public @Nullable Object getArgumentAsSent(int index) {
    return copies.isEmpty() ? arguments.get(index) : copies.get(index);
  }

  /** Whether the copied argument at {@code index} was or led to {@code object} at the call. */
  public boolean wasPartOfArgument(int index, Object object) {
    return copiers.get(index).hasCopied(object);
  }
}
