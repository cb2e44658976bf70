package dev.holdfast.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import dev.holdfast.cli.Manual.Block;
import dev.holdfast.core.Version;
import dev.holdfast.core.settings.SecretMasker;
import dev.holdfast.core.settings.Settings;
import dev.holdfast.golden.cases.CommentRule;
import dev.holdfast.golden.cases.Expectation;
import dev.holdfast.golden.cases.Role;
import dev.holdfast.suite.report.JsonReporter;
import dev.holdfast.suite.report.Report;
import dev.holdfast.suite.report.Result;
import dev.holdfast.suite.report.Verdict;
import dev.holdfast.walk.WalkSettings;
import dev.holdfast.walk.browser.Chromium;
import dev.holdfast.walk.browser.Hosts;
import dev.holdfast.walk.browser.WriteConsent;
import dev.holdfast.walk.model.Fault;
import dev.holdfast.walk.model.Kind;
import dev.holdfast.walk.model.Step;
import dev.holdfast.walk.page.Driver;
import dev.holdfast.walk.page.Pace;
import dev.holdfast.walk.page.Replies;
import dev.holdfast.walk.page.Site;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

/** Tries the examples in the manual. A block of an unknown kind fails. */
class ManualIT {
  /** By page, how the blocks begin that are not run: samples of output, and a script for Gradle. */
  private static final Map<String, List<String>> ONLY_SHOWN =
      Map.of(
          "builds.md", List.of("The tests of till need", "allprojects {"),
          "check.md", List.of("Changed: "),
          "diff.md", List.of("shop.Cart#getTotal"),
          "explore.md", List.of("StringIndexOutOfBoundsException"),
          "walk.md", List.of("Unhandled rejection"));

  private static final Set<String> PROGRAMS =
      Set.of("holdfast", "mvn", "gradle", "ln", "tar", "source", "for");

  /** A command at the start of a line, in a loop, in a substitution or after "or:" or "Again:". */
  private static final Pattern COMMAND =
      Pattern.compile("(?m)(?:^|[ (])holdfast ((?:'[^']*'|\"[^\"]*\"|[^\n#;|&)'\"])*)");

  private static final Pattern WORD = Pattern.compile("'[^']*'|\"[^\"]*\"|\\S+");

  private static final CommandLine HOLDFAST = Holdfast.withAllCommands();

  @TempDir Path folder;

  static Stream<Block> allButJava() throws IOException {
    return Manual.blocks().stream().filter(block -> !block.language().equals("java"));
  }

  @Test
  void javaCompilesAndPasses() throws IOException {
    List<Block> blocks =
        Manual.blocks().stream().filter(block -> block.language().equals("java")).toList();
    assertThat(blocks).isNotEmpty();
    ManualJava.run(blocks, new Workspace(folder));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource
  void allButJava(Block block) throws IOException {
    String text = block.text();
    byte[] bytes = text.getBytes(UTF_8);
    switch (text.startsWith("holdfast-state") ? "state" : block.language()) {
      case "state" -> Parser.STATE.read(bytes, folder);
      case "toml" -> {
        Files.createFile(folder.resolve("walk.js"));
        Parser.SETTINGS.read(bytes, folder);
      }
      case "sh" -> checkShell(text);
      case "c" -> checkComments(bytes);
      case "json" -> checkReport(text);
      case "js" -> checkWalkScript(text);
      case "xml" ->
          assertThat(text)
              .contains(
                  "<artifactId>holdfast-maven-plugin<", "<version>" + Version.OF_HOLDFAST + "<");
      default -> {
        assertThat(ONLY_SHOWN.getOrDefault(block.page(), List.of()))
            .as("Name the language of %s, or add it to ONLY_SHOWN", block)
            .anyMatch(text::startsWith);
        parseCommands(text);
      }
    }
  }

  private static void checkShell(String text) {
    Cli.Result syntax = Cli.run(new ProcessBuilder("bash", "-n", "-c", text));
    assertThat(syntax.status()).as(syntax.err()).isZero();
    String joined = text.replace("\\\n", " ");
    for (String line : joined.lines().filter(line -> !line.matches("#.*|\\s*")).toList()) {
      String program = line.strip().replaceFirst("^(\\w+=\\S* +)*", "").split(" ", 2)[0];
      if (!PROGRAMS.contains(program)) {
        assertThat(Cli.ROOT.resolve(program)).isRegularFile().isExecutable();
      }
    }
    Pattern.compile("holdfast-(\\d[\\d.]*\\d)")
        .matcher(text)
        .results()
        .forEach(named -> assertThat(named.group(1)).isEqualTo(Version.OF_HOLDFAST));
    parseCommands(
        joined
            .replace("$i", "1")
            .replaceAll("holdfast:(\\w+) -Dholdfast.args=\"(.*?)\"", "holdfast $1 $2"));
  }

  private static void parseCommands(String text) {
    COMMAND
        .matcher(text)
        .results()
        .map(
            command ->
                WORD.matcher(command.group(1))
                    .results()
                    .map(word -> word.group().replaceAll("^['\"]|['\"]$", ""))
                    .toArray(String[]::new))
        .forEach(words -> assertThat(HOLDFAST.parseArgs(words).hasSubcommand()).isTrue());
  }

  private void checkComments(byte[] input) throws IOException {
    Expectation read = Parser.expectation(input, CommentRule.standard("//"), folder);
    assertThat(List.of(Role.STDIN, Role.OUT, Role.ERR, Role.STATUS))
        .allSatisfy(role -> assertThat(read.content(role)).isNotEmpty());
  }

  private static void checkReport(String shown) throws IOException {
    StringBuilder written = new StringBuilder();
    Report report = new Report("golden", List.of(new JsonReporter(written)));
    report.add(
        Result.of(List.of("g"), "a", Verdict.FAIL)
            .withMessage("...")
            .withDetail("...")
            .withTime(Duration.ofMillis(3)));
    report.finish();
    ObjectMapper json = new ObjectMapper();
    assertThat(json.readTree(shown)).isEqualTo(json.readTree(written.toString()));
  }

  /** The page offers the script's action only after its login, and the action breaks its rule. */
  private void checkWalkScript(String script) throws IOException {
    assumeTrue(Chromium.find(null).isPresent(), "There is no Chromium or Chrome on the PATH.");
    Files.writeString(folder.resolve("walk.js"), script);
    Files.writeString(folder.resolve(Settings.FILE_NAME), "walk.script = 'walk.js'");
    byte[] page = Files.readAllBytes(Path.of("src/test/resources/walk/login.html"));
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          exchange.sendResponseHeaders(200, page.length);
          exchange.getResponseBody().write(page);
          exchange.close();
        });
    server.start();
    Settings settings = Settings.find(folder);
    Hosts hosts = new Hosts(List.of());
    Site site =
        new Site(
            hosts.admit("127.0.0.1:" + server.getAddress().getPort() + "/"),
            hosts,
            WriteConsent.denyAll(),
            WalkSettings.from(settings),
            folder,
            Instant.EPOCH,
            Replies.live(),
            SecretMasker.of(settings)::mask,
            false);
    try (Driver driver = new Driver(site)) {
      assertThat(driver.restart(1, Pace.FAITHFUL, false).faults()).isEmpty();
      Step action = Step.of(Kind.CUSTOM, null, "receive a message");
      assertThat(driver.perform(action, false).orElseThrow().faults())
          .extracting(Fault::type)
          .containsExactly(Fault.Type.INVARIANT);
    } finally {
      server.stop(0);
    }
  }
}
