package dev.holdfast.runtime.tape;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The result of a query: the cells that the program read, by column name or number. */
public final class Rows {
  private static final int MOST_ROWS = 1000;

  private final List<Map<Object, @Nullable Object>> rows = new ArrayList<>();

  /** A null starts each row, which goes on with a column and its value in turns. */
  static Rows of(List<@Nullable Object> parts) {
    Rows result = new Rows();
    for (Iterator<@Nullable Object> part = parts.iterator(); part.hasNext(); ) {
      Object column = part.next();
      if (column == null) {
        result.addRow();
      } else {
        result.set(column, part.next());
      }
    }
    return result;
  }

  public List<Map<Object, @Nullable Object>> rows() {
    return Collections.unmodifiableList(rows);
  }

  public void addRow() {
    if (rows.size() < MOST_ROWS) {
      rows.add(new LinkedHashMap<>());
    }
  }

  /** Sets a cell of the last row. */
  public void set(Object column, @Nullable Object value) {
    if (!rows.isEmpty()) {
      rows.get(rows.size() - 1).put(column, value);
    }
  }

  List<@Nullable Object> parts() {
    List<@Nullable Object> parts = new ArrayList<>();
    for (Map<Object, @Nullable Object> row : rows) {
      parts.add(null);
      for (Map.Entry<Object, @Nullable Object> cell : row.entrySet()) {
        parts.add(cell.getKey());
        parts.add(cell.getValue());
      }
    }
    return parts;
  }
}
