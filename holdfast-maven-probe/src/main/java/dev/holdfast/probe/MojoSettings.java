package dev.holdfast.probe;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.PluginParameterExpressionEvaluator;
import org.codehaus.plexus.component.configurator.expression.ExpressionEvaluationException;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.jspecify.annotations.Nullable;

/** A plugin's parameters as the plugin would get them. An unset one is empty. */
final class MojoSettings {
  private final Xpp3Dom element;
  private final PluginParameterExpressionEvaluator evaluator;

  MojoSettings(MavenSession session, MojoExecution execution) {
    this(execution.getConfiguration(), new PluginParameterExpressionEvaluator(session, execution));
  }

  private MojoSettings(@Nullable Xpp3Dom element, PluginParameterExpressionEvaluator evaluator) {
    this.element = element == null ? new Xpp3Dom("unset") : element;
    this.evaluator = evaluator;
  }

  MojoSettings child(String name) {
    return new MojoSettings(element.getChild(name), evaluator);
  }

  List<MojoSettings> children() {
    List<MojoSettings> children = new ArrayList<>();
    for (Xpp3Dom child : element.getChildren()) {
      children.add(new MojoSettings(child, evaluator));
    }
    return children;
  }

  /** The first of these parameters that is set. */
  String text(String... names) {
    for (String name : names) {
      String text = child(name).value();
      if (!text.isEmpty()) {
        return text;
      }
    }
    return "";
  }

  boolean isOn(String name) {
    return Boolean.parseBoolean(text(name));
  }

  List<String> list(String name) {
    List<String> values = new ArrayList<>();
    child(name).children().forEach(item -> values.add(item.value()));
    if (values.isEmpty()) {
      for (String item : text(name).split(",")) {
        values.add(item.trim());
      }
    }
    values.removeIf(String::isEmpty);
    return values;
  }

  Map<String, String> map(String name) {
    return child(name).map();
  }

  Map<String, String> map() {
    Map<String, String> values = new LinkedHashMap<>();
    for (MojoSettings item : children()) {
      if (item.element.getChild("name") == null) {
        values.put(item.element.getName(), item.value());
      } else {
        values.put(item.text("name"), item.text("value"));
      }
    }
    return values;
  }

  /** The file that a parameter names. If it is unset, that is the module's folder. */
  File file(String name) {
    File file = new File(text(name));
    return file.isAbsolute() ? file : evaluator.alignToBaseDirectory(file);
  }

  /** The text of the file that a parameter names, in the encoding of properties files. */
  String contentOf(String name) {
    File file = file(name);
    try {
      return file.isFile()
          ? new String(Files.readAllBytes(file.toPath()), StandardCharsets.ISO_8859_1)
          : "";
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Every value at any depth. */
  List<String> leaves() {
    List<String> values = new ArrayList<>();
    values.add(value());
    children().forEach(child -> values.addAll(child.leaves()));
    return values;
  }

  private String value() {
    try {
      Object value = evaluator.evaluate(element.getValue());
      if (value == null) {
        value = evaluator.evaluate(element.getAttribute("default-value"));
      }
      return value == null ? "" : value.toString().trim();
    } catch (ExpressionEvaluationException e) {
      throw new IllegalStateException(e);
    }
  }
}
