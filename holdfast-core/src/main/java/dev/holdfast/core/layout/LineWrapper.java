package dev.holdfast.core.layout;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Breaks one long statement into lines, at the places where a person would. */
public final class LineWrapper {
  static final int WIDTH = 120;

  private static final int CONTINUATION = 4;
  private static final int BLOCK = 2;
  private static final int DEEPEST_INDENT = 60;

  /** A list of elements no longer than this fills its lines; others get a line each. */
  private static final int SHORT_ELEMENT = 28;

  /** A text of no more lines than this is shown line by line. */
  private static final int FEW_LINES = 30;

  private static final String AND = " && ";
  private static final Pattern STRING_LITERAL = Pattern.compile("\"_*\"");
  private static final Pattern CHARACTER =
      Pattern.compile("\\\\u[0-9a-fA-F]{4}|\\\\[0-7]{1,3}|\\\\.|.");

  private final List<String> lines = new ArrayList<>();
  private final StringBuilder line = new StringBuilder();

  private LineWrapper() {}

  /** The lines of {@code before + statement + after}, of which only the statement is broken. */
  static List<String> wrap(int indent, String before, String statement, String after) {
    LineWrapper wrapper = new LineWrapper();
    wrapper.line.append(" ".repeat(indent)).append(before);
    int base = before.isEmpty() ? indent : indent + CONTINUATION;
    wrapper.statement(JavaText.of(statement), base, after.length());
    wrapper.lines.add(wrapper.line + after);
    return wrapper.lines;
  }

  /** The literals that one string literal is cut into, when each starts near this column. */
  public static List<String> piecesOf(String literal, int column) {
    LineWrapper wrapper = new LineWrapper();
    int indent = Math.min(column, DEEPEST_INDENT);
    wrapper.line.append(" ".repeat(indent));
    wrapper.string(literal, Math.max(0, indent - CONTINUATION), 1);
    wrapper.lines.add(wrapper.line.toString());
    return wrapper.lines.stream().map(each -> each.substring(each.indexOf('"'))).toList();
  }

  private void statement(JavaText code, int indent, int trailing) {
    List<Integer> equals = code.find(" = ");
    if (fits(code, trailing) || equals.isEmpty()) {
      expression(code, indent, trailing);
      return;
    }
    JavaText value = code.from(equals.get(0) + 3);
    line.append(code.text(), 0, equals.get(0) + 3);
    if (isString(value) || indent + CONTINUATION + value.length() + trailing <= WIDTH) {
      newLine(indent + CONTINUATION);
      expression(value, indent + CONTINUATION, trailing);
    } else {
      expression(value, indent, trailing);
    }
  }

  private void expression(JavaText code, int indent, int trailing) {
    if (fits(code, trailing) || indent > DEEPEST_INDENT) {
      line.append(code.text());
    } else if (isString(code)) {
      string(code.text(), indent, trailing);
    } else if (isConjunction(code)) {
      wrapConjunction(code.split(AND), indent, trailing);
    } else {
      List<JavaText> links = links(code);
      for (int i = 0; i < links.size(); i++) {
        JavaText link = links.get(i);
        int after = i == links.size() - 1 ? trailing : 0;
        boolean fitsAlone = indent + CONTINUATION + link.length() + after <= WIDTH;
        boolean breaks = i > 0 && (links.size() > 3 || (fitsAlone && !fits(link, after)));
        if (breaks) {
          newLine(indent + CONTINUATION);
        }
        call(link, breaks ? indent + CONTINUATION : indent, after);
      }
    }
  }

  private static boolean isConjunction(JavaText code) {
    return !code.find(AND).isEmpty();
  }

  private void wrapConjunction(List<JavaText> operands, int indent, int trailing) {
    for (int i = 0; i < operands.size(); i++) {
      if (i > 0) {
        newLine(indent + CONTINUATION);
        line.append("&& ");
      }
      expression(
          operands.get(i),
          i > 0 ? indent + CONTINUATION : indent,
          i == operands.size() - 1 ? trailing : 0);
    }
  }

  /** Cuts {@code a.b().c().d()} before each call on a result. */
  private static List<JavaText> links(JavaText code) {
    List<JavaText> links = new ArrayList<>();
    int from = 0;
    for (int dot : code.find(".")) {
      if (dot > 0 && code.mask().charAt(dot - 1) == ')') {
        links.add(code.slice(from, dot));
        from = dot;
      }
    }
    links.add(code.from(from));
    return links;
  }

  /** Opens the widest brackets, and puts what is in them on lines below. */
  private void call(JavaText code, int indent, int trailing) {
    int open =
        Stream.concat(code.find("(").stream(), code.find("{").stream())
            .filter(at -> code.closing(at) > at + 1)
            .max(Comparator.comparingInt(at -> code.closing(at) - at))
            .orElse(-1);
    if (open < 0 || fits(code, trailing)) {
      line.append(code.text());
      return;
    }
    int close = code.closing(open);
    line.append(code.text(), 0, open + 1);
    if (code.mask().startsWith("-> {", open - 3)) {
      block(code.slice(open + 1, close), indent);
      line.append(code.text(), close, code.length());
      return;
    }
    List<JavaText> elements = code.slice(open + 1, close).split(",");
    int after = code.length() - close + trailing;
    JavaText first = elements.get(0);
    if (elements.size() == 1 && startsOnThisLine(first, indent, after)) {
      call(first, indent, after);
    } else {
      elements(elements, indent + CONTINUATION, after);
    }
    line.append(code.text(), close, code.length());
  }

  /** A lambda's statements get a line each. */
  private void block(JavaText body, int indent) {
    for (JavaText each : body.split(";")) {
      if (!each.text().isBlank()) {
        newLine(indent + BLOCK);
        expression(each, indent + BLOCK, 1);
        line.append(';');
      }
    }
    newLine(indent);
  }

  /** A sole argument that must be broken anyway need not cost a line and an indent as well. */
  private boolean startsOnThisLine(JavaText argument, int indent, int trailing) {
    int open = Math.max(argument.mask().indexOf('('), 0);
    if (argument.mask().endsWith("}")) {
      open = argument.mask().indexOf('{');
    }
    return open > 0
        && indent + CONTINUATION + argument.length() + trailing > WIDTH
        && line.length() + open < WIDTH
        && links(argument).size() == 1
        && !isConjunction(argument);
  }

  private void elements(List<JavaText> elements, int indent, int trailing) {
    int width = elements.stream().mapToInt(element -> element.length() + 2).sum() - 2;
    boolean fill =
        indent + width + trailing <= WIDTH
            || elements.stream().allMatch(element -> element.length() <= SHORT_ELEMENT);
    for (int i = 0; i < elements.size(); i++) {
      boolean last = i == elements.size() - 1;
      int after = last ? trailing : 1;
      if (i > 0 && fill && fits(elements.get(i), after + 1)) {
        line.append(' ');
      } else {
        newLine(indent);
      }
      expression(elements.get(i), indent, after);
      line.append(last ? "" : ",");
    }
  }

  /**
   * Continues a literal after its line ends if it has any, else after a space; never mid-escape.
   */
  private void string(String literal, int indent, int trailing) {
    String content = literal.substring(1, literal.length() - 1);
    Matcher character = CHARACTER.matcher(content);
    boolean lineByLine = content.split("\\\\n").length <= FEW_LINES;
    for (int from = 0; ; ) {
      int room = Math.max(20, WIDTH - line.length() - 2 - trailing);
      int cut = content.length();
      if (cut - from > room || lineByLine) {
        int afterNewline = -1;
        int afterSpace = -1;
        character.region(from, content.length());
        while (!(lineByLine && afterNewline > 0)
            && character.find()
            && character.end() - from <= room) {
          cut = character.end();
          afterNewline = character.group().equals("\\n") ? cut : afterNewline;
          afterSpace = character.group().equals(" ") && cut - from > room / 2 ? cut : afterSpace;
        }
        cut =
            afterNewline > 0
                ? afterNewline
                : afterSpace > 0 && cut < content.length() ? afterSpace : cut;
      }
      line.append('"').append(content, from, cut).append('"');
      if (cut == content.length()) {
        return;
      }
      from = cut;
      newLine(indent + CONTINUATION);
      line.append("+ ");
    }
  }

  private static boolean isString(JavaText code) {
    return STRING_LITERAL.matcher(code.mask()).matches();
  }

  private boolean fits(JavaText code, int trailing) {
    return line.length() + code.length() + trailing <= WIDTH;
  }

  private void newLine(int indent) {
    lines.add(line.toString().stripTrailing());
    line.setLength(0);
    line.append(" ".repeat(indent));
  }
}
