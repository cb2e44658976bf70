package dev.holdfast.check.delegate;

import dev.holdfast.core.project.BuildModule;
import dev.holdfast.core.project.FileSet;
import dev.holdfast.suite.report.Result;
import dev.holdfast.suite.report.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;

/** Reads the JUnit XML reports that a build tool writes after this object was created. */
public final class XmlTestReports {
  private static final int MAX_DETAIL_LINES = 12;
  private static final String FRAMEWORK_FRAME =
      "\\s+at (\\S+/)?(org\\.(junit|testng|gradle|apache\\.maven)|java|jdk|sun|worker)\\..*";

  private final List<FileSet> locations = new ArrayList<>();
  private final Map<Path, FileTime> earlierReports;

  public XmlTestReports(List<BuildModule> modules) throws IOException {
    for (BuildModule module : modules) {
      // Test runners other than Surefire have directories of their own.
      locations.add(FileSet.of(module.buildFolder(), "*-reports/TEST-*.xml"));
      module
          .unsupported()
          .reportDirectories()
          .forEach(directory -> locations.add(FileSet.of(directory, "TEST-*.xml")));
    }
    earlierReports = listReports();
  }

  private Map<Path, FileTime> listReports() throws IOException {
    Map<Path, FileTime> reports = new TreeMap<>();
    for (FileSet location : locations) {
      for (Path file : location.files()) {
        reports.put(file, Files.getLastModifiedTime(file));
      }
    }
    return reports;
  }

  /** Each report that cannot be parsed is added to {@code unreadable}. */
  public List<Result> readResults(List<Path> unreadable) throws IOException {
    List<Result> results = new ArrayList<>();
    for (Map.Entry<Path, FileTime> report : listReports().entrySet()) {
      if (!report.getValue().equals(earlierReports.get(report.getKey()))) {
        try {
          results.addAll(parseReport(report.getKey()));
        } catch (SAXException e) {
          unreadable.add(report.getKey());
        }
      }
    }
    return results;
  }

  private static List<Result> parseReport(Path file) throws IOException, SAXException {
    try {
      DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
      factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
      NodeList testCases =
          factory.newDocumentBuilder().parse(file.toFile()).getElementsByTagName("testcase");
      List<Result> results = new ArrayList<>();
      for (int index = 0; index < testCases.getLength(); index++) {
        results.add(toResult((Element) testCases.item(index)));
      }
      return results;
    } catch (ParserConfigurationException e) {
      throw new IllegalStateException(e);
    }
  }

  private static Result toResult(Element testCase) {
    String name = testCase.getAttribute("name").replaceFirst("\\(\\)$", "");
    String seconds = testCase.getAttribute("time").replace(",", "");
    Result passed =
        Result.of(
                List.of(testCase.getAttribute("classname")),
                name.isEmpty() ? "(class)" : name,
                Verdict.PASS)
            .withTime(
                Duration.ofMillis(
                    seconds.matches("\\d+(\\.\\d+)?")
                        ? Math.round(Double.parseDouble(seconds) * 1000)
                        : 0));
    for (Node child = testCase.getFirstChild(); child != null; child = child.getNextSibling()) {
      if (child.getNodeName().matches("failure|error")) {
        return passed
            .withVerdict(Verdict.FAIL)
            .withMessage(getMessage((Element) child))
            .withDetail(getDetail(child));
      } else if (child.getNodeName().equals("skipped")) {
        return passed.withVerdict(Verdict.SKIP).withMessage(getMessage((Element) child));
      }
    }
    return passed;
  }

  private static String getMessage(Element outcome) {
    return (outcome.getAttribute("message") + "\n" + outcome.getTextContent())
        .strip()
        .lines()
        .findFirst()
        .orElse("");
  }

  private static String getDetail(Node outcome) {
    return outcome
        .getTextContent()
        .strip()
        .lines()
        .filter(line -> !line.matches(FRAMEWORK_FRAME))
        .limit(MAX_DETAIL_LINES)
        .map(String::strip)
        .collect(Collectors.joining("\n"));
  }
}
