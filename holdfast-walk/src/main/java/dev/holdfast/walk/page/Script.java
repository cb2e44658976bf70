package dev.holdfast.walk.page;

import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One of the application's scripts, and how much of it has run. */
public final class Script {
  private static final Pattern ASSERTION = Pattern.compile("console\\.assert\\([^,;\\n]{0,200}");

  /** A name that is assigned to but not declared, a collection that is changed, or a setter. */
  private static final Pattern WRITE =
      Pattern.compile(
          "(?<![\\w$])(?<!(?:const|let|var) )(?:set([A-Z][\\w$]++)\\(|([A-Za-z_$][\\w$]++)"
              + "(?:\\[[^]\\n]{1,40}])? ?(?:(?:[-+*/]|\\|\\||&&|\\?\\?)?=(?![=>\"'])|= ['\"]|\\+\\+|--"
              + "|\\.(?:push|pop|shift|unshift|splice|sort|add|set|delete|clear)\\())");

  /** A bundle ends with the application's own code. */
  private static final int LONGEST_OWN_PART = 300_000;

  final BitSet covered = new BitSet();
  private final String path;
  private final int length;
  private String source = "";
  private List<Span> assertions = List.of();
  private final Map<Integer, String> writesByOffset = new LinkedHashMap<>();

  /** A stretch of a script, such as a function. */
  public record Span(Script script, int start, int end) {
    public int length() {
      return end - start;
    }

    boolean holds(Span other) {
      return script == other.script && start <= other.start && other.end <= end;
    }

    public String text() {
      return end <= script.source.length() ? script.source.substring(start, end) : "";
    }
  }

  Script(String path, int length) {
    this.path = path;
    this.length = length;
  }

  public String path() {
    return path;
  }

  public int length() {
    return length;
  }

  /** Empty if the browser did not keep it. */
  public String source() {
    return source;
  }

  /** Where the part of the source begins that is worth reading for clues. */
  public int ownStart() {
    return Math.max(0, source.length() - LONGEST_OWN_PART);
  }

  /** The calls of console.assert among some characters, each up to the end of its condition. */
  Stream<Span> assertionsIn(BitSet ran) {
    return assertions.stream().filter(call -> ran.get(call.start()));
  }

  /** Adds the names, in lower case, that some characters seem to write to. */
  void addWrites(BitSet ran, Set<String> names) {
    writesByOffset.forEach(
        (offset, name) -> {
          if (ran.get(offset)) {
            names.add(name);
          }
        });
  }

  /** Takes the text of the script's file, or of the page that it is written in. */
  void readFrom(String file) {
    source =
        Math.abs(file.length() - length) <= 1
            ? file
            : Pattern.compile("(?is)<script[^>]*>(.*?)</script")
                .matcher(file.replace("\r\n", "\n"))
                .results()
                .map(element -> element.group(1))
                .filter(text -> text.length() == length)
                .findFirst()
                .orElse("");
    assertions =
        ASSERTION
            .matcher(source)
            .results()
            .map(call -> new Span(this, call.start(), call.end()))
            .toList();
    for (Matcher write = WRITE.matcher(source).region(ownStart(), source.length());
        write.find(); ) {
      String name = Objects.requireNonNullElse(write.group(1), write.group(2));
      writesByOffset.put(write.start(), name.toLowerCase(Locale.ROOT));
    }
  }
}
