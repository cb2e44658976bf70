package dev.holdfast.cli;

import dev.holdfast.core.BadInput;
import java.lang.reflect.Field;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.ExecutionException;
import picocli.CommandLine.IExecutionStrategy;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** Checks every {@link ResultFile} option before its command starts any work. */
final class ResultFileValidator implements IExecutionStrategy {
  @Override
  public int execute(ParseResult parsed) {
    try {
      if (parsed.hasSubcommand()) {
        validateOptions(parsed.subcommand());
      }
    } catch (BadInput e) {
      // picocli passes only this type's cause to the execution exception handler.
      throw new ExecutionException(parsed.commandSpec().commandLine(), e.getMessage(), e);
    }
    return new CommandLine.RunLast().execute(parsed);
  }

  private static void validateOptions(ParseResult command) {
    Map<Path, String> optionNamesByFile = new HashMap<>();
    for (OptionSpec option : command.matchedOptionsSet()) {
      if (option.userObject() instanceof Field field
          && field.isAnnotationPresent(ResultFile.class)) {
        Path file = option.getValue();
        String optionName = option.longestName();
        field.getAnnotation(ResultFile.class).value().requireReplaceable(file, optionName);
        String otherName = optionNamesByFile.put(file.toAbsolutePath().normalize(), optionName);
        if (otherName != null) {
          throw new BadInput(
              otherName + " and " + optionName + " both name " + file + ".",
              "Give each option its own file.");
        }
      }
    }
  }
}
