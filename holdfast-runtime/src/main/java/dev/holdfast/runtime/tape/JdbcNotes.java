package dev.holdfast.runtime.tape;

import dev.holdfast.runtime.tape.Answer.Kind;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Notes what a program learns through a connection that it opened itself. */
final class JdbcNotes {
  private JdbcNotes() {}

  static Object connected(Source source, Object connection) {
    source.answer(Kind.DATABASE, "", null);
    if (!source.plays(Kind.DATABASE)) {
      source.connections().put(connection, Kind.DATABASE);
    }
    return connection;
  }

  static @Nullable Object after(
      Source source, @Nullable Object result, String method, Object[] values) {
    Object known = source.connections().get(values[0]);
    if (known == null) {
      return result;
    }
    Object[] arguments = Arrays.copyOfRange(values, 1, values.length);
    if (known instanceof Rows) {
      noteCell((Rows) known, (ResultSet) values[0], result, method, arguments);
      return result;
    }
    Sql sql = known instanceof Sql ? (Sql) known : new Sql();
    sql.hear(method, arguments);
    if (result instanceof java.sql.Statement) {
      source.connections().put(result, sql);
    } else if (result instanceof ResultSet) {
      Rows rows = new Rows();
      source.answer(
          Kind.QUERY, method.equals("getGeneratedKeys") ? Sql.GENERATED_KEYS : sql.key(), rows);
      source.connections().put(result, rows);
    } else if (result instanceof Number) {
      source.answer(Kind.UPDATE, sql.key(), ((Number) result).intValue());
    }
    return result;
  }

  private static void noteCell(
      Rows rows, ResultSet results, @Nullable Object result, String method, Object[] arguments) {
    if (method.equals("next")) {
      if (Boolean.TRUE.equals(result)) {
        rows.addRow();
      }
    } else if (arguments.length > 0) {
      try {
        rows.set(arguments[0], results.wasNull() ? null : Sql.plain(result));
      } catch (SQLException e) {
        rows.set(arguments[0], Sql.plain(result));
      }
    }
  }
}
