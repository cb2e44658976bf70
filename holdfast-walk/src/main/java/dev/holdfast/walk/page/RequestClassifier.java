package dev.holdfast.walk.page;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Decides whether a request changes the server's state, by its method or by what it says. */
final class RequestClassifier {
  private static final Set<String> SAFE_METHODS = Set.of("GET", "HEAD", "OPTIONS");
  private static final Pattern METHOD_OVERRIDE =
      Pattern.compile("(?i)_+(http)?method|x-(http-)?method(-override)?");
  private static final String VERBS = "delete|remove|destroy|erase|purge|wipe|truncate";

  /** These also occur in harmless names, such as drop-down, so they count only on their own. */
  private static final String AMBIGUOUS_VERBS =
      "del|rm|drop|clear|reset|cancel|discard|revoke|unsubscribe|deactivate";

  private static final Pattern DESTRUCTIVE_NAME =
      Pattern.compile(
          "(%1$s)( .*|all|user|item|account)?|\\w+ (%1$s)|(%2$s)( (all|data|db|database|table|cart|order)s?)?"
              .formatted(VERBS, AMBIGUOUS_VERBS));
  private static final Pattern ACTION_PARAMETER =
      Pattern.compile("_?(action|act|op|operation|do|cmd|command|method|mode|task)");
  private static final Pattern DESTRUCTIVE_LABEL =
      Pattern.compile(
          "(?iu)\\W*(yes\\W+)?(permanently )?(%s)\\b(?!.*\\bfilters?\\b)(\\W+\\w+){0,3}\\W*|\\W*\\x{1F5D1}.*"
              .formatted(VERBS));
  private static final Pattern DESTRUCTIVE_QUESTION = Pattern.compile("(?i)\\b(" + VERBS + ")\\b");
  private static final Pattern ASSET =
      Pattern.compile("(?i).*\\.(m?js|css|map|wasm|png|jpe?g|gif|svg|webp|avif|ico|woff2?|ttf)");

  private RequestClassifier() {}

  static boolean hasUnsafeMethod(String method, Map<String, String> headers) {
    return isUnsafeMethod(method)
        || headers.entrySet().stream()
            .anyMatch(header -> isUnsafeOverride(header.getKey(), header.getValue()));
  }

  /**
   * @param target the path and the query
   * @param startPath its segments name the application, not an action
   */
  static boolean isDestructiveTarget(String target, String startPath) {
    String[] pathAndQuery = target.split("\\?", 2);
    String path = pathAndQuery[0];
    boolean hasQuery = pathAndQuery.length > 1;
    if (isAsset(path) || (!hasQuery && path.matches(".*\\.html?"))) {
      return false;
    }
    List<String> startSegments = List.of(startPath.split("/", -1));
    return Stream.of(path.split("/", -1))
            .filter(segment -> !startSegments.contains(segment))
            .anyMatch(segment -> isDestructiveName(segment.replaceFirst("[.;].*", "")))
        || (hasQuery
            && Stream.of(pathAndQuery[1].split("&", -1))
                .anyMatch(RequestClassifier::isDestructiveParameter));
  }

  static boolean isAsset(String path) {
    return ASSET.matcher(path).matches();
  }

  static boolean isDestructiveLabel(String label) {
    return DESTRUCTIVE_LABEL.matcher(label).matches();
  }

  static boolean isDestructiveQuestion(String question) {
    return DESTRUCTIVE_QUESTION.matcher(question).find();
  }

  private static boolean isDestructiveParameter(String parameter) {
    String[] nameAndValue = parameter.split("=", 2);
    String name = nameAndValue[0];
    String value = nameAndValue.length > 1 ? nameAndValue[1] : "";
    return isUnsafeOverride(name, value)
        || (isDestructiveName(name) && !value.matches("false|no"))
        || (ACTION_PARAMETER.matcher(name.toLowerCase(Locale.ROOT)).matches()
            && isDestructiveName(value));
  }

  private static boolean isDestructiveName(String name) {
    String words =
        name.replaceAll("(?<=[a-z])(?=[A-Z])|(%\\p{XDigit}{2}|[-_+:])+", " ")
            .strip()
            .toLowerCase(Locale.ROOT);
    return DESTRUCTIVE_NAME.matcher(words).matches();
  }

  private static boolean isUnsafeOverride(String name, String method) {
    return METHOD_OVERRIDE.matcher(name).matches() && !method.isEmpty() && isUnsafeMethod(method);
  }

  private static boolean isUnsafeMethod(String method) {
    return !SAFE_METHODS.contains(method.toUpperCase(Locale.ROOT));
  }
}
