package dev.holdfast.walk.browser;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/** The origins whose state a walk may change, and the requests to others that were blocked. */
public final class WriteConsent {
  /**
   * The blocked requests to one origin.
   *
   * @param firstRequest its method and path
   */
  public record Blocked(String origin, String firstRequest, long count) {}

  private final Set<String> allowedOrigins;
  private final Predicate<Blocked> prompt;
  private final Set<String> promptedOrigins = new HashSet<>();
  private final Map<String, Blocked> blockedByOrigin = new TreeMap<>();
  private long observableCount;

  /**
   * @param prompt asks the user about an origin, and returns whether they consent
   */
  public WriteConsent(Collection<String> allowedOrigins, Predicate<Blocked> prompt) {
    this.allowedOrigins = new HashSet<>(allowedOrigins);
    this.prompt = prompt;
  }

  public static WriteConsent denyAll() {
    return new WriteConsent(List.of(), blocked -> false);
  }

  public synchronized void allow(String origin) {
    allowedOrigins.add(origin);
    blockedByOrigin.remove(origin);
  }

  public synchronized boolean isAllowed(String origin) {
    return allowedOrigins.contains(origin);
  }

  /**
   * Returns whether a state-changing request may be sent, and counts it if not.
   *
   * @param isObservable whether blocking it can change what the page does
   */
  public synchronized boolean admitRequest(String origin, String request, boolean isObservable) {
    if (isAllowed(origin)) {
      return true;
    }
    blockedByOrigin.merge(
        origin,
        new Blocked(origin, request, 1),
        (first, next) -> new Blocked(origin, first.firstRequest, first.count + 1));
    observableCount += isObservable ? 1 : 0;
    return false;
  }

  /** Prompts once for each origin with a blocked request. Returns whether any was allowed. */
  public boolean promptForBlockedOrigins() {
    boolean isAnyAllowed = false;
    for (Blocked blocked : getBlocked()) {
      if (promptedOrigins.add(blocked.origin) && prompt.test(blocked)) {
        allow(blocked.origin);
        isAnyAllowed = true;
      }
    }
    return isAnyAllowed;
  }

  /** How many blocked requests a page could observe. It never decreases. */
  public synchronized long getObservableCount() {
    return observableCount;
  }

  public synchronized List<Blocked> getBlocked() {
    return List.copyOf(blockedByOrigin.values());
  }
}
