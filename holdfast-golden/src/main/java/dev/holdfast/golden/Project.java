package dev.holdfast.golden;

import dev.holdfast.core.settings.Settings;
import dev.holdfast.golden.cases.CommentRule;
import dev.holdfast.golden.compare.Filter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The folder that holds holdfast.toml, and what that file says about golden-file tests. */
record Project(
    Path folder, GoldenSettings settings, List<Filter> filters, List<CommentRule> comments) {
  /** With no file, the TOML reader is never loaded, which saves a third of a short run. */
  static Project nearest(Path cases, Path workingFolder) {
    return Stream.of(cases, workingFolder)
        .flatMap(start -> Stream.iterate(start.normalize(), Objects::nonNull, Path::getParent))
        .filter(folder -> Files.isRegularFile(folder.resolve(Settings.FILE_NAME)))
        .findFirst()
        .map(Project::read)
        .orElse(new Project(workingFolder, GoldenSettings.NONE, List.of(), List.of()));
  }

  private static Project read(Path folder) {
    Settings file = Settings.find(folder);
    GoldenSettings settings = GoldenSettings.read(file);
    return new Project(
        folder, settings, settings.compiledFilters(file), settings.compiledComments(file));
  }
}
