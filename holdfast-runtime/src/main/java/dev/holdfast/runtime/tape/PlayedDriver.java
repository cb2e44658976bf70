package dev.holdfast.runtime.tape;

import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Properties;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** The driver that {@code DriverManager} is sent to while a database is played. */
final class PlayedDriver implements Driver {
  private static final String ADDRESS = "jdbc:holdfast:tape";
  private static boolean registered;

  static synchronized Object[] connectTo(Object[] values) {
    if (!registered) {
      try {
        DriverManager.registerDriver(new PlayedDriver());
      } catch (SQLException e) {
        throw new IllegalStateException(e);
      }
      registered = true;
    }
    Object[] played = values.clone();
    played[0] = ADDRESS;
    return played;
  }

  @Override
  public @Nullable Connection connect(String url, Properties info) {
    return acceptsURL(url) ? PlayedDatabase.connection() : null;
  }

  @Override
  public boolean acceptsURL(String url) {
    return ADDRESS.equals(url);
  }

  @Override
  public DriverPropertyInfo[] getPropertyInfo(String url, Properties info) {
    return new DriverPropertyInfo[0];
  }

  @Override
  public int getMajorVersion() {
    return 1;
  }

  @Override
  public int getMinorVersion() {
    return 0;
  }

  @Override
  public boolean jdbcCompliant() {
    return false;
  }

  @Override
  public Logger getParentLogger() throws SQLFeatureNotSupportedException {
    throw new SQLFeatureNotSupportedException();
  }
}
