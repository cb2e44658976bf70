package dev.holdfast.golden.cases;

import static java.util.Objects.requireNonNull;

import dev.holdfast.suite.report.Result;
import dev.holdfast.suite.report.Verdict;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** An input and the files that belong to it. Its groups are the folders above it. */
public record GoldenCase(
    List<String> groups, String name, Path input, Layout layout, Map<Role, Path> files) {
  public Path folder() {
    return requireNonNull(input.getParent());
  }

  public Result result(Verdict verdict) {
    return Result.of(groups, name, verdict);
  }

  public String id() {
    return result(Verdict.PASS).id();
  }

  /** The file that has this role, or the one that would. */
  public Path fileFor(Role role) {
    Path existing = files.get(role);
    return existing != null ? existing : FileNames.resolve(folder(), layout.fileName(role, name));
  }
}
