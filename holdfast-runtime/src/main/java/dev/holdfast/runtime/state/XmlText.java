package dev.holdfast.runtime.state;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NamedNodeMap;
import org.w3c.dom.Node;

/** Writes a DOM node as text that is the same on every JDK, which a Transformer's is not. */
public final class XmlText {
  private static final int DEEPEST = 200;

  private final StringBuilder out = new StringBuilder();
  private final int room;

  private XmlText(int room) {
    this.room = room;
  }

  /** Attributes are in the order of their names, and namespaces are declared where needed. */
  public static String of(Node node) {
    return new XmlText(Integer.MAX_VALUE).write(node);
  }

  /** An element is rebuilt without what surrounds it. */
  static @Nullable Recipe recipeFor(Object live, int room) {
    if (!(live instanceof Document || live instanceof Element)) {
      return null;
    }
    Element root =
        live instanceof Element ? (Element) live : ((Document) live).getDocumentElement();
    String factory = live instanceof Element ? "element" : "document";
    boolean knowsNamespaces = root == null || root.getLocalName() != null;
    return Recipe.helper(
        "Xml",
        knowsNamespaces ? factory : factory + "WithoutNamespaces",
        String.class,
        new XmlText(room).write((Node) live));
  }

  private String write(Node node) {
    write(node, Collections.singletonMap("xmlns", ""), 0);
    return out.toString();
  }

  private void write(Node node, Map<String, String> declared, int depth) {
    Contents.checkRoom(
        depth > DEEPEST && room < Integer.MAX_VALUE ? Long.MAX_VALUE : out.length() / 8, room);
    switch (node.getNodeType()) {
      case Node.ELEMENT_NODE:
        element(node, new TreeMap<>(declared), depth);
        break;
      case Node.TEXT_NODE:
      case Node.ATTRIBUTE_NODE:
        escape(node.getNodeValue(), "<&>\r");
        break;
      case Node.CDATA_SECTION_NODE:
        out.append("<![CDATA[").append(node.getNodeValue()).append("]]>");
        break;
      case Node.COMMENT_NODE:
        out.append("<!--").append(node.getNodeValue()).append("-->");
        break;
      case Node.PROCESSING_INSTRUCTION_NODE:
        out.append("<?")
            .append(node.getNodeName())
            .append(' ')
            .append(node.getNodeValue())
            .append("?>");
        break;
      default:
        children(node, declared, depth);
    }
  }

  private void element(Node element, Map<String, String> declared, int depth) {
    Map<String, String> attributes = new TreeMap<>();
    declareNamespaceOf(element, declared, attributes);
    NamedNodeMap given = element.hasAttributes() ? element.getAttributes() : null;
    for (int i = 0; given != null && i < given.getLength(); i++) {
      Node attribute = given.item(i);
      attributes.put(attribute.getNodeName(), attribute.getNodeValue());
      if (attribute.getPrefix() != null && !attribute.getPrefix().startsWith("xml")) {
        declareNamespaceOf(attribute, declared, attributes);
      }
    }
    out.append('<').append(element.getNodeName());
    for (Map.Entry<String, String> attribute : attributes.entrySet()) {
      out.append(' ').append(attribute.getKey()).append("='");
      escape(attribute.getValue(), "<&'\t\n\r");
      out.append('\'');
    }
    if (element.hasChildNodes()) {
      out.append('>');
      declared.putAll(attributes);
      children(element, declared, depth);
      out.append("</").append(element.getNodeName()).append('>');
    } else {
      out.append("/>");
    }
  }

  private static void declareNamespaceOf(
      Node node, Map<String, String> declared, Map<String, String> attributes) {
    String name = node.getPrefix() == null ? "xmlns" : "xmlns:" + node.getPrefix();
    String namespace = node.getNamespaceURI() == null ? "" : node.getNamespaceURI();
    if (node.getLocalName() != null && !namespace.equals(declared.get(name))) {
      attributes.put(name, namespace);
    }
  }

  private void children(Node parent, Map<String, String> declared, int depth) {
    for (Node child = parent.getFirstChild(); child != null; child = child.getNextSibling()) {
      write(child, declared, depth + 1);
    }
  }

  private void escape(@Nullable String text, String special) {
    for (int i = 0; text != null && i < text.length(); i++) {
      char c = text.charAt(i);
      if (special.indexOf(c) < 0) {
        out.append(c);
      } else {
        out.append(
            c == '<' ? "&lt;" : c == '>' ? "&gt;" : c == '&' ? "&amp;" : "&#" + (int) c + ';');
      }
    }
  }
}
