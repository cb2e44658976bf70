package dev.holdfast.worker.trace;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Hears what the traced thread does. Which events come depends on the {@link Detail}. */
public abstract class Listener {
  /** See {@link Sites#slot}. */
  public void reached(int slot) {}

  /**
   * A condition on numbers, just before its slot is reached. Its slots are {@code slot} if {@code
   * left == right} holds, or {@code left < right} where it has a boundary, and the next one if not.
   */
  public void compared(int slot, int left, int right) {}

  /** The real operands of the next {@link #compared}, which sees only their order and zero. */
  public void comparing(long left, long right) {}

  public void comparing(double left, double right) {}

  /** A switch, just before its slot is reached. */
  public void selecting(int key, Map<Integer, Integer> slotsByKey) {}

  /** Needs {@link MatchProbes}. */
  public void matching(Match match, Object first, Object second) {}

  /** Reads of fields are by far the most frequent event. Asked once for a trace. */
  public boolean hearsReads() {
    return true;
  }

  public void initializing() {}

  /** A static initializer ended, normally or not. */
  public void initialized(MethodSite initializer) {}

  /** A constructor's receiver is null here, and is its result on return. */
  public void entered(MethodSite method, @Nullable Object receiver, @Nullable Object[] arguments) {}

  /**
   * An exception has reached a catch block, or is about to leave a method. That is the only sign of
   * a constructor whose {@code super} or {@code this} call threw: it has no exit of its own.
   */
  public void onCatch(Throwable thrown) {}

  public void exited(MethodSite method, @Nullable Object result, @Nullable Throwable thrown) {}

  /** A call on a stub or a lambda, which have no methods of their own to probe. */
  public void asking(Object collaborator, Method method, @Nullable Object[] arguments) {}

  /** Returns the value that the current call on a stub or a lambda returns to the program. */
  public @Nullable Object interceptAnswer(@Nullable Object answer) {
    return answer;
  }

  public void answered(Object collaborator, @Nullable Object result, @Nullable Throwable thrown) {}

  /** The stub that is being asked is about to set a field of this argument. */
  public void filling(int position, Object argument, Field field, @Nullable Object value) {}

  /** The stub that is being asked is about to call an argument back, handing it these stubs. */
  public void callingBack(int position, List<Object> handed) {}

  /** May be heard more than once for an object. */
  public void created(Object object) {}

  /** The field is null when all of them are read, as by {@code clone}. */
  public void reading(Object object, @Nullable FieldSite field) {}

  /** The field is null for an array or a JDK object. */
  public void writing(Object object, @Nullable FieldSite field) {}

  public void readStatic(FieldSite field) {}

  public void writingStatic(FieldSite field) {}

  /** The code is about to go through what may be a set or a map. It goes through the result. */
  public Object walking(Object walked) {
    return walked;
  }

  /** The code is about to measure or draw text. */
  public void usingFonts() {}

  /** The program uses a future or an executor, which catches exceptions without a probe. */
  public void onFutureUse() {}
}
