package dev.holdfast.walk.page;

import com.fasterxml.jackson.databind.JsonNode;
import dev.holdfast.walk.browser.DevTools;
import dev.holdfast.walk.model.Fault;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Gathers what goes wrong in a tab, from one step to the next. */
final class Faults {
  private static final Map<String, Fault.Type> CONSOLE_TYPES =
      Map.of(
          "error", Fault.Type.ERROR, "warning", Fault.Type.WARNING, "assert", Fault.Type.ASSERTION);
  private static final Pattern FAILED_REQUEST =
      Pattern.compile("(?i)fetch|network|socket|xhr|ajax|request|connect|load|event\\b|status:? 0");
  private static final Pattern UNDEFINED_NAME =
      Pattern.compile("ReferenceError: \\S+ is not defined");
  private static final int DEEPEST_FRAME = 4;

  private final Site site;
  private final Map<Object, Fault> gathered = new LinkedHashMap<>();
  private final Set<String> typed = new LinkedHashSet<>();
  private int unnumbered;
  private boolean excused;
  private final Set<String> undefinedNameErrors = new LinkedHashSet<>();
  private boolean isScriptBlocked;
  private long blockedCountAtStart;

  Faults(Site site) {
    this.site = site;
  }

  /** The page and each worker number their exceptions separately. */
  private record Thrown(DevTools.Session in, int number) {
    Thrown(DevTools.Session in, JsonNode numbered) {
      this(in, numbered.path("exceptionId").asInt());
    }
  }

  void listenTo(DevTools.Session session) {
    session.on("Runtime.exceptionThrown", event -> thrown(session, event.path("exceptionDetails")));
    session.on("Runtime.exceptionRevoked", event -> gathered.remove(new Thrown(session, event)));
    session.on("Runtime.consoleAPICalled", this::logged);
  }

  void add(Fault.Type type, String message) {
    addUnlessCausedByBlocking(
        --unnumbered, Fault.of(type, site.mask().apply(message), List.of(), typed));
  }

  /** Whether a write was blocked in this walk. Any fault after that may be its consequence. */
  boolean isWriteBlocked() {
    return site.consent().getObservableCount() > blockedCountAtStart;
  }

  void resetBlockedWrites() {
    blockedCountAtStart = site.consent().getObservableCount();
  }

  void onScriptBlocked() {
    isScriptBlocked = true;
  }

  /** The errors about names that a script from a blocked host may have defined. */
  List<String> getUndefinedNameErrors() {
    return List.copyOf(undefinedNameErrors);
  }

  private void addUnlessCausedByBlocking(Object key, Fault fault) {
    if (isWriteBlocked()) {
      return;
    }
    if (isScriptBlocked && UNDEFINED_NAME.matcher(fault.message()).find()) {
      if (!site.settings().ignores(fault.describe())) {
        undefinedNameErrors.add(fault.message());
      }
    } else {
      gathered.put(key, fault);
    }
  }

  void noteTyped(String text) {
    typed.add(text);
  }

  /**
   * The walker itself refused a request in this step, so errors about requests are not the
   * application's.
   */
  void excuseStep() {
    excused = true;
  }

  void beginWalk() {
    typed.clear();
    resetBlockedWrites();
    // The starting page's own status is known before its document is.
    gathered.values().removeIf(fault -> fault.type() != Fault.Type.SERVER);
    excused = false;
  }

  List<Fault> take() {
    List<Fault> faults =
        gathered.values().stream()
            .filter(fault -> !(excused && FAILED_REQUEST.matcher(fault.message()).find()))
            .filter(fault -> !site.settings().ignores(fault.describe()))
            .distinct()
            .toList();
    gathered.clear();
    excused = false;
    return faults;
  }

  private void thrown(DevTools.Session session, JsonNode details) {
    String text = details.path("text").asText();
    Fault.Type type = text.contains("(in promise)") ? Fault.Type.REJECTION : Fault.Type.UNCAUGHT;
    String message = details.has("exception") ? textOf(details.path("exception")) : text;
    // An error's own stack says where it was made; the event's may say where it was passed on.
    List<String> stack =
        Pattern.compile("(?m)^\\s+at .*?(https?://\\S+?)(:\\d+:\\d+)\\)?$")
            .matcher(message)
            .results()
            .map(frame -> site.shorten(frame.group(1)) + frame.group(2))
            .limit(DEEPEST_FRAME)
            .toList();
    addUnlessCausedByBlocking(
        new Thrown(session, details),
        Fault.of(
            type, site.mask().apply(message), stack.isEmpty() ? stackOf(details) : stack, typed));
  }

  private void logged(JsonNode call) {
    Fault.Type type = CONSOLE_TYPES.get(call.path("type").asText());
    if (type == null) {
      return;
    }
    String message = "";
    for (JsonNode argument : call.path("args")) {
      Matcher slot = Pattern.compile("%[sdifoOc]").matcher(message);
      String text = textOf(argument);
      message =
          slot.find()
              ? slot.replaceFirst(slot.group().equals("%c") ? "" : Matcher.quoteReplacement(text))
              : message + " " + text;
    }
    addUnlessCausedByBlocking(
        --unnumbered, Fault.of(type, site.mask().apply(message), stackOf(call), typed));
  }

  private List<String> stackOf(JsonNode event) {
    return event
        .path("stackTrace")
        .path("callFrames")
        .valueStream()
        .filter(frame -> frame.path("url").asText().startsWith("http"))
        .map(
            frame ->
                site.shorten(frame.path("url").asText())
                    + (":" + (frame.path("lineNumber").asInt() + 1))
                    + (":" + (frame.path("columnNumber").asInt() + 1)))
        .limit(DEEPEST_FRAME)
        .toList();
  }

  private static String textOf(JsonNode value) {
    if (value.has("value")) {
      return value.path("value").asText();
    }
    if (value.path("className").asText().equals("Object") && value.has("preview")) {
      return value
          .path("preview")
          .path("properties")
          .valueStream()
          .map(property -> property.path("name").asText() + ": " + property.path("value").asText())
          .collect(Collectors.joining(", ", "{", "}"));
    }
    return value.path("description").asText(value.path("type").asText());
  }
}
