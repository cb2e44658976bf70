package dev.holdfast.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** No file that a command writes contains a secret or personal data. */
class LeaksIT {
  private static final String PASSWORD = "Vq3&moss/41";
  private static final String MEMBER =
      """
      package club;
      import java.time.LocalDate;
      public class Member {
        private final String street;
        private final LocalDate dob;
        private final java.sql.Date spouseBirthDate;
        private long mobile;
        public Member(String a, LocalDate b, java.sql.Date c) { street = a; dob = b; spouseBirthDate = c; }
        public void setMobile(long number) { mobile = number; }
        public boolean isAdultIn(int year) { return year - dob.getYear() >= 18; }
        public String describe() {
          return street.toUpperCase() + "/" + mobile + "/" + dob + "/" + spouseBirthDate.toLocalDate().getYear();
        }
        public static String formatVisa(String passportNumber) {
          if (!passportNumber.matches("[A-Z]\\\\d{7}")) throw new IllegalArgumentException();
          return "visa " + passportNumber;
        }
      }
      """;
  private static final String IMPORTER =
      """
      package club;
      public class Importer {
        public static int countCells(String row) { return row.split(";").length; }
        public static int load(String row) {
          String[] cells = row.split(";");
          Member member = new Member(cells[0], java.time.LocalDate.parse(cells[1]), java.sql.Date.valueOf(cells[2]));
          member.setMobile(Long.parseLong(cells[3]));
          return member.isAdultIn(2020) ? (member.describe() + Member.formatVisa(cells[4])).length() : 0;
        }
      }
      """;
  private static final String MAIN =
      """
      package app;
      import java.nio.file.*;
      public class Main {
        public static void main(String[] arguments) throws Exception {
          String row = Files.readAllLines(Paths.get("members.txt")).get(0) + ";" + arguments[0];
          java.util.Map<String, String> attributes = new java.util.HashMap<>();
          attributes.put("tax_id", Files.readAllLines(Paths.get("members.txt")).get(1));
          System.out.println(club.Importer.countCells(row) + " " + club.Importer.load(row));
        }
      }
      """;

  @TempDir Path directory;

  @Test
  void recordMasksValuesThatOnlyAnInnerCallNames() throws IOException {
    Workspace project = new Workspace(directory);
    project.compile(
        "classes",
        Map.of("club/Member.java", MEMBER, "club/Importer.java", IMPORTER, "app/Main.java", MAIN));
    project.write("members.txt", "9 Quince Walk;1979-11-23;1966-05-30;4158675309\n98-7654321\n");

    Cli.Result result =
        project.holdfast(
            "record --include club --jobs 1 --no-variations -- java -cp classes app.Main K7730912");

    assertThat(result.status()).as(result.err()).isZero();
    assertThat(result.out()).startsWith("5 53");
    assertThat(project.testsOnOneLine())
        .contains(
            "countCells(",
            "load(\"1 Xxxxxx Xxxy;1979-02-02;1966-02-02;4152000001;K1111112\")",
            "isAdultIn(2020)",
            "\"1 XXXXXX XXXY/4152000001/1979-02-02/1966\"",
            "\"visa K1111112\"");
    assertAbsent(
        List.of("src", ".holdfast"),
        "Quince",
        "QUINCE",
        "11-23",
        "05-30",
        "8675309",
        "7730912",
        "7654321");
  }

  @Test
  void checkAndGoldenMaskWhatTheyWrite() throws IOException {
    UserProject project =
        new UserProject(directory)
            .write("src/main/java/shop/Db.java", "package shop; class Db {}")
            .write(
                "src/test/java/shop/DbTest.java",
                """
                package shop;
                class DbTest {
                  @org.junit.jupiter.api.Test void logsIn() {
                    String login = "ann:" + System.getenv("DB_PASSWORD");
                    new java.io.PrintStream(new java.io.FileOutputStream(java.io.FileDescriptor.err), true).println(login);
                    org.junit.jupiter.api.Assertions.assertEquals("", login + " " + java.util.Base64.getEncoder().encodeToString(login.getBytes()));
                  }
                }
                """)
            .write("cases/login.txt", "")
            .write("cases/login.txt.expected", "old\n")
            .write("out/pom.xml", "<project/>");
    List<String> golden = List.of("golden", "cases", "--run", "echo \"as $DB_PASSWORD\"");

    assertThat(run(List.of("check"), "--junit-xml", "out/pom.xml").status()).isEqualTo(2);
    assertThat(project.read("out/pom.xml")).isEqualTo("<project/>");
    assertThat(
            run(List.of("check"), "--json=out/c.json", "--junit-xml=out/c.xml", "--tap=out/c.tap")
                .status())
        .isEqualTo(1);
    assertThat(run(golden, "--json=out/g.json", "--shard=1/1").status()).isEqualTo(1);
    assertThat(run(golden, "--json=out/g.json", "--update").status()).isZero();

    assertThat(project.read("out/c.json")).contains("ann:Xx1!xxxx/12");
    assertThat(project.read("cases/login.txt.expected")).isEqualTo("as [secret]\n");
    assertThat(run(golden).status()).isZero();
    assertAbsent(
        List.of("."),
        "moss",
        Base64.getEncoder().encodeToString(("ann:" + PASSWORD).getBytes(UTF_8)).substring(8, 16));
  }

  @Test
  void exploreWritesNoCredentialFromAResourceOrAConstant() throws IOException {
    Workspace project = new Workspace(directory);
    String configuration =
        """
        package club;
        public class Config {
          private static String read(String key) throws java.io.IOException {
            java.util.Properties properties = new java.util.Properties();
            properties.load(Config.class.getResourceAsStream("/db.properties"));
            return properties.getProperty(key);
          }
          public static String formatLogin() throws Exception { return "ann/" + read("db.password"); }
          public static String getPrompt() throws Exception { return read("prompt.password"); }
          private static final String ADMIN_PASSWORD = "Zq7plumTree";
          public static int logIn(String text) { return text.equals(ADMIN_PASSWORD) ? 1 : 0; }
          public static int crash(String text) { return text.equals(ADMIN_PASSWORD) ? text.charAt(99) : 0; }
        }
        """;
    project.compile("classes", Map.of("club/Config.java", configuration));
    project.write(
        "classes/db.properties", "db.password=" + PASSWORD + "\nprompt.password=Enter it\n");

    Cli.Result result =
        project.holdfast(
            "explore --class-path classes --include club --steps 400 --jobs 1 --json out/e.json");

    assertThat(project.testsOnOneLine()).as(result.err()).contains("\"Enter it\"");
    assertAbsent(List.of("src", "out", ".holdfast"), "moss", "plum");
    assertThat(result.out() + result.err())
        .contains("Config#logIn was not written", "crash(\"${secret.CONFIG_ADMIN_PASSWORD}\")");
  }

  private Cli.Result run(List<String> command, String... options) {
    ProcessBuilder builder =
        Cli.command(
            directory, Stream.concat(command.stream(), Stream.of(options)).toArray(String[]::new));
    builder.environment().put("DB_PASSWORD", PASSWORD);
    builder.environment().remove("CI");
    return Cli.run(builder);
  }

  private void assertAbsent(List<String> roots, String... values) throws IOException {
    for (String root : roots) {
      try (Stream<Path> tree = Files.walk(directory.resolve(root))) {
        for (Path file : tree.filter(Files::isRegularFile).toList()) {
          byte[] bytes = Files.readAllBytes(file);
          if (bytes.length > 2 && bytes[0] == 0x1f && bytes[1] == (byte) 0x8b) {
            bytes = new GZIPInputStream(new ByteArrayInputStream(bytes)).readAllBytes();
          }
          assertThat(new String(bytes, ISO_8859_1)).as(file.toString()).doesNotContain(values);
        }
      }
    }
  }
}
