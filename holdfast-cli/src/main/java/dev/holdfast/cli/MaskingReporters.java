package dev.holdfast.cli;

import dev.holdfast.core.AtomicFiles;
import dev.holdfast.core.settings.SecretMasker;
import dev.holdfast.suite.report.Reporter;
import dev.holdfast.suite.report.Result;
import dev.holdfast.suite.report.Summary;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Function;

/** Reporters that mask secrets before a format escapes them. */
final class MaskingReporters {
  private MaskingReporters() {}

  /** Writes {@code file} when the run finishes, with every recognized secret masked. */
  static Reporter createForFile(Path file, Function<Appendable, Reporter> format) {
    return summary -> {
      Summary masked = maskSummary(summary);
      StringBuilder text = new StringBuilder();
      Reporter reporter = format.apply(text);
      for (Result result : masked.results()) {
        reporter.result(result);
      }
      reporter.finish(masked);
      AtomicFiles.write(file, text.toString());
    };
  }

  /** Masks known secrets only, so that a failure about an email address stays readable. */
  static Reporter createForConsole(Reporter console) {
    SecretMasker masker = SecretMasker.forDirectory(Path.of(""));
    return new Reporter() {
      @Override
      public void result(Result result) throws IOException {
        console.result(result.mapText(masker::maskKnown));
      }

      @Override
      public void finish(Summary summary) throws IOException {
        console.finish(summary.mapText(masker::maskKnown));
      }
    };
  }

  static Summary maskSummary(Summary summary) {
    SecretMasker masker = SecretMasker.forDirectory(Path.of(""));
    // The first pass finds a secret that a later result names and an earlier one contains.
    var unused = summary.mapText(masker::mask);
    return summary.mapText(masker::mask);
  }
}
