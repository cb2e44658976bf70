package dev.holdfast.report.model;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * The last run of check or golden.
 *
 * @param time in epoch milliseconds; 0 if there was no run
 * @param news the results other than passes and skips
 */
public record Verdicts(long time, int total, int passed, List<Result> news, List<String> problems) {
  private static final Verdicts NONE = new Verdicts(0, 0, 0, List.of(), List.of());
  private static final int VERSION = 1;
  private static final int LONGEST_DETAIL = 50_000;

  /** The verdict is fail, xfail or xpass. */
  public record Result(String id, String verdict, String message, String detail) {}

  static Verdicts read(Path file, Masker masker, Consumer<String> warn) throws IOException {
    if (!Files.exists(file)) {
      return NONE;
    }
    JsonNode run;
    try {
      run = new ObjectMapper().readTree(file.toFile());
    } catch (JacksonException e) {
      warn.accept(file + " is damaged, and was left out. Delete it.");
      return NONE;
    }
    if (run.path("version").asInt() != VERSION) {
      warn.accept(file + " is from another version of Holdfast, and was left out.");
      return NONE;
    }
    List<Result> news = new ArrayList<>();
    for (JsonNode result : run.path("results")) {
      String verdict = result.path("verdict").asText();
      if (verdict.contains("fail") || verdict.equals("xpass")) {
        String detail = masker.text(result.path("detail").asText());
        news.add(
            new Result(
                result.path("id").asText(),
                verdict,
                masker.text(result.path("message").asText()),
                detail.length() > LONGEST_DETAIL
                    ? detail.substring(0, LONGEST_DETAIL) + "\n..."
                    : detail));
      }
    }
    List<String> problems = new ArrayList<>();
    run.path("problems").forEach(problem -> problems.add(masker.text(problem.asText())));
    run.path("inconclusive")
        .forEach(reason -> problems.add("Inconclusive: " + masker.text(reason.asText())));
    long time = Files.getLastModifiedTime(file).toMillis();
    return new Verdicts(
        time, run.at("/summary/total").asInt(), run.at("/summary/pass").asInt(), news, problems);
  }
}
