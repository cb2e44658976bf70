package dev.holdfast.check.compile;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** javac refused the sources. The message is what it printed. */
public final class CompileErrors extends Exception {
  private static final long serialVersionUID = 1L;
  private static final Pattern ERROR =
      Pattern.compile("^(.+\\.java):(\\d+): error: (.*(?:\\R[ \t].*)*)", Pattern.MULTILINE);
  private static final Pattern GONE =
      Pattern.compile(
          "cannot find symbol|package .* does not exist|no suitable (method|constructor)|.* cannot be applied to"
              + "|.* has private access|invalid (method|constructor) reference|static import only");

  /** One error, with the lines that explain it. */
  public record Problem(Path file, int line, String text) {
    /** Whether the code names a member that has been removed, or has another signature now. */
    public boolean namesSomethingGone() {
      return GONE.matcher(text).lookingAt();
    }
  }

  private final transient Unit unit;

  CompileErrors(Unit unit, String messages) {
    super(messages.stripTrailing());
    this.unit = unit;
  }

  public String printed() {
    return String.valueOf(getMessage());
  }

  public Unit unit() {
    return unit;
  }

  public List<Problem> problems() {
    return ERROR
        .matcher(printed())
        .results()
        .map(
            error ->
                new Problem(
                    Path.of(error.group(1)), Integer.parseInt(error.group(2)), error.group(3)))
        .toList();
  }

  public boolean testsNameSomethingGone() {
    return unit.holdsTests() && problems().stream().anyMatch(Problem::namesSomethingGone);
  }
}
