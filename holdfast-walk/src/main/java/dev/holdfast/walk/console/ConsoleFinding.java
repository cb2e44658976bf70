package dev.holdfast.walk.console;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Objects;

/**
 * The body of a console finding's replay file.
 *
 * @param seed of the program's random numbers
 * @param identity the exception's class and the method that it came out of
 * @param prompts what each line answered; empty in a file of version 1
 */
public record ConsoleFinding(
    List<String> command,
    List<String> includes,
    String message,
    String identity,
    long seed,
    List<String> lines,
    List<String> prompts) {
  public static final String KIND = "console";
  static final int VERSION = 2;

  public ConsoleFinding {
    if (command == null || command.isEmpty()) {
      throw new IllegalArgumentException("the command is missing");
    }
    includes = Objects.requireNonNullElse(includes, List.of());
    prompts = Objects.requireNonNullElse(prompts, List.of());
    requireNonNull(message, "the message is missing");
    requireNonNull(identity, "the identity is missing");
    lines = List.copyOf(requireNonNull(lines, "the lines are missing"));
  }

  List<String> instructions() {
    return lines.isEmpty()
        ? List.of("Start the program")
        : lines.stream().map(line -> "Enter \"" + line + "\"").toList();
  }
}
