package dev.holdfast.suite.report;

import static java.util.stream.Collectors.toList;

import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** The skip and expected-failure lists of a settings file, each entry a {@link NamePattern}. */
public final class CaseLists {
  public static final CaseLists NONE =
      new CaseLists(Collections.emptyList(), Collections.emptyList());

  private final List<NamePattern> skip;
  private final List<NamePattern> expectedFailures;

  public CaseLists(List<String> skip, List<String> expectedFailures) {
    this.skip = skip.stream().map(NamePattern::new).collect(toList());
    this.expectedFailures = expectedFailures.stream().map(NamePattern::new).collect(toList());
  }

  public boolean skips(String id) {
    return skip.stream().anyMatch(entry -> entry.matches(id));
  }

  public boolean expectsFailure(String id) {
    return expectedFailures.stream().anyMatch(entry -> entry.matches(id));
  }

  /** Turns a plain pass or failure into what the lists make of it. Skipping wins. */
  public Result judge(Result result) {
    if (skips(result.id())) {
      return Result.of(result.groups(), result.name(), Verdict.SKIP)
          .withMessage("on the skip list");
    }
    if (!expectsFailure(result.id())) {
      return result;
    }
    switch (result.verdict()) {
      case PASS:
        return result
            .withVerdict(Verdict.XPASS)
            .withMessage("it passes now; take it off the expected-failure list");
      case FAIL:
        return result.withVerdict(Verdict.XFAIL);
      default:
        return result;
    }
  }

  /** The entries that match none of the ids: most likely misspelt or out of date. */
  public List<String> unused(Collection<String> ids) {
    return Stream.concat(skip.stream(), expectedFailures.stream())
        .filter(entry -> ids.stream().noneMatch(entry::matches))
        .map(NamePattern::toString)
        .collect(toList());
  }
}
