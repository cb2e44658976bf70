package dev.holdfast.walk.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.holdfast.walk.browser.DevTools;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Which blocks of the application's JavaScript have run, as V8 counts them. */
public final class Coverage {
  /** A shorter block is a bare return, or the bracket after one. */
  private static final int SHORTEST_GAP = 9;

  private final UnaryOperator<String> shorten;
  private final Map<String, Script> scripts = new LinkedHashMap<>();
  private final Map<String, Script> byScriptId = new HashMap<>();
  private final Map<String, String> requestByUrl = new HashMap<>();

  private DevTools.@Nullable Session tab;

  /**
   * What one step ran.
   *
   * @param newCode how many characters ran for the first time
   * @param route equal for steps that ran the same functions and passed by the same blocks
   * @param uncalled the functions that were not called, inside those that were
   * @param writes the names that it seems to have written to
   */
  public record Gain(
      int newCode,
      int route,
      List<Script.Span> functions,
      List<Script.Span> uncalled,
      List<Gap> gaps,
      Set<String> writes) {
    static final Gain NONE = new Gain(0, 0, List.of(), List.of(), List.of(), Set.of());

    /** Whether a function ran that passes a test on its own account, and not for one inside it. */
    public boolean ranOne(Predicate<Script.Span> test) {
      return functions.stream()
          .filter(test)
          .anyMatch(function -> uncalled.stream().filter(function::holds).noneMatch(test));
    }
  }

  Coverage(UnaryOperator<String> shorten) {
    this.shorten = shorten;
  }

  public Collection<Script> scripts() {
    return scripts.values();
  }

  public long coveredCharacters() {
    return scripts.values().stream().mapToLong(script -> script.covered.cardinality()).sum();
  }

  public long characters() {
    return scripts.values().stream().mapToLong(Script::length).sum();
  }

  void watch(DevTools.Session session) {
    tab = session;
    byScriptId.clear();
    session.on(
        "Network.responseReceived",
        event -> {
          if (event.path("type").asText().matches("Script|Document")) {
            requestByUrl.put(
                shorten.apply(event.path("response").path("url").asText()),
                event.path("requestId").asText());
          }
        });
    session.send("Profiler.enable");
    session.call("Profiler.startPreciseCoverage", "callCount", true, "detailed", true);
  }

  /** What has run since the last call. */
  Gain take(UnaryOperator<DevTools.Reply> await) {
    JsonNode taken = await.apply(requireNonNull(tab).send("Profiler.takePreciseCoverage")).result();
    int newCode = 0;
    int route = 0;
    List<Script.Span> functions = new ArrayList<>();
    List<Script.Span> uncalled = new ArrayList<>();
    List<Gap> gaps = new ArrayList<>();
    Set<String> writes = new HashSet<>();
    for (JsonNode entry : taken.path("result")) {
      Script script = scriptOf(entry, await);
      if (script == null) {
        continue;
      }
      BitSet ran = new BitSet();
      for (JsonNode function : entry.path("functions")) {
        JsonNode ranges = function.path("ranges");
        Script.Span whole = spanOf(script, ranges.path(0));
        // Ranges are nested, outermost first, so a later one overrides an earlier.
        for (JsonNode range : ranges) {
          Script.Span block = spanOf(script, range);
          boolean hasRun = range.path("count").asInt() > 0;
          ran.set(block.start(), block.end(), hasRun);
          if (!hasRun && !block.equals(whole)) {
            route += 31 * block.start() + block.end();
            gaps.add(new Gap(whole.start(), block, false));
          }
        }
        if (ran.get(whole.start()) || ranges.size() > 1) {
          route += 31 * whole.start() + whole.end();
          functions.add(whole);
        } else {
          uncalled.add(whole);
        }
      }
      script.assertionsIn(ran).forEach(call -> gaps.add(new Gap(call.start(), call, true)));
      script.addWrites(ran, writes);
      ran.andNot(script.covered);
      newCode += ran.cardinality();
      script.covered.or(ran);
    }
    gaps.removeIf(gap -> !gap.isOpen() || gap.code().length() < SHORTEST_GAP);
    return new Gain(newCode, route, functions, uncalled, gaps, writes);
  }

  private static Script.Span spanOf(Script script, JsonNode range) {
    return new Script.Span(
        script, range.path("startOffset").asInt(), range.path("endOffset").asInt());
  }

  private @Nullable Script scriptOf(JsonNode entry, UnaryOperator<DevTools.Reply> await) {
    String url = entry.path("url").asText();
    String id = entry.path("scriptId").asText();
    JsonNode whole = entry.path("functions").path(0).path("ranges").path(0);
    if (byScriptId.containsKey(id)
        || !url.startsWith("http")
        || whole.path("startOffset").asInt() != 0) {
      return byScriptId.get(id);
    }
    String path = shorten.apply(url);
    int length = whole.path("endOffset").asInt();
    // Pages such as /orders/1 and /orders/2 hold the same script.
    String key = path.replaceAll("/\\d+(?=/|$)", "/0") + " " + length;
    Script script = scripts.computeIfAbsent(key, unseen -> new Script(path, length));
    if (script.source().isEmpty() && requestByUrl.containsKey(path)) {
      DevTools.Reply body =
          await.apply(
              requireNonNull(tab)
                  .send("Network.getResponseBody", "requestId", requestByUrl.get(path)));
      script.readFrom(new String(body.body(), UTF_8));
    }
    byScriptId.put(id, script);
    return script;
  }
}
