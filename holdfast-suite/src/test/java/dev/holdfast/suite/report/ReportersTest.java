package dev.holdfast.suite.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Element;
import org.xml.sax.InputSource;

class ReportersTest {
  private static final String HOSTILE = "<a & \"b\"> ]]> \\ # TODO\nok 9\033[2J\0\uD800 é";

  private static String print(Function<Appendable, Reporter> format) {
    StringBuilder out = new StringBuilder();
    Report report = new Report("run", List.of(format.apply(out)));
    for (Verdict verdict : Verdict.values()) {
      report.add(
          Result.of(List.of("g"), HOSTILE, verdict)
              .withMessage("why")
              .withDetail("@@ -1 +1 @@\n-old\n+" + HOSTILE));
    }
    report.problem("bad count");
    report.finish();
    return out.toString();
  }

  @Test
  void jsonKeepsEveryCharacter() throws IOException {
    JsonNode json = new ObjectMapper().readTree(print(JsonReporter::new));
    assertThat(json.at("/results/0/name").asText()).isEqualTo(HOSTILE);
    assertThat(json.at("/summary/xpass").asInt()).isOne();
    assertThat(json.at("/succeeded").asBoolean()).isFalse();
  }

  @Test
  void xmlIsWellFormedAndCountsAnUnexpectedPassAsAFailure() throws Exception {
    Element suite =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(new InputSource(new StringReader(print(JUnitXmlReporter::new))))
            .getDocumentElement();
    assertThat(Stream.of("tests", "failures", "errors", "skipped").map(suite::getAttribute))
        .containsExactly("6", "2", "1", "2");
    assertThat(suite.getElementsByTagName("failure").item(0).getTextContent())
        .contains("<a & \"b\"> ]]>");
  }

  @Test
  void tapHasOneLineAPointWhateverTheName() {
    List<String> lines =
        print(TapReporter::new).lines().filter(line -> !line.startsWith("  ")).toList();
    assertThat(lines)
        .hasSize(8)
        .startsWith("TAP version 13")
        .endsWith("not ok 6 - bad count", "1..6");
    assertThat(lines.get(1)).startsWith("ok 1").contains("\\# TODO");
    assertThat(lines.get(3)).startsWith("not ok 3").endsWith(" # TODO why");
  }

  @Test
  void theConsoleColoursDiffsAndDisarmsControlCharacters() {
    assertThat(print(out -> new ConsoleReporter(out, true, false)))
        .contains("\033[31m-old")
        .doesNotContain("\033[2J", "SKIP");
  }

  @Test
  void anInconclusiveRunIsNoPassInAnyFormat() throws IOException {
    StringBuilder console = new StringBuilder();
    StringBuilder json = new StringBuilder();
    StringBuilder xml = new StringBuilder();
    StringBuilder tap = new StringBuilder();
    Report report =
        new Report(
            "run",
            List.of(
                new ConsoleReporter(console, false, false),
                new JsonReporter(json),
                new JUnitXmlReporter(xml),
                new TapReporter(tap)));
    report.add(Result.of(List.of(), "a", Verdict.PASS));
    report.inconclusive("b did not run");

    Summary summary = report.finish();

    assertThat(summary.succeeded()).isFalse();
    assertThat(summary.failed()).isFalse();
    assertThat(console)
        .hasToString("INCONCLUSIVE b did not run\n1 passed, 0 failed; inconclusive\n");
    JsonNode document = new ObjectMapper().readTree(json.toString());
    assertThat(document.at("/succeeded").asBoolean()).isFalse();
    assertThat(document.at("/inconclusive/0").asText()).isEqualTo("b did not run");
    assertThat(xml).contains("errors=\"1\"", "<error message=\"inconclusive: b did not run\">");
    assertThat(tap).endsWith("not ok 2 - inconclusive: b did not run\n1..2\n");
  }

  @Test
  void listsMatchIdsGroupsAndGlobs() {
    CaseLists lists = new CaseLists(List.of("slow/", "gone"), List.of("**/*.old", "slow/a"));
    assertThat(
            Stream.of("slow/a", "slower", "x.old", "a/b/x.old")
                .map(id -> lists.judge(Result.of(List.of(), id, Verdict.PASS)).verdict()))
        .containsExactly(Verdict.SKIP, Verdict.PASS, Verdict.XPASS, Verdict.XPASS);
    assertThat(lists.unused(List.of("slow/a", "x.old"))).containsExactly("gone");
  }
}
