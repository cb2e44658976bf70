package dev.holdfast.cli;

import dev.holdfast.check.accept.Accept;
import dev.holdfast.core.BadInput;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "accept",
    description = "Take a change as intended, and rewrite the expected values.")
final class AcceptCommand implements Callable<Integer> {
  @Option(
      names = {"-i", "--interactive"},
      description = "Ask about each test.")
  private boolean interactive;

  @Option(
      names = "--remove-gone",
      description = "Remove the tests that call something that is gone.")
  private boolean removeGone;

  @Mixin private CheckOptions options = new CheckOptions();

  @Override
  public Integer call() throws IOException {
    if (Boolean.parseBoolean(System.getenv("CI"))) {
      throw new BadInput(
          "accept does not run under CI=true: a build would approve its own regressions.",
          "Run it on your own machine, and commit the tests.");
    }
    Accept.Chooser chooser = interactive ? new Prompt() : question -> true;
    return switch (Accept.run(options.job(), chooser, removeGone)) {
      case PASSING -> ExitStatus.FINE;
      case FAILING -> ExitStatus.FINDING;
      case INCONCLUSIVE -> ExitStatus.INCONCLUSIVE;
    };
  }

  /** The end of the input counts as quitting. */
  private static final class Prompt implements Accept.Chooser {
    private final BufferedReader in =
        new BufferedReader(new InputStreamReader(System.in, Charset.defaultCharset()));
    private String answer = "";

    @Override
    public boolean agrees(String question) throws IOException {
      if (!answer.matches("a|all|q|quit")) {
        do {
          System.err.print(question + " [y]es, [n]o, [a]ll the rest, [q]uit: ");
          String line = in.readLine();
          answer = line == null ? "q" : line.strip().toLowerCase(Locale.ROOT);
        } while (!answer.matches("y|yes|n|no|a|all|q|quit"));
      }
      return answer.matches("y|yes|a|all");
    }
  }
}
