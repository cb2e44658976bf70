package dev.holdfast.cli;

import dev.holdfast.core.Durations;
import dev.holdfast.core.SignalShutdown;
import dev.holdfast.core.Version;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ScopeType;

/** The entry point: picks the command and turns failures into exit statuses. */
@Command(
    name = "holdfast",
    description = "Pins what a Java program does today as plain JUnit tests.",
    mixinStandardHelpOptions = true,
    versionProvider = Holdfast.VersionLine.class,
    resourceBundle = "dev.holdfast.cli.examples",
    scope = ScopeType.INHERIT)
public final class Holdfast {
  private static final List<Class<?>> COMMANDS =
      List.of(
          InitCommand.class,
          RecordCommand.class,
          GenerateCommand.class,
          ExploreCommand.class,
          GoldenCommand.class,
          WalkCommand.class,
          ReplayCommand.class,
          AgentOptionCommand.class,
          AttachCommand.class,
          ClasspathCommand.class,
          CheckCommand.class,
          AcceptCommand.class,
          DiffCommand.class,
          ReportCommand.class,
          WhyCommand.class,
          MergeCommand.class,
          CompletionCommand.class,
          CommandLine.HelpCommand.class);

  private Holdfast() {}

  public static void main(String[] args) {
    SignalShutdown.installHook();
    Runtime.getRuntime().addShutdownHook(new Thread(new LogMasking()));
    int status;
    try {
      Failures.requireNameableFolder();
      status = commandLineFor(args.length == 0 ? "--help" : args[0]).execute(args);
    } catch (RuntimeException | Error failure) {
      // Left to the JVM, an Error would end with status 1, which means a finding.
      status =
          Failures.report(failure, new PrintWriter(System.err, true, Charset.defaultCharset()));
    }
    SignalShutdown.exitNormally(status);
  }

  static CommandLine withAllCommands() {
    CommandLine line = new CommandLine(new Holdfast());
    COMMANDS.forEach(line::addSubcommand);
    return configured(line);
  }

  static CommandLine configured(CommandLine line) {
    return line
        // An @file after "--" belongs to the user's program.
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .registerConverter(Duration.class, Holdfast::duration)
        .setExecutionStrategy(new ResultFileValidator())
        .setExecutionExceptionHandler(
            (failure, command, parsed) -> Failures.report(failure, command.getErr()));
  }

  /** Reading the options of every command would take most of the time that starting takes. */
  private static CommandLine commandLineFor(String firstWord) {
    if (firstWord.equals("help")) {
      return withAllCommands();
    }
    CommandLine line = new CommandLine(new Holdfast());
    for (Class<?> type : COMMANDS) {
      if (type.getAnnotation(Command.class).name().equals(firstWord)) {
        return configured(line.addSubcommand(type));
      }
    }
    for (Class<?> type : COMMANDS) {
      Command command = type.getAnnotation(Command.class);
      CommandSpec heading = CommandSpec.create().name(command.name());
      heading
          .usageMessage()
          .description(command.header().length > 0 ? command.header() : command.description());
      line.addSubcommand(heading);
    }
    return configured(line);
  }

  private static Duration duration(String text) {
    try {
      return Durations.parse(text);
    } catch (IllegalArgumentException e) {
      throw new CommandLine.TypeConversionException(e.getMessage());
    }
  }

  static final class VersionLine implements IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"holdfast " + Version.OF_HOLDFAST};
    }
  }
}
