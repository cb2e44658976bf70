package dev.holdfast.golden.cases;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads one kind of comment in an input. In the templates, {@code $1} is a group of the match and
 * {@code $line} the number of the comment's line.
 */
public record CommentRule(
    Pattern match,
    @Nullable String out,
    @Nullable String err,
    @Nullable String status,
    @Nullable String stdin) {
  private static final Pattern REFERENCE = Pattern.compile("\\$(line|\\d|\\$)");

  public CommentRule {
    int groups = match.matcher("").groupCount();
    Stream.of(out, err, status, stdin)
        .filter(Objects::nonNull)
        .flatMap(template -> REFERENCE.matcher(template).results())
        .forEach(
            reference -> {
              if (Character.digit(reference.group().charAt(1), 10) > groups) {
                throw new IllegalArgumentException(
                    "The pattern has no group for " + reference.group());
              }
            });
  }

  /** The rules for {@code // expect: text} and its kin, after any comment marker. */
  public static List<CommentRule> standard(String marker) {
    Function<String, Pattern> after =
        words -> Pattern.compile(Pattern.quote(marker) + "\\s*" + words + ": ?(.*)");
    return List.of(
        new CommentRule(after.apply("expect"), "$1", null, null, null),
        new CommentRule(after.apply("expect error"), null, "$1", null, null),
        new CommentRule(after.apply("expect status"), null, null, "$1", null),
        new CommentRule(after.apply("stdin"), null, null, null, "$1"));
  }

  /** Adds what the line says to the texts, and returns whether it is this kind of comment. */
  boolean read(String line, int number, Map<Role, StringBuilder> texts) {
    Matcher comment = match.matcher(line);
    if (!comment.find()) {
      return false;
    }
    BiConsumer<Role, @Nullable String> add =
        (role, template) -> {
          if (template != null) {
            texts.merge(
                role,
                new StringBuilder(fill(template, comment, number) + "\n"),
                role == Role.STATUS ? (first, last) -> last : StringBuilder::append);
          }
        };
    add.accept(Role.OUT, out);
    add.accept(Role.ERR, err);
    add.accept(Role.STATUS, status);
    add.accept(Role.STDIN, stdin);
    return true;
  }

  private static String fill(String template, MatchResult comment, int line) {
    return REFERENCE
        .matcher(template)
        .replaceAll(
            reference ->
                Matcher.quoteReplacement(
                    switch (reference.group(1)) {
                      case "line" -> String.valueOf(line);
                      case "$" -> "$";
                      default ->
                          Objects.toString(comment.group(Integer.parseInt(reference.group(1))), "");
                    }));
  }
}
