package shop;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;

public final class Stock {
  static final String URL = "jdbc:h2:mem:shop";

  public static void sell(String name) throws SQLException {
    try (Connection connection = DriverManager.getConnection(URL)) {
      PreparedStatement select =
          connection.prepareStatement("SELECT amount FROM stock WHERE name = ?");
      select.setString(1, name);
      ResultSet rows = select.executeQuery();
      rows.next();
      PreparedStatement update = connection.prepareStatement("UPDATE stock SET amount = ?");
      update.setInt(1, rows.getInt("amount") - 1);
      update.executeUpdate();
    }
  }
}
