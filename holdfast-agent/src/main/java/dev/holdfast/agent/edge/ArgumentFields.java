package dev.holdfast.agent.edge;

import dev.holdfast.runtime.state.Fields;
import dev.holdfast.runtime.state.Types;
import java.lang.reflect.Field;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The fields of an argument before a call, to find those that the collaborator sets. */
public final class ArgumentFields {
  private static final Object EMPTY_LIST = new Object();

  private final Object argument;
  private final List<Field> fields;
  private final List<@Nullable Object> valuesBefore = new ArrayList<>();

  public ArgumentFields(Object argument) {
    this.argument = argument;
    fields = Fields.of(argument.getClass());
    for (Field field : fields) {
      Object value = Fields.get(field, argument);
      valuesBefore.add(
          value != null && isPlainList(value) && ((List<?>) value).isEmpty() ? EMPTY_LIST : value);
    }
  }

  /** The new values of ids, versions, time stamps, amounts and lists that were empty. */
  public Map<Field, Object> findFilled() {
    Map<Field, Object> filled = new LinkedHashMap<>();
    for (int i = 0; i < fields.size(); i++) {
      Object value = Fields.get(fields.get(i), argument);
      if (value != null && isFilled(valuesBefore.get(i), value)) {
        filled.put(fields.get(i), value);
      }
    }
    return filled;
  }

  /** Only the JDK's methods run here, never the program's. */
  private static boolean isFilled(@Nullable Object before, Object after) {
    if (before == EMPTY_LIST) {
      return isPlainList(after) && !((List<?>) after).isEmpty();
    }
    return isPlainValue(after)
        && (before == null || before.getClass() != after.getClass() || !after.equals(before));
  }

  private static boolean isPlainList(Object value) {
    return value.getClass() == ArrayList.class || value.getClass() == LinkedList.class;
  }

  private static boolean isPlainValue(Object value) {
    return Types.isLiteral(value)
        || value instanceof Enum
        || value instanceof UUID
        || ((value instanceof Temporal
                || value instanceof Date
                || value instanceof BigDecimal
                || value instanceof BigInteger)
            && Types.isJdk(value.getClass()));
  }
}
