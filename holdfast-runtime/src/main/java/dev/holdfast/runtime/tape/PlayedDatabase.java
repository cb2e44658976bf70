package dev.holdfast.runtime.tape;

import dev.holdfast.runtime.tape.Answer.Kind;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.ResultSet;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A connection whose queries are answered by the source, and whose commands are sent to it. */
final class PlayedDatabase implements Proxies.Handler {
  private final Connection connection = (Connection) Proxies.of(Connection.class, this);
  private boolean closed;
  private boolean autoCommit = true;

  static Connection connection() {
    return new PlayedDatabase().connection;
  }

  @Override
  public @Nullable Object handle(Method method, Object[] arguments) {
    switch (method.getName()) {
      case "createStatement":
      case "prepareStatement":
      case "prepareCall":
        PlayedStatement statement = new PlayedStatement();
        statement.sql.hear(method.getName(), arguments);
        return Proxies.of(method.getReturnType(), statement);
      case "commit":
      case "rollback":
        source().sent(method.getName().toUpperCase(Locale.ROOT));
        return null;
      case "setAutoCommit":
        autoCommit = (Boolean) arguments[0];
        return null;
      case "getAutoCommit":
        return autoCommit;
      case "close":
        closed = true;
        return null;
      case "isClosed":
        return closed;
      case "isValid":
        return !closed;
      default:
        return Proxies.nothing(method.getReturnType());
    }
  }

  private static Source source() {
    Source source = Hub.source();
    if (source == null) {
      throw new IllegalStateException("This connection belongs to a tape that is closed");
    }
    return source;
  }

  private final class PlayedStatement implements Proxies.Handler {
    final Sql sql = new Sql();
    private int batched;
    private int updated = -1;

    @Override
    public @Nullable Object handle(Method method, Object[] arguments) {
      sql.hear(method.getName(), arguments);
      switch (method.getName()) {
        case "executeQuery":
        case "getResultSet":
          return query(sql.key());
        case "getGeneratedKeys":
          return query(Sql.GENERATED_KEYS);
        case "executeUpdate":
          return update();
        case "executeLargeUpdate":
          return (long) update();
        case "execute":
          boolean isQuery = sql.key().matches("(?is)(select|with|values|show)\\b.*");
          updated = isQuery ? -1 : update();
          return isQuery;
        case "getUpdateCount":
          return updated;
        case "addBatch":
          source().sent(sql.key());
          batched++;
          return null;
        case "executeBatch":
          int[] counts = new int[batched];
          Arrays.fill(counts, 1);
          batched = 0;
          return counts;
        case "getConnection":
          return connection;
        default:
          return Proxies.nothing(method.getReturnType());
      }
    }

    private int update() {
      source().sent(sql.key());
      Object count = source().answer(Kind.UPDATE, sql.key(), null);
      return count == null ? 1 : (Integer) count;
    }

    private Object query(String key) {
      Object rows = source().answer(Kind.QUERY, key, null);
      if (rows == null) {
        throw new Unanswered("The tape has no rows for " + key);
      }
      return Proxies.of(ResultSet.class, new PlayedResults((Rows) rows));
    }
  }
}
