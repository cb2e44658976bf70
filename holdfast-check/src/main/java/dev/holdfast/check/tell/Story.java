package dev.holdfast.check.tell;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import dev.holdfast.checkworker.protocol.Failure;
import dev.holdfast.worker.source.Literals;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One failure in words: the call, what it did, and what it does now.
 *
 * @param headline one line
 * @param code the statement of the test that failed, or nothing
 */
public record Story(String headline, List<String> evidence, String code) {
  private static final int WIDTH = 100;
  private static final int MOST_FRAMES = 6;
  private static final Pattern COMPARISON =
      Pattern.compile(
          "(.*?)expected(?::| null,) ?(?:\\S*<(.*)>)? ?but was: ?\\S*?<(.*)>", Pattern.DOTALL);
  private static final Pattern NOTHING_THROWN =
      Pattern.compile("[Ee]xpected (\\S+) to be thrown, but nothing was thrown");

  /** Takes the test's source and the place in it, if the failure came from there. */
  static Story of(Failure failure, @Nullable JavaSource source, @Nullable TestPlace place) {
    Assertion assertion = null;
    String code = "";
    String call = "the test";
    if (source != null && place != null) {
      List<Assertion> candidates = Assertion.at(place.line(), source, failure);
      Optional<? extends Tree> statement =
          source.find(StatementTree.class, source.root()).stream()
              .filter(each -> !(each instanceof BlockTree) && source.spans(each, place.line()))
              .findFirst();
      assertion = candidates.isEmpty() ? null : likeliest(candidates, failure, source);
      code =
          assertion != null
              ? source.text(assertion.whole())
              : statement.map(source::text).orElse("");
      call = assertion != null ? source.text(assertion.subject()) : code.isEmpty() ? call : code;
      call =
          brief(
              call.replaceAll("\\s*\\R\\s*(\\.?)", " $1")
                  .replace(" .", ".")
                  .replaceFirst(";$", ""));
    }
    Failure.Thrown thrown = failure.chain.get(0);
    List<String> evidence = new ArrayList<>();
    String headline = failure.isAssertion ? mismatch(call, failure, assertion, evidence) : null;
    if (headline == null) {
      List<String> lines = thrown.message.strip().lines().toList();
      String message = lines.isEmpty() ? "" : lines.get(0);
      evidence.addAll(lines.subList(Math.min(1, lines.size()), lines.size()));
      if (thrown.type.isEmpty()) {
        headline = call + " " + message;
      } else if (failure.isAssertion) {
        headline = call + (message.isEmpty() ? " fails" : " fails: " + message);
      } else {
        headline = call + " now throws " + describe(thrown.type, message);
      }
    }
    if (!failure.isAssertion) {
      addFrames(thrown, place == null ? MOST_FRAMES : place.depth(), evidence);
    }
    for (Failure.Thrown cause : failure.chain.subList(1, failure.chain.size())) {
      evidence.add("caused by " + describe(cause.type, brief(cause.message)));
      addFrames(cause, 2, evidence);
    }
    return new Story(headline, evidence, code);
  }

  /** A stack frame cannot tell the assertions of one line apart, but the expected value can. */
  private static Assertion likeliest(
      List<Assertion> candidates, Failure failure, JavaSource source) {
    return candidates.stream()
        .filter(
            each ->
                each.expected()
                    .map(source::text)
                    .filter(text -> text.replace("\"", "").equals(failure.expected))
                    .isPresent())
        .findFirst()
        .orElse(candidates.get(0));
  }

  private static @Nullable String mismatch(
      String call, Failure failure, @Nullable Assertion assertion, List<String> evidence) {
    String message = failure.chain.get(0).message;
    String name = assertion == null ? "" : assertion.name();
    Matcher nothingThrown = NOTHING_THROWN.matcher(message);
    Matcher comparison = COMPARISON.matcher(message);
    if (nothingThrown.find()) {
      return call + " threw " + nothingThrown.group(1) + ", and now returns";
    } else if (name.equals("assertTrue") || name.equals("assertFalse")) {
      return change(
          call, "" + name.equals("assertTrue"), "" + name.equals("assertFalse"), evidence);
    } else if (name.equals("assertNotNull")) {
      return change(call, "not null", "null", evidence);
    } else if (name.startsWith("assertThrows") && comparison.matches()) {
      return call + " threw " + comparison.group(2) + ", and now throws " + comparison.group(3);
    }
    String part = partOf(comparison.matches() ? comparison.group(1) : "");
    if (failure.expected != null
        && failure.actual != null
        && !failure.expected.equals(failure.actual)
        && !name.equals("verify")) {
      return change(
          call + part,
          shown(failure.expected, failure.expectedIsText),
          shown(failure.actual, failure.actualIsText),
          evidence);
    } else if (!comparison.matches()
        || String.valueOf(comparison.group(2)).equals(comparison.group(3))) {
      return null;
    }
    return change(call + part, String.valueOf(comparison.group(2)), comparison.group(3), evidence);
  }

  /** Of two arrays or lists, the frameworks show only the first difference. */
  private static String partOf(String words) {
    Matcher index = Pattern.compile("(?:index|element) ((?:\\[\\d+])+)").matcher(words);
    return (index.find() ? index.group(1) : "")
        + (words.contains("lengths differ") ? "'s length" : "");
  }

  private static String shown(String value, boolean isText) {
    return isText ? Literals.quote(value, '"') : value;
  }

  private static String change(String call, String before, String now, List<String> evidence) {
    if (before.length() + now.length() <= WIDTH && !(before + now).contains("\n")) {
      return call + " was " + before + ", is now " + now;
    }
    int same = 0;
    while (same < Math.min(before.length(), now.length())
        && before.charAt(same) == now.charAt(same)) {
      same++;
    }
    int from = same < WIDTH / 2 ? 0 : same - WIDTH / 4;
    String skipped = from == 0 ? "" : "...";
    evidence.add("was: " + skipped + brief(before.substring(from)));
    evidence.add("now: " + skipped + brief(now.substring(from)));
    return call + " has changed";
  }

  private static void addFrames(Failure.Thrown thrown, int wanted, List<String> evidence) {
    for (int i = 0; i < Math.min(thrown.frames.length, Math.min(wanted, MOST_FRAMES)); i++) {
      evidence.add(
          "at " + thrown.frames[i].toString().replaceFirst("^(app|java\\.\\w+(@[^/]*)?)?/+", ""));
    }
  }

  private static String describe(String type, String message) {
    return message.isEmpty() ? type : type + ": " + message;
  }

  private static String brief(String text) {
    String line = text.replaceAll("\\R", " ");
    return line.length() <= WIDTH ? line : line.substring(0, WIDTH) + "...";
  }
}
