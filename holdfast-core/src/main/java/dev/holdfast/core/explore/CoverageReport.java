package dev.holdfast.core.explore;

import dev.holdfast.core.BadInput;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Reads which lines the project's own tests cover in full, from JaCoCo's XML report. */
final class CoverageReport {
  private static final String NEXT_MOVE =
      "Name JaCoCo's XML report, such as target/site/jacoco/jacoco.xml.";

  private CoverageReport() {}

  /** By source file, as in {@code com/acme/Cart.java}. */
  static Map<String, BitSet> coveredLines(Path report) {
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    try (InputStream in = Files.newInputStream(report)) {
      XMLStreamReader xml = factory.createXMLStreamReader(in);
      Map<String, BitSet> lines = read(xml);
      if (lines.isEmpty()) {
        throw new BadInput(report + " names no source file.", NEXT_MOVE);
      }
      return lines;
    } catch (IOException
        | XMLStreamException
        | IllegalArgumentException
        | IndexOutOfBoundsException e) {
      throw new BadInput(
          "Cannot read " + report + " as a coverage report (" + e + ").", NEXT_MOVE, e);
    }
  }

  private static Map<String, BitSet> read(XMLStreamReader xml) throws XMLStreamException {
    Map<String, BitSet> byFile = new TreeMap<>();
    String folder = "";
    BitSet lines = new BitSet();
    while (xml.hasNext()) {
      String element = xml.next() == XMLStreamConstants.START_ELEMENT ? xml.getLocalName() : "";
      if (element.equals("package")) {
        folder = attribute(xml, "name").isEmpty() ? "" : attribute(xml, "name") + "/";
      } else if (element.equals("sourcefile")) {
        lines = byFile.computeIfAbsent(folder + attribute(xml, "name"), none -> new BitSet());
      } else if (element.equals("line")
          && (attribute(xml, "mi") + attribute(xml, "mb")).matches("0*")) {
        lines.set(Integer.parseInt(attribute(xml, "nr")));
      }
    }
    return byFile;
  }

  private static String attribute(XMLStreamReader xml, String name) {
    return Objects.requireNonNullElse(xml.getAttributeValue(null, name), "");
  }
}
