package dev.holdfast.runtime.content;

import dev.holdfast.runtime.content.ContentPattern.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses the text of a {@link ContentPattern}. */
public final class PatternParser {
  private static final Pattern BARE_TOKEN = Pattern.compile("[^\\s,:=()\\[\\]{}']*");
  private static final Pattern OMITTED_COUNT = Pattern.compile("(\\d{1,9}) more");

  private final String text;
  private int offset;

  private PatternParser(String text) {
    this.text = text;
  }

  /**
   * Parses a whole pattern.
   *
   * @throws IllegalArgumentException if {@code text} is malformed
   */
  public static ContentPattern parse(String text) {
    PatternParser parser = new PatternParser(text);
    ContentPattern pattern = parser.parseValue();
    parser.skipWhitespace();
    if (parser.offset < text.length()) {
      throw parser.createError("the end of the pattern");
    }
    return pattern;
  }

  private ContentPattern parseValue() {
    if (accept('[')) {
      return parseElements(Kind.LIST, ']');
    } else if (accept('{')) {
      return parseElements(Kind.SET, '}');
    } else if (accept('\'')) {
      return parseQuotedLeaf();
    }
    String token = readBareToken();
    if (accept('(')) {
      return parseProperties(token);
    } else if (token.isEmpty()) {
      throw createError("a value");
    }
    return token.equals("*") ? ContentPattern.WILDCARD : ContentPattern.ofLeaf(token);
  }

  private ContentPattern parseQuotedLeaf() {
    int start = offset - 1;
    while (offset < text.length() && text.charAt(offset) != '\'') {
      offset = Math.min(text.length(), offset + (text.charAt(offset) == '\\' ? 2 : 1));
    }
    expect('\'');
    return ContentPattern.ofLeaf(text.substring(start, offset));
  }

  private ContentPattern parseElements(Kind kind, char closer) {
    List<ContentPattern> elements = new ArrayList<>();
    while (!accept(closer)) {
      if (!elements.isEmpty()) {
        expect(',');
      }
      skipWhitespace();
      Matcher omitted = OMITTED_COUNT.matcher(text).region(offset, text.length());
      if (omitted.lookingAt()) {
        offset = omitted.end();
        expect(closer);
        return ContentPattern.ofElements(kind, elements, Integer.parseInt(omitted.group(1)));
      }
      ContentPattern element = parseValue();
      elements.add(
          accept(':')
              ? ContentPattern.ofElements(Kind.ENTRY, Arrays.asList(element, parseValue()), 0)
              : element);
    }
    return ContentPattern.ofElements(kind, elements, 0);
  }

  private ContentPattern parseProperties(String simpleClassName) {
    Map<String, ContentPattern> properties = new LinkedHashMap<>();
    while (!accept(')')) {
      if (!properties.isEmpty()) {
        expect(',');
      }
      String name = readBareToken();
      if (name.isEmpty()) {
        throw createError("the name of a property");
      }
      expect('=');
      properties.put(name, parseValue());
    }
    return ContentPattern.ofObject(simpleClassName, properties);
  }

  private String readBareToken() {
    skipWhitespace();
    Matcher token = BARE_TOKEN.matcher(text).region(offset, text.length());
    offset = token.lookingAt() ? token.end() : offset;
    return token.group();
  }

  private boolean accept(char expected) {
    skipWhitespace();
    boolean isNext = offset < text.length() && text.charAt(offset) == expected;
    offset += isNext ? 1 : 0;
    return isNext;
  }

  private void expect(char expected) {
    if (!accept(expected)) {
      throw createError(String.valueOf(expected));
    }
  }

  private void skipWhitespace() {
    while (offset < text.length() && Character.isWhitespace(text.charAt(offset))) {
      offset++;
    }
  }

  private IllegalArgumentException createError(String expected) {
    return new IllegalArgumentException(
        "Expected " + expected + " at index " + offset + " of the content pattern " + text);
  }
}
