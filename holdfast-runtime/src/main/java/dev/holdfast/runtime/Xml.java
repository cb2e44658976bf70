package dev.holdfast.runtime;

import dev.holdfast.runtime.state.XmlText;
import java.io.IOException;
import java.io.StringReader;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/**
 * Turns text into DOM nodes and back.
 *
 * <pre>{@code
 * Element order = Xml.element("<order/>");
 * Orders.addLine(order, "tea");
 * assertEquals("<order><line sku='tea'/></order>", Xml.text(order));
 * }</pre>
 */
public final class Xml {
  private Xml() {}

  /** An empty text gives an empty document. */
  public static Document document(String text) {
    return parse(text, true);
  }

  /** The root of a document of its own. */
  public static Element element(String text) {
    return document(text).getDocumentElement();
  }

  /** As a parser that is not aware of namespaces reads it, which is the JDK's default. */
  public static Document documentWithoutNamespaces(String text) {
    return parse(text, false);
  }

  public static Element elementWithoutNamespaces(String text) {
    return documentWithoutNamespaces(text).getDocumentElement();
  }

  /** The node and all that it holds, with attributes in the order of their names. */
  public static String text(Node node) {
    return XmlText.of(node);
  }

  private static Document parse(String text, boolean knowsNamespaces) {
    try {
      DocumentBuilderFactory factory = DocumentBuilderFactory.newInstance();
      factory.setNamespaceAware(knowsNamespaces);
      // A DOCTYPE could make the parser read files.
      factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
      DocumentBuilder builder = factory.newDocumentBuilder();
      builder.setErrorHandler(new DefaultHandler());
      return text.isEmpty()
          ? builder.newDocument()
          : builder.parse(new InputSource(new StringReader(text)));
    } catch (ParserConfigurationException | SAXException | IOException e) {
      throw new IllegalArgumentException("Cannot read the XML: " + e.getMessage(), e);
    }
  }
}
