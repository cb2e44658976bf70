package dev.holdfast.runtime.tape;

import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.Iterator;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A result set over {@link Rows}, which gives each cell as the type that is asked for. */
final class PlayedResults implements Proxies.Handler {
  private final Iterator<Map<Object, @Nullable Object>> rows;
  private @Nullable Map<Object, @Nullable Object> row;
  private boolean wasNull;

  PlayedResults(Rows rows) {
    this.rows = rows.rows().iterator();
  }

  @Override
  public @Nullable Object handle(Method method, Object[] arguments) throws Throwable {
    if (method.getName().equals("next")) {
      row = rows.hasNext() ? rows.next() : null;
      return row != null;
    }
    if (method.getName().equals("wasNull")) {
      return wasNull;
    }
    if (!method.getName().startsWith("get") || arguments.length == 0) {
      return Proxies.nothing(method.getReturnType());
    }
    Object cell = cell(arguments[0]);
    wasNull = cell == null;
    Object last = arguments[arguments.length - 1];
    Class<?> type = last instanceof Class ? (Class<?>) last : method.getReturnType();
    return cell == null ? Proxies.nothing(type) : convert(cell, type);
  }

  private @Nullable Object cell(Object column) throws SQLException {
    if (row == null) {
      throw new SQLException("The result set is not on a row");
    }
    for (Map.Entry<Object, @Nullable Object> cell : row.entrySet()) {
      if (cell.getKey().toString().equalsIgnoreCase(column.toString())) {
        return cell.getValue();
      }
    }
    throw new Unanswered("The tape's row has no column " + column + ": " + row);
  }

  private static Object convert(Object cell, Class<?> type) throws Throwable {
    Class<?> boxed = MethodType.methodType(type).wrap().returnType();
    String text = cell.toString();
    if (boxed.isInstance(cell)) {
      return cell;
    }
    if (boxed == String.class) {
      return text;
    }
    if (boxed == BigDecimal.class) {
      return new BigDecimal(text);
    }
    if (boxed == UUID.class) {
      return UUID.fromString(text);
    }
    if (boxed == Timestamp.class
        || boxed == Date.class
        || boxed == Time.class
        || boxed == Boolean.class
        || Number.class.isAssignableFrom(boxed)) {
      return Proxies.invoke(boxed.getMethod("valueOf", String.class), null, text);
    }
    return Proxies.invoke(boxed.getMethod("parse", CharSequence.class), null, text);
  }
}
