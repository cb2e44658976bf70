package dev.holdfast.runtime;

import dev.holdfast.runtime.state.Fields;
import dev.holdfast.runtime.state.InPlace;
import dev.holdfast.runtime.state.Maker;
import dev.holdfast.runtime.state.Memento;
import dev.holdfast.runtime.state.Node;
import dev.holdfast.runtime.state.Rebuilder;
import dev.holdfast.runtime.tape.ModuleAccess;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Changes static fields for one test, and puts them back afterwards.
 *
 * <pre>
 * try (Statics statics = Statics.save()) {
 *   statics.set(Counter.class, "next", 41);
 *   assertEquals(42, Counter.increment());
 * }
 * </pre>
 */
public final class Statics implements AutoCloseable {
  private final Map<Field, @Nullable Object> originals = new LinkedHashMap<>();
  private final Memento contents = new Memento();

  static {
    ModuleAccess.openProgram();
  }

  private Statics() {}

  public static Statics save() {
    return new Statics();
  }

  /** Sets a field. A final field keeps its object, which takes on the state of {@code value}. */
  public Statics set(Class<?> owner, String field, @Nullable Object value) {
    Field found = Restore.staticField(owner, field);
    keep(found);
    RecordAgain.runOrSkip(() -> assign(found, value));
    return this;
  }

  /**
   * Has {@link #close} put back these fields and the contents of what they hold. With no names, it
   * keeps all the static fields that the class declares, and those of its private holder classes.
   */
  public Statics keep(Class<?> owner, String... fields) {
    if (fields.length == 0) {
      Fields.staticsOf(owner).forEach(this::keep);
      Arrays.stream(owner.getDeclaredClasses())
          .filter(Statics::isHolder)
          .forEach(holder -> Fields.staticsOf(holder).forEach(this::keep));
    }
    for (String field : fields) {
      keep(Restore.staticField(owner, field));
    }
    return this;
  }

  /** Whether {@link #close} will put this field back. */
  public boolean keeps(Field field) {
    return originals.containsKey(field);
  }

  /** Sets every static field that the state holds. Call it before {@link State#get}. */
  public Statics load(State state) {
    RecordAgain.runOrSkip(() -> state.applyTo(this));
    return this;
  }

  void load(Map<Field, @Nullable Object> values, Rebuilder rebuilder) {
    values.keySet().forEach(this::keep);
    // References to a singleton must lead to the one in its final field, not to a copy.
    Map<Node, Object> finals = new LinkedHashMap<>();
    values.forEach(
        (field, value) -> {
          Object existing = originals.get(field);
          if (isFinal(field) && value instanceof Node && existing != null) {
            finals.put((Node) value, existing);
          }
        });
    rebuilder.buildInto(finals);
    values.forEach((field, value) -> assign(field, rebuilder.build(value)));
  }

  @Override
  public void close() {
    originals.forEach(
        (field, value) -> {
          if (!isFinal(field)) {
            Fields.set(field, null, value);
          }
        });
    originals.clear();
    contents.restore();
  }

  private void keep(Field field) {
    if (!originals.containsKey(field)) {
      Object value = Fields.get(field, null);
      originals.put(field, value);
      contents.save(value);
    }
  }

  private static void assign(Field field, @Nullable Object value) {
    if (isFinal(field)) {
      InPlace.copy(value, Fields.get(field, null));
    } else {
      Maker.assign(field, null, value);
    }
  }

  /** A nested class that only serves to make a singleton on first use. */
  private static boolean isHolder(Class<?> nested) {
    return Modifier.isPrivate(nested.getModifiers())
        && nested.getSuperclass() == Object.class
        && Arrays.stream(nested.getDeclaredFields())
            .allMatch(field -> Modifier.isStatic(field.getModifiers()));
  }

  private static boolean isFinal(Field field) {
    return Modifier.isFinal(field.getModifiers());
  }
}
