package dev.holdfast.golden.command;

import dev.holdfast.core.BadInput;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A piece of a shell command.
 *
 * @param source the piece as the shell should see it, with {@code {}} replaced by a variable
 * @param value a word without its quotes, with {@link #INPUT} for {@code {}}
 */
record Token(Kind kind, String source, String value) {
  enum Kind {
    /** A word that the shell would pass on as it is. */
    LITERAL,
    /** A word with a variable, a wildcard or the like. */
    EXPANDING,
    OPERATOR,
    SPACE
  }

  /** No file name or command can hold this character. */
  static final String INPUT = "\0";

  static final String INPUT_VARIABLE = "HOLDFAST_INPUT";

  /** One word, whether or not it stands between double quotes. */
  private static final String INPUT_REFERENCE =
      "${" + INPUT_VARIABLE + "+\"$" + INPUT_VARIABLE + "\"}";

  private static final Pattern SEPARATOR =
      Pattern.compile("([ \t]+)|\\d?(?:>>|[<>]&?)|&&|\\|\\||[;&|()\n`]");
  private static final Pattern WORD_PART =
      Pattern.compile("(?s)'[^']*'|\"(?:[^\"\\\\]++|\\\\.)*+\"|\\\\.|[^ \t\n'\"\\\\;&|()<>`]+");
  private static final Pattern SPECIAL = Pattern.compile("[$*?\\[{!]|^[~#]");

  static List<Token> split(String command) {
    List<Token> tokens = new ArrayList<>();
    Matcher separator = SEPARATOR.matcher(command);
    Matcher part = WORD_PART.matcher(command);
    int at = 0;
    while (at < command.length()) {
      if (separator.region(at, command.length()).lookingAt()) {
        tokens.add(
            new Token(
                separator.group(1) != null ? Kind.SPACE : Kind.OPERATOR,
                separator.group(),
                separator.group()));
        at = separator.end();
        continue;
      }
      Token word = null;
      while (part.region(at, command.length()).lookingAt()) {
        word = word == null ? wordPart(part.group()) : word.followedBy(wordPart(part.group()));
        at = part.end();
      }
      if (word == null) {
        throw new BadInput(
            "This command has an unclosed quote: " + command,
            "Close it, or put a backslash before it.");
      }
      tokens.add(word);
    }
    return tokens;
  }

  /** A word that means exactly this value. */
  static Token literal(String value) {
    return new Token(
        Kind.LITERAL,
        "'" + value.replace("'", "'\\''").replace(INPUT, "'" + INPUT_REFERENCE + "'") + "'",
        value);
  }

  private static Token wordPart(String text) {
    if (text.startsWith("\\")) {
      return literal(text.equals("\\\n") ? "" : text.substring(1)).withSource(text);
    }
    String marked = text.replace("{}", INPUT);
    if (text.startsWith("'")) {
      return literal(marked.substring(1, marked.length() - 1));
    }
    String source = marked.replace(INPUT, INPUT_REFERENCE);
    if (text.startsWith("\"")) {
      String inside = marked.substring(1, marked.length() - 1);
      boolean expands = inside.contains("$") || inside.contains("`");
      return new Token(
          expands ? Kind.EXPANDING : Kind.LITERAL,
          source,
          inside.replaceAll("\\\\([\"\\\\])", "$1"));
    }
    return new Token(
        SPECIAL.matcher(marked).find() ? Kind.EXPANDING : Kind.LITERAL, source, marked);
  }

  Token withSource(String replacement) {
    return new Token(kind, replacement, value);
  }

  private Token followedBy(Token next) {
    return new Token(
        kind == Kind.LITERAL ? next.kind : kind, source + next.source, value + next.value);
  }
}
