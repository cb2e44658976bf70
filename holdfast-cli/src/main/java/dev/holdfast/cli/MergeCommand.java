package dev.holdfast.cli;

import dev.holdfast.core.WorkFolder;
import dev.holdfast.core.findings.StoredFindings;
import dev.holdfast.core.settings.Settings;
import dev.holdfast.core.shard.ShardFile;
import dev.holdfast.core.shard.ShardSet;
import dev.holdfast.golden.Session;
import dev.holdfast.suite.report.Report;
import dev.holdfast.suite.report.Result;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "merge", description = "Join the shards of a generate, explore, golden or walk.")
final class MergeCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "PLACE",
      description = "Shard files, or folders of them (default: .holdfast/shards).")
  private List<Path> places = new ArrayList<>();

  @Mixin private ReportOptions reports = new ReportOptions();

  @Override
  public Integer call() throws Exception {
    WorkFolder work = WorkFolder.in(Settings.folderAround(Path.of("")));
    ShardSet set = ShardSet.read(places.isEmpty() ? List.of(ShardFile.folderIn(work)) : places);
    return switch (set.first().command()) {
      case "golden" -> joinVerdicts(set);
      case "walk" ->
          WalkCommand.conclude(
              StoredFindings.merge(set.items(StoredFindings.class), work.folder("findings")),
              reports.json());
      case "explore" -> writeTests(new ExploreCommand(), set);
      default -> writeTests(new GenerateCommand(), set);
    };
  }

  private int joinVerdicts(ShardSet set) {
    Report report = reports.openAndKeep("golden");
    set.items(String.class).stream().distinct().forEach(report::warning);
    List<Result> results =
        set.items(StoredResult.class).stream()
            .map(StoredResult::toResult)
            .sorted(Comparator.comparing(Result::id))
            .toList();
    results.forEach(report::add);
    Session.requireComparedCase(report, results);
    return ReportOptions.status(report.finish());
  }

  /** The shards' own command goes on from where they stopped, so no option is typed twice. */
  private int writeTests(Callable<Integer> command, ShardSet set) throws Exception {
    List<String> words = new ArrayList<>(set.first().words());
    System.err.println("Finishing: holdfast " + String.join(" ", words));
    words.remove(0);
    if (reports.json() != null) {
      words.add("--json=" + reports.json());
    }
    CommandLine line = Holdfast.configured(new CommandLine(command));
    line.parseArgs(words.toArray(String[]::new));
    line.getMixins().values().stream()
        .filter(ShardOptions.class::isInstance)
        .forEach(options -> ((ShardOptions) options).merge(set));
    return command.call();
  }
}
