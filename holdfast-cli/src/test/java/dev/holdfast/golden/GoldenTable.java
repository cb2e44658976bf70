package dev.holdfast.golden;

import dev.holdfast.golden.cases.CommentRule;
import dev.holdfast.suite.report.CaseLists;
import dev.holdfast.suite.report.NamePattern;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Uses the table {@code [golden]} as {@link Golden#open} does, but runs none of its commands. */
public final class GoldenTable {
  private GoldenTable() {}

  /** Tries the patterns and filters, and returns the rules for comments. */
  public static List<CommentRule> read(Path folder) {
    Project project = Project.nearest(folder, folder);
    GoldenSettings settings = project.settings();
    new CaseLists(settings.skip(), settings.expectedFailures()).unused(List.of("loops/goto.c"));
    settings.inputs().forEach(input -> new NamePattern(input).matches("goto.c"));
    project.filters().forEach(filter -> filter.apply("done in 12 ms\n"));
    List<CommentRule> rules = new ArrayList<>(project.comments());
    if (settings.commentMarker() != null) {
      rules.addAll(CommentRule.standard(settings.commentMarker()));
    }
    return rules;
  }
}
