package dev.holdfast.walk.web;

import static java.util.Objects.requireNonNull;

import dev.holdfast.core.Terminal;
import dev.holdfast.walk.browser.WriteConsent;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** Asks on the terminal whether a server's data may change. Without one, the answer is no. */
public final class ConsentPrompt {
  /** One command may replay many findings. */
  private final Map<String, Boolean> answersByOrigin = new HashMap<>();

  private Consumer<Duration> waitListener = time -> {};

  void setWaitListener(Consumer<Duration> listener) {
    waitListener = listener;
  }

  boolean askConsent(WriteConsent.Blocked blocked) {
    return Terminal.isPresent()
        && answersByOrigin.computeIfAbsent(blocked.origin(), origin -> readAnswer(blocked));
  }

  private boolean readAnswer(WriteConsent.Blocked blocked) {
    long start = System.nanoTime();
    String answer =
        requireNonNull(System.console())
            .readLine(
                "%nThe page wants to send %s to %s.%nMay Holdfast change and delete data there? [y/N] ",
                blocked.firstRequest(), blocked.origin());
    waitListener.accept(Duration.ofNanos(System.nanoTime() - start));
    return answer != null && answer.strip().matches("(?i)y|yes");
  }
}
