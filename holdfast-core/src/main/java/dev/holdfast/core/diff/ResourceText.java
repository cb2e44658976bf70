package dev.holdfast.core.diff;

import dev.holdfast.core.program.ClassFiles;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Properties;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Pattern;

/** Reduces a resource to the lines that carry meaning in its format. */
final class ResourceText {
  private static final Pattern XML_COMMENT = Pattern.compile("(?s)<!--.*?-->");

  /** The other attributes of a manifest describe the build. */
  private static final Pattern LAUNCH_ATTRIBUTE =
      Pattern.compile(
          "(?i)(Main|Start|Premain|Agent|Launcher-Agent)-Class|Add-(Opens|Exports)|Enable-Native-Access");

  private ResourceText() {}

  static List<String> normalize(String name, byte[] content) throws IOException {
    if (name.equals(JarFile.MANIFEST_NAME)) {
      return new Manifest(new ByteArrayInputStream(content))
          .getMainAttributes().entrySet().stream()
              .filter(
                  attribute -> LAUNCH_ATTRIBUTE.matcher(attribute.getKey().toString()).matches())
              .map(attribute -> attribute.getKey() + ": " + attribute.getValue())
              .sorted()
              .toList();
    }
    String text = new String(content, StandardCharsets.UTF_8);
    boolean isUtf8 = text.indexOf(0xfffd) < 0;
    if (name.endsWith(".properties")) {
      return parseProperties(isUtf8 ? text : new String(content, StandardCharsets.ISO_8859_1));
    } else if (!isUtf8 || text.indexOf(0) >= 0) {
      return List.of(
          "%,d bytes with checksum %08x".formatted(content.length, ClassFiles.checksum(content)));
    } else if (name.startsWith("META-INF/services/")) {
      return stripLines(text.replaceAll("#.*", ""));
    } else if (name.endsWith(".xml") || name.endsWith(".json")) {
      return stripLines(name.endsWith(".xml") ? XML_COMMENT.matcher(text).replaceAll("") : text);
    }
    boolean isYaml = name.endsWith(".yml") || name.endsWith(".yaml");
    return text.lines().filter(line -> !isYaml || !line.startsWith("#")).toList();
  }

  private static List<String> stripLines(String text) {
    return text.lines().map(String::strip).filter(line -> !line.isEmpty()).toList();
  }

  private static List<String> parseProperties(String text) throws IOException {
    Properties properties = new Properties();
    try {
      properties.load(new StringReader(text));
    } catch (IllegalArgumentException malformedEscape) {
      return text.lines().toList();
    }
    return properties.stringPropertyNames().stream()
        .sorted()
        .map(key -> key + '=' + properties.getProperty(key))
        .toList();
  }
}
