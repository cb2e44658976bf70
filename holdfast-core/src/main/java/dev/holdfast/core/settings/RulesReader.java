package dev.holdfast.core.settings;

import com.fasterxml.jackson.core.JsonPointer;
import dev.holdfast.agent.rules.MethodSettings;
import dev.holdfast.agent.rules.Rules;
import dev.holdfast.core.BadInput;
import dev.holdfast.core.settings.RecordSettings.Pinning;
import dev.holdfast.core.settings.RecordSettings.Secrets;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Turns the settings and a command's patterns into the rules that agents and workers follow. */
final class RulesReader {
  private static final String PATTERN_FORMS =
      "Write it like com.acme, com.acme.Cart, com.acme.Cart#add or com.acme.*Service.";

  private final Settings settings;
  private final Rules.Builder rules = Rules.builder();

  RulesReader(Settings settings) {
    this.settings = settings;
  }

  Rules read(List<String> includes, List<String> excludes) {
    RecordSettings file = settings.record();
    if (includes.isEmpty()) {
      patterns("/include/", file.include(), rules::include);
    }
    patterns("/exclude/", file.exclude(), rules::exclude);
    patterns("/stub/", file.stub(), rules::stub);
    patterns("/never-stub/", file.neverStub(), rules::neverStub);
    patterns("/allow-native/", file.allowNative(), rules::allowNativeCode);
    rules.forAll(pinning("", file.forAllMethods()));
    file.method().forEach(this::method);
    Optional.ofNullable(file.logs()).ifPresent(rules::assertLogs);
    Optional.ofNullable(file.secrets()).ifPresent(this::secrets);
    try {
      includes.forEach(rules::include);
      excludes.forEach(rules::exclude);
    } catch (IllegalArgumentException e) {
      throw new BadInput(e.getMessage() + ".", PATTERN_FORMS, e);
    }
    return rules.build();
  }

  private void patterns(String pointer, List<String> patterns, Consumer<String> add) {
    for (int i = 0; i < patterns.size(); i++) {
      pattern(pointer + (patterns.size() == 1 ? "" : i), patterns.get(i), add);
    }
  }

  private void pattern(String pointer, String pattern, Consumer<String> add) {
    try {
      add.accept(pattern);
    } catch (IllegalArgumentException e) {
      throw settings.reject(pointer.replaceFirst("/$", ""), e.getMessage() + ".", PATTERN_FORMS);
    }
  }

  private void method(String pattern, Pinning table) {
    String pointer = JsonPointer.compile("/method").appendProperty(pattern).toString();
    MethodSettings pinning = pinning(pointer, table);
    pattern(pointer, pattern, checked -> rules.forMethods(checked, pinning));
  }

  private MethodSettings pinning(String pointer, Pinning table) {
    if (table.maxTests() != null && table.maxTests() < 0) {
      throw settings.reject(pointer + "/max-tests", "max-tests is negative.", "Give it 0 or more.");
    }
    if (table.tolerance() != null
        && !(table.tolerance() >= 0 && Double.isFinite(table.tolerance()))) {
      throw settings.reject(
          pointer + "/tolerance", "this is no tolerance.", "Give it 0 or more, such as 0.001.");
    }
    MethodSettings pinning = new MethodSettings();
    Optional.ofNullable(table.nesting()).ifPresent(pinning::nesting);
    Optional.ofNullable(table.exceptions()).map(List::copyOf).ifPresent(pinning::exceptions);
    Optional.ofNullable(table.maxTests()).ifPresent(pinning::maxTests);
    Optional.ofNullable(table.tolerance()).ifPresent(pinning::tolerance);
    Optional.ofNullable(table.ignoreFields()).map(List::copyOf).ifPresent(pinning::ignoreFields);
    Optional.ofNullable(table.comparison()).ifPresent(pinning::comparison);
    return pinning;
  }

  private void secrets(Secrets secrets) {
    Optional.ofNullable(secrets.mask()).ifPresent(rules::maskSecrets);
    secrets.names().forEach(rules::secretName);
    secrets.notSecret().forEach(rules::notSecret);
    for (String shape : secrets.shapes()) {
      try {
        rules.secretShape(Pattern.compile(shape).pattern());
      } catch (PatternSyntaxException e) {
        throw settings.reject(
            "/secrets/shapes",
            shape + " is not a regular expression (" + e.getDescription() + ").",
            "Write it in single quotes, so that backslashes stay as they are.");
      }
    }
  }
}
