package dev.holdfast.walk.search;

import dev.holdfast.core.facts.WalkFacts;
import dev.holdfast.core.findings.Finding;
import dev.holdfast.walk.model.Step;
import dev.holdfast.walk.page.Driver;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The views that a search has seen and the steps between them, for the report. */
public final class Atlas {
  private static final int MOST_VIEWS = 200;
  private static final int MOST_PICTURES = 60;

  /** Of the search's time. A view that has to go without a picture may get one on a later visit. */
  private static final double SHARE_FOR_PICTURES = 0.03;

  private final Driver driver;
  private final long started = System.nanoTime();
  private final Map<Integer, Integer> indexByKey = new HashMap<>();
  private final List<WalkFacts.View> views = new ArrayList<>();
  private final Map<List<Integer>, WalkFacts.Move> moves = new LinkedHashMap<>();
  private int pictures;
  private long nanosOnPictures;

  Atlas(Driver driver) {
    this.driver = driver;
  }

  /** Notes the view that the browser shows now. */
  void see(View view) {
    if (views.size() < MOST_VIEWS && indexByKey.putIfAbsent(view.key, views.size()) == null) {
      views.add(new WalkFacts.View(view.survey.path(), ""));
    }
    Integer index = indexByKey.get(view.key);
    long now = System.nanoTime();
    if (index != null
        && !view.offers.isEmpty()
        && views.get(index).screenshot().isEmpty()
        && pictures < MOST_PICTURES
        && nanosOnPictures <= SHARE_FOR_PICTURES * (now - started)) {
      String png = driver.screenshot(null).map(Base64.getEncoder()::encodeToString).orElse("");
      views.set(index, new WalkFacts.View(view.survey.path(), png));
      pictures++;
      nanosOnPictures += System.nanoTime() - now;
    }
  }

  void took(View before, Step step, View after) {
    see(after);
    Integer from = indexByKey.get(before.key);
    Integer to = indexByKey.get(after.key);
    if (from != null && to != null && !from.equals(to)) {
      moves.computeIfAbsent(
          List.of(from, to), none -> new WalkFacts.Move(from, to, step.describe()));
    }
  }

  public WalkFacts facts(String start, List<Finding> findings) throws IOException {
    List<WalkFacts.Fault> faults = new ArrayList<>();
    for (Finding finding : findings) {
      byte[] png =
          finding.screenshot() == null ? new byte[0] : Files.readAllBytes(finding.screenshot());
      String picture = Base64.getEncoder().encodeToString(png);
      faults.add(
          new WalkFacts.Fault(
              finding.message(), finding.steps(), finding.replay().toString(), picture));
    }
    return new WalkFacts(
        System.currentTimeMillis(), start, views, List.copyOf(moves.values()), faults);
  }
}
