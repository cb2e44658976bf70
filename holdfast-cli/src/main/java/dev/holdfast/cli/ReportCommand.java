package dev.holdfast.cli;

import dev.holdfast.core.ResultFormat;
import dev.holdfast.core.WorkFolder;
import dev.holdfast.core.settings.Settings;
import dev.holdfast.report.Page;
import dev.holdfast.report.model.Knowledge;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "report",
    description = "Write one HTML page that shows what is safe to change.",
    footer = {"", "Example: holdfast report --out target/holdfast.html"})
final class ReportCommand implements Callable<Integer> {
  @Option(names = "--out", paramLabel = "FILE", description = "Default: .holdfast/report.html.")
  @ResultFile(ResultFormat.HTML_REPORT)
  private @Nullable Path out;

  @Mixin private CodebaseOptions code = new CodebaseOptions();

  @Override
  public Integer call() throws IOException {
    Settings settings = Settings.find(Path.of(""));
    Knowledge knowledge = new Knowledge(settings);
    Path file = out != null ? out : WorkFolder.in(settings.folder()).root().resolve("report.html");
    System.out.println(Page.write(knowledge, code.open(knowledge, settings), file));
    System.out.println("Open " + file.toAbsolutePath().normalize().toUri());
    return ExitStatus.FINE;
  }
}
