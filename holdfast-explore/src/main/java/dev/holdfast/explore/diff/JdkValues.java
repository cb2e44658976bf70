package dev.holdfast.explore.diff;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.NamedNodeMap;
import org.w3c.dom.Node;

/** Reads JDK objects whose fields are closed to reflection, through methods without effects. */
final class JdkValues {
  /** By name, since Java 8 lacks some of the types. */
  private static final Map<String, List<String>> ACCESSORS_BY_TYPE = new HashMap<>();

  static {
    add("java.math.MathContext", "toString");
    add("java.net.HttpCookie", "getName getValue getDomain getPath getMaxAge getSecure isHttpOnly");
    add("java.net.InetAddress", "getHostAddress");
    add("java.net.InetSocketAddress", "getHostString getPort");
    add("java.net.http.HttpHeaders", "map");
    add("java.net.http.HttpRequest", "method uri headers timeout version bodyPublisher");
    add("java.security.Key", "getAlgorithm getEncoded");
    add("java.security.MessageDigest", "getAlgorithm");
    add("java.text.DecimalFormat", "toPattern toLocalizedPattern getRoundingMode");
    add("java.text.MessageFormat", "toPattern getLocale");
    add("java.text.SimpleDateFormat", "toPattern getTimeZone isLenient");
    add("java.time.format.DateTimeFormatter", "toString getLocale getZone getResolverStyle");
    add("java.util.DoubleSummaryStatistics", "getCount getSum getMin getMax");
    add("java.util.IntSummaryStatistics", "getCount getSum getMin getMax");
    add("java.util.LongSummaryStatistics", "getCount getSum getMin getMax");
    add("java.util.TimeZone", "getID");
    add("javax.xml.namespace.QName", "toString");
  }

  private JdkValues() {}

  private static void add(String typeName, String accessorNames) {
    ACCESSORS_BY_TYPE.put(typeName, Arrays.asList(accessorNames.split(" ")));
  }

  /** The content of {@code value} as maps and lists; null if its type is not known. */
  static @Nullable Object readContent(Object value) {
    if (value instanceof Node) {
      return readNode((Node) value);
    }
    Class<?> type = findKnownType(value.getClass());
    if (type == null) {
      return null;
    }
    Map<String, @Nullable Object> content = new LinkedHashMap<>();
    for (String name : ACCESSORS_BY_TYPE.getOrDefault(type.getName(), Collections.emptyList())) {
      try {
        Method accessor = type.getMethod(name);
        content.put(name, accessor.invoke(value));
      } catch (NoSuchMethodException | IllegalAccessException | InvocationTargetException e) {
        return null;
      }
    }
    return content;
  }

  private static @Nullable Class<?> findKnownType(@Nullable Class<?> type) {
    if (type == null || ACCESSORS_BY_TYPE.containsKey(type.getName())) {
      return type;
    }
    for (Class<?> implemented : type.getInterfaces()) {
      Class<?> known = findKnownType(implemented);
      if (known != null) {
        return known;
      }
    }
    return findKnownType(type.getSuperclass());
  }

  private static Object readNode(Node node) {
    List<Object> content = new ArrayList<>(Collections.singletonList(node.getNodeName()));
    NamedNodeMap attributes = node.getAttributes();
    Map<String, String> values = new TreeMap<>();
    for (int i = 0; attributes != null && i < attributes.getLength(); i++) {
      values.put(attributes.item(i).getNodeName(), attributes.item(i).getNodeValue());
    }
    for (Object part : new Object[] {node.getNamespaceURI(), node.getNodeValue()}) {
      if (part != null) {
        content.add(part);
      }
    }
    if (!values.isEmpty()) {
      content.add(values);
    }
    for (Node child = node.getFirstChild(); child != null; child = child.getNextSibling()) {
      content.add(readNode(child));
    }
    return content;
  }
}
