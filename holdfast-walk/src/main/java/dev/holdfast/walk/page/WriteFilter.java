package dev.holdfast.walk.page;

import com.fasterxml.jackson.databind.JsonNode;
import dev.holdfast.walk.model.Step;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Holds back the state-changing HTTP requests to origins for which there is no consent. */
final class WriteFilter {
  /** The browser has canonicalized the URL, which {@link java.net.URI} may still reject. */
  private static final Pattern URL =
      Pattern.compile("(https?://)(?:[^/@]*@)?((\\[[^]]+]|[^/:]+)(?::\\d+)?)([^#]*)");

  private static final Set<String> ACTION_TYPES = Set.of("Document", "XHR", "Fetch", "Ping");
  private static final Set<String> UNOBSERVABLE_TYPES = Set.of("Ping", "CSPViolationReport");

  private final Site site;
  private boolean isDestructiveStep;

  WriteFilter(Site site) {
    this.site = site;
  }

  /** Until the next step, the GET requests of a control that says "Delete" count as writes. */
  void beginStep(Step step) {
    String label =
        switch (step.kind()) {
          case CLICK, DOUBLE_CLICK, PRESS -> step.target() == null ? "" : step.target().label();
          case SELECT -> step.value();
          default -> "";
        };
    isDestructiveStep = RequestClassifier.isDestructiveLabel(label);
  }

  /** Takes the parameters of {@code Fetch.requestPaused}. A request that it rejects is counted. */
  boolean admitRequest(JsonNode paused, Tab tab) {
    JsonNode request = paused.path("request");
    Matcher url = URL.matcher(request.path("url").asText());
    // The proxy blocks other hosts altogether.
    if (!url.lookingAt() || !site.hosts().allows(url.group(3))) {
      return true;
    }
    String origin = url.group(1) + url.group(2);
    if (site.consent().isAllowed(origin)) {
      return true;
    }
    String method = request.path("method").asText();
    String target = url.group(4);
    String path = target.split("\\?", 2)[0];
    String type = paused.path("resourceType").asText();
    Map<String, String> headers = new HashMap<>();
    request.path("headers").forEachEntry((name, value) -> headers.put(name, value.asText()));
    boolean isAction = ACTION_TYPES.contains(type) && !RequestClassifier.isAsset(path);
    boolean isDestructive =
        RequestClassifier.isDestructiveTarget(target, site.start().getRawPath())
            || (isAction
                && (isDestructiveStep
                    || RequestClassifier.isDestructiveQuestion(tab.dialogs.getAcceptedQuestion())));
    boolean isWrite =
        RequestClassifier.hasUnsafeMethod(method, headers)
            || (isDestructive && !method.equals("OPTIONS") && !isStartingPage(origin, target));
    boolean isObservable =
        !UNOBSERVABLE_TYPES.contains(type)
            && !tab.traffic.isFromEarlierWalk(paused.path("networkId").asText());
    return !isWrite
        || site.consent()
            .admitRequest(origin, site.mask().apply(method + " " + path), isObservable);
  }

  private boolean isStartingPage(String origin, String target) {
    String path = site.start().getRawPath();
    String query = site.start().getRawQuery();
    return origin.equals(site.origin())
        && target.equals((path.isEmpty() ? "/" : path) + (query == null ? "" : "?" + query));
  }
}
