package dev.holdfast.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sqlite.SQLiteDataSource;

/** Neither Holdfast nor the tests that it writes can reach a real database or file. */
class RealResourcesIT {
  private static final String NOTES =
      """
      package notes;
      import java.sql.*;
      public class Notes {
        private final String url;
        private final java.io.File export;
        public Notes(String url, java.io.File export) { this.url = url; this.export = export; }
        public String describe() { return url + " " + export; }
        public int addNote() throws SQLException {
          org.sqlite.SQLiteDataSource source = new org.sqlite.SQLiteDataSource();
          source.setUrl(url);
          try (Connection connection = source.getConnection()) {
            return connection.createStatement().executeUpdate("INSERT INTO note VALUES ('a')");
          }
        }
        public static void main(String[] arguments) throws SQLException {
          Notes notes = new Notes(arguments[0], new java.io.File(arguments[1]));
          System.out.println(notes.describe() + notes.addNote());
        }
      }
      """;

  /** Each class remembers that the driver failed to load, and then takes a fallback. */
  private static final String FALLBACKS =
      """
      package notes;
      public class Fallbacks {
        static boolean loadDriver() {
          try {
            return org.sqlite.SQLiteJDBCLoader.initialize();
          } catch (Throwable unavailable) {
            return false;
          }
        }
        static int write() throws Exception { return new Notes("%s", null).addNote(); }
        public static class OnFirstUse {
          private static Boolean isLoaded;
          public static int save(int size) throws Exception {
            isLoaded = isLoaded == null ? loadDriver() : isLoaded;
            return isLoaded ? write() : size > 3 ? -1 : -2;
          }
        }
        public static class InInitializer {
          private static final boolean IS_LOADED = loadDriver();
          public static int save(int size) throws Exception {
            return IS_LOADED ? write() : size > 3 ? -1 : size > 1 ? -2 : size > 0 ? -3 : -4;
          }
        }
      }
      """;

  /** The JDK does this I/O on the program's behalf, so no Disk can redirect it. */
  private static final String CHORES =
      """
      package notes;
      public class Chores {
        static {
          try {
            new java.util.logging.FileHandler("%h/.chores-cache").close();
          } catch (java.io.IOException e) {
            throw new IllegalStateException(e);
          }
        }
        public static int deleteDraft(int count) throws Exception {
          java.io.File.class.getMethod("delete").invoke(new java.io.File("draft.txt"));
          return count + 1;
        }
        public static int openJournal(int count) throws Exception {
          new java.util.logging.FileHandler("%h/journal.txt").close();
          return count + 2;
        }
        public static int saveDraft(int count) throws Exception {
          new java.io.FileWriter("draft.txt").close();
          return count + 3;
        }
      }
      """;

  @TempDir Path projectDirectory;
  @TempDir Path dataDirectory;
  private Workspace workspace;
  private String url;
  private String classPath;

  @BeforeEach
  void createDatabaseAndProgram() throws IOException, SQLException, URISyntaxException {
    workspace = new Workspace(projectDirectory);
    url = "jdbc:sqlite:" + dataDirectory.resolve("notes.db");
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.execute("CREATE TABLE note(body TEXT)");
    }
    Path driver =
        Path.of(SQLiteDataSource.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    classPath = "classes" + File.pathSeparator + driver;
    workspace.compile(
        "classes",
        Map.of(
            "notes/Notes.java", NOTES,
            "notes/Fallbacks.java", FALLBACKS.formatted(url),
            "notes/Chores.java", CHORES),
        "-cp",
        driver.toString());
  }

  @Test
  void exploreWritesNoTestThatWouldReachThem() throws IOException, SQLException {
    Cli.Result result =
        workspace.holdfast("explore --include notes --steps 100 --jobs 1 -cp " + classPath);

    assertThat(countRows()).as(result.out() + result.err()).isZero();
    assertThat(workspace.testsOnOneLine())
        .contains("Chores.saveDraft(")
        .doesNotContain(".save(", "write()", "deleteDraft(", "openJournal(", url);
  }

  @Test
  void exploreIsInconclusiveIfTheSandboxLeavesNoTest() throws IOException {
    Cli.Result result =
        workspace.holdfast(
            "explore --include notes.Chores#deleteDraft --steps 20 --jobs 1 -cp " + classPath);

    assertThat(result.out()).contains("write draft.txt in the working or home directory");
    assertThat(result.status()).isEqualTo(4);
  }

  @Test
  void recordRepeatsNoNativeWriteAndWritesPlaceholders() throws IOException, SQLException {
    Cli.Result result =
        workspace.holdfast(
            "record --include notes.Notes --jobs 1 -- java -cp %s notes.Notes %s %s"
                .formatted(classPath, url, dataDirectory.resolve("export.csv")));

    assertThat(countRows()).as(result.err()).isEqualTo(1);
    assertThat(workspace.testsOnOneLine())
        .contains("\"jdbc:sqlite:/nonexistent/notes.db /nonexistent/export.csv\"")
        .doesNotContain(dataDirectory.toString());
  }

  @Test
  void allowNativeLetsTheNamedLibraryRun() throws IOException, SQLException {
    workspace.write("holdfast.toml", "allow-native = [\"org.sqlite\"]");

    workspace.holdfast("explore --include notes.Fallbacks --steps 20 --jobs 1 -cp " + classPath);

    assertThat(countRows()).isPositive();
  }

  private int countRows() throws SQLException {
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery("SELECT count(*) FROM note")) {
      return rows.getInt(1);
    }
  }
}
