package dev.holdfast.core.findings;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.holdfast.core.BadInput;
import dev.holdfast.core.settings.SecretMasker;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Keeps secrets out of replay files. The value of a secret environment variable is stored as {@code
 * ${secret.NAME}}, so that a replay uses the real one. Any other in a command or URL is masked.
 */
final class SecretReferences {
  private static final Pattern REFERENCE = Pattern.compile("\\$\\{secret\\.(\\w+)}");

  private final SecretMasker masker;
  private final Map<String, String> environment;
  private boolean hasReferences;

  SecretReferences(SecretMasker masker, Map<String, String> environment) {
    this.masker = masker;
    this.environment = environment;
  }

  /** Edits {@code body} in place, and returns whether it now has references. */
  boolean removeSecrets(ObjectNode body) {
    for (Map.Entry<String, JsonNode> field : body.properties()) {
      boolean isUserInput = field.getKey().equals("command") || field.getKey().equals("url");
      field.setValue(
          mapTexts(
              field.getValue(), "", (option, text) -> removeSecrets(option, text, isUserInput)));
    }
    return hasReferences;
  }

  static JsonNode resolve(JsonNode body, Path file, Map<String, String> environment) {
    return mapTexts(
        body,
        "",
        (option, text) ->
            REFERENCE
                .matcher(text)
                .replaceAll(
                    reference -> {
                      String value = environment.get(reference.group(1));
                      if (value == null) {
                        throw new BadInput(
                            file + " needs the environment variable " + reference.group(1) + ".",
                            "Set it to the secret that it had when the file was written.");
                      }
                      return Matcher.quoteReplacement(value);
                    }));
  }

  private String removeSecrets(String option, String text, boolean isUserInput) {
    // A worker may have replaced a hard-coded secret already.
    hasReferences |= !isUserInput && REFERENCE.matcher(text).find();
    String masked = isUserInput ? masker.mask(option, text) : masker.maskKnown(text);
    if (masked.equals(text)) {
      return text;
    }
    StringBuilder stored = new StringBuilder();
    int copiedEnd = 0;
    for (SecretMasker.Span span : masker.findSecrets(option, text)) {
      Optional<String> variable = findVariable(text.substring(span.start(), span.end()));
      if (span.isKnown() && variable.isPresent()) {
        stored.append(masked, copiedEnd, span.start()).append("${secret." + variable.get() + "}");
        copiedEnd = span.end();
        hasReferences = true;
      }
    }
    return stored.append(masked, copiedEnd, masked.length()).toString();
  }

  private Optional<String> findVariable(String value) {
    return environment.keySet().stream()
        .filter(name -> value.equals(environment.get(name)) && name.matches("\\w+"))
        .sorted()
        .findFirst();
  }

  /** The mapper also gets the option that precedes a text in its array, or else "". */
  private static JsonNode mapTexts(
      JsonNode node, String option, BiFunction<String, String, String> mapper) {
    if (node instanceof ArrayNode array) {
      String previous = "";
      for (int i = 0; i < array.size(); i++) {
        String element = array.get(i).asText();
        array.set(i, mapTexts(array.get(i), previous, mapper));
        previous = element.startsWith("-") && !element.contains("=") ? element : "";
      }
    } else if (node instanceof ObjectNode object) {
      object.properties().forEach(field -> field.setValue(mapTexts(field.getValue(), "", mapper)));
    }
    return node.isTextual() ? TextNode.valueOf(mapper.apply(option, node.textValue())) : node;
  }
}
