package dev.holdfast.golden.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.holdfast.golden.cases.FileNames;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One command of a case. A plain one runs directly and any other in {@code sh}. */
public final class Step {
  private static final Set<String> BEFORE_OUTPUT = Set.of(">", "1>", "2>", "-o", "--output");
  private static final Set<String> BEFORE_CLASS_PATH =
      Set.of("-cp", "-classpath", "--class-path", "-jar");
  private static final Set<String> BEFORE_PROGRAM =
      Set.of(
          ";", "&", "&&", "|", "||", "(", "`", "\n", "{", "!", "if", "then", "else", "do", "exec",
          "env", "time", "nice");
  private static final Pattern ASSIGNMENT = Pattern.compile("(?s)\\w+=.*");
  private static final Pattern SHELL_SCRIPT_FOLLOWS =
      Pattern.compile("(.*/)?(ba|da|k|z)?sh -\\w*c");

  private final String text;
  private final String script;

  /** The program and its arguments; empty if the command needs a shell. */
  private final List<String> words = new ArrayList<>();

  private boolean readsInput;

  public Step(String command, Anchors anchors) {
    text = command;
    List<Token> tokens = anchor(Token.split(command), anchors);
    script = source(tokens);
    readPlainCommand(tokens.stream().filter(token -> token.kind() != Token.Kind.SPACE).toList());
  }

  /** The files that a command names, taken from the folder that it was typed in. */
  public static Stream<Path> filesNamedIn(String command, Path base) {
    return Token.split(command).stream()
        .map(token -> new File(base.toFile(), token.value()))
        .filter(File::isFile)
        .map(file -> file.toPath().normalize());
  }

  private static List<Token> anchor(List<Token> tokens, Anchors anchors) {
    List<Token> anchored = new ArrayList<>();
    String previous = ";";
    String beforePrevious = "";
    boolean atProgram = true;
    for (Token token : tokens) {
      String value = token.value();
      boolean assigns = atProgram && ASSIGNMENT.matcher(value).matches();
      if (token.kind() == Token.Kind.SPACE || token.kind() == Token.Kind.OPERATOR) {
        anchored.add(token);
      } else if (BEFORE_OUTPUT.contains(previous)) {
        anchors.output(value);
        anchored.add(token);
      } else if (token.kind() == Token.Kind.EXPANDING) {
        anchored.add(anchors.expanding(token));
      } else if (SHELL_SCRIPT_FOLLOWS.matcher(beforePrevious + " " + previous).matches()) {
        // Pasting the input's name into a script would let the inner shell split it or run it.
        anchored.add(
            Token.literal(source(anchor(Token.split(value.replace(Token.INPUT, "{}")), anchors))));
      } else if (assigns) {
        String assignment = anchors.argument(value);
        int name = value.indexOf('=') + 1;
        anchored.add(
            token.withSource(
                value.substring(0, name) + Token.literal(assignment.substring(name)).source()));
      } else {
        String path =
            atProgram
                ? anchors.program(value)
                : BEFORE_CLASS_PATH.contains(previous)
                    ? anchors.pathList(value)
                    : anchors.argument(value);
        anchored.add(path.equals(value) ? token : Token.literal(path));
      }
      if (token.kind() != Token.Kind.SPACE) {
        beforePrevious = previous;
        previous = value;
        atProgram =
            assigns
                || (BEFORE_PROGRAM.contains(value)
                    && (atProgram || token.kind() == Token.Kind.OPERATOR));
      }
    }
    return anchored;
  }

  private static String source(List<Token> tokens) {
    return tokens.stream().map(Token::source).collect(joining());
  }

  private void readPlainCommand(List<Token> tokens) {
    int end = tokens.size();
    if (end > 2
        && tokens.get(end - 2).source().equals("<")
        && tokens.get(end - 1).value().equals(Token.INPUT)) {
      end -= 2;
    }
    List<Token> command = tokens.subList(0, end);
    if (command.isEmpty()
        || command.stream().anyMatch(token -> token.kind() != Token.Kind.LITERAL)) {
      return;
    }
    String program = command.get(0).value();
    if (!ASSIGNMENT.matcher(program).matches() && (program.contains("/") || isOnPath(program))) {
      command.forEach(token -> words.add(token.value()));
      readsInput = end < tokens.size();
    }
  }

  private static boolean isOnPath(String program) {
    return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
        .map(folder -> new File(folder, program))
        .anyMatch(file -> file.isFile() && file.canExecute());
  }

  /** What to start for an input of this name. */
  public Invocation forInput(String name) {
    // A leading hyphen would make the name an option.
    String argument = name.startsWith("-") ? "./" + name : name;
    if (!FileNames.isAscii(name)) {
      // Java would pass the name in the locale's encoding, which may not have its letters.
      StringBuilder octal = new StringBuilder();
      for (byte b : argument.getBytes(UTF_8)) {
        octal.append('\\').append(Integer.toOctalString(b & 0xff));
      }
      return inShell("\"$(printf '" + octal + "')\"");
    }
    if (words.isEmpty() || words.stream().anyMatch(word -> word.contains(Token.INPUT_VARIABLE))) {
      return inShell(Token.literal(argument).source());
    }
    return new Invocation(
        words.stream().map(word -> word.replace(Token.INPUT, argument)).toList(), readsInput);
  }

  private Invocation inShell(String quotedName) {
    return new Invocation(
        List.of("sh", "-c", "export " + Token.INPUT_VARIABLE + "=" + quotedName + "; " + script),
        false);
  }

  @Override
  public String toString() {
    return text;
  }
}
