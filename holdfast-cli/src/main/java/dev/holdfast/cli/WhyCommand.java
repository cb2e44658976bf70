package dev.holdfast.cli;

import dev.holdfast.core.settings.Settings;
import dev.holdfast.report.Why;
import dev.holdfast.report.model.Knowledge;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "why",
    description = "Say whether one line is pinned, and by which tests.",
    footer = {"", "Example: holdfast why Cart.java:42"})
final class WhyCommand implements Callable<Integer> {
  @Parameters(paramLabel = "FILE:LINE", description = "The file's name or path, or its class.")
  private String place = "";

  @Mixin private CodebaseOptions code = new CodebaseOptions();

  @Override
  public Integer call() throws IOException {
    Why why = new Why(place);
    Settings settings = Settings.find(Path.of(""));
    System.out.println(why.answer(code.open(new Knowledge(settings), settings)));
    return ExitStatus.FINE;
  }
}
