package dev.holdfast.agent.capture;

import dev.holdfast.agent.bridge.HoldfastHooks;
import dev.holdfast.agent.recording.Capture;
import dev.holdfast.agent.recording.Fill;
import dev.holdfast.agent.recording.Interaction;
import dev.holdfast.agent.recording.Launch;
import dev.holdfast.agent.recording.Outcome;
import dev.holdfast.agent.recording.RecordingRewriter;
import dev.holdfast.agent.rules.Rules;
import dev.holdfast.runtime.secrets.Secrets;
import dev.holdfast.runtime.state.Call;
import dev.holdfast.runtime.state.Node;
import dev.holdfast.runtime.state.Types;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Replaces the secrets in what is about to be written. */
final class Masking implements RecordingRewriter.Editor {
  private static final int MAX_SEEN_VALUES = 4096;

  /** Spares a value that is passed around again the lock and the scan. */
  private final Set<Object> seenValues = ConcurrentHashMap.newKeySet();

  private final boolean isOn;
  private final Secrets secrets;

  Masking(Rules rules) {
    isOn = rules.masksSecrets();
    secrets = new Secrets(rules.secretNames(), rules.secretShapes(), rules.notSecretNames());
    secrets.expectUnmaskedInput();
    secrets.follow(System.getenv());
    secrets.follow(System.getProperties());
  }

  long replacements() {
    return secrets.replacements();
  }

  int getKnownCount() {
    return isOn ? secrets.getKnownCount() : 0;
  }

  boolean hasForgotten() {
    return secrets.hasForgotten();
  }

  /** Takes a live value, and calls none of the program's code. */
  @SuppressWarnings("JavaUtilDate")
  void learn(String name, Object live) {
    Object value = live;
    if (live instanceof char[]) {
      value = new String((char[]) live);
    } else if (!(live instanceof String || live instanceof Long)) {
      // A collection's toString would call the program's.
      if (!Types.isJdk(live.getClass()) || !(live instanceof Date || live instanceof Temporal)) {
        return;
      }
      value = live instanceof Date ? (Object) ((Date) live).getTime() : live.toString();
    }
    // In put("field", "apiKey"), the constant that looks like a key is the value.
    if (!name.equals(value) && !seenValues.contains(value)) {
      if (seenValues.size() >= MAX_SEEN_VALUES) {
        seenValues.clear();
      }
      secrets.learn(name, value);
      seenValues.add(value);
      HoldfastHooks.ignoresSecrets = secrets.hasForgotten();
    }
  }

  @Override
  public synchronized boolean edit(Launch launch) {
    long before = replacements();
    maskOptions(launch);
    maskArguments(launch);
    return replacements() > before;
  }

  @Override
  public synchronized boolean edit(Capture capture) {
    long before = replacements();
    String[] noNames = new String[capture.call.arguments.size()];
    Arrays.fill(noNames, "");
    mask(capture, noNames);
    return replacements() > before;
  }

  void maskOptions(Launch launch) {
    long before = replacements();
    for (int i = 0; isOn && i < launch.options.size(); i++) {
      String option = launch.options.get(i);
      int value = option.indexOf('=') + 1;
      if (option.startsWith("-D") && value > 0) {
        String name = option.substring(2, value - 1);
        launch.options.set(i, "-D" + name + '=' + secrets.mask(name, option.substring(value)));
      }
    }
    launch.masked |= replacements() > before;
  }

  void maskArguments(Launch launch) {
    long before = replacements();
    Object[] words = launch.arguments.toArray();
    if (isOn) {
      followOptionValues(launch.arguments);
      secrets.mask(null, new Node(Node.Kind.ARRAY, "[Ljava.lang.String;").withElements(words));
    }
    for (int i = 0; i < words.length; i++) {
      launch.arguments.set(i, String.valueOf(words[i]));
    }
    launch.masked |= replacements() > before;
  }

  private void followOptionValues(List<String> words) {
    for (int i = 0; i < words.size(); i++) {
      String[] option = words.get(i).split("=", 2);
      if (option[0].startsWith("-") && (option.length == 2 || i + 1 < words.size())) {
        String value = option.length == 2 ? option[1] : words.get(i + 1);
        if (option.length == 2 || !value.startsWith("-")) {
          secrets.follow(Collections.singletonMap(option[0], value));
        }
      }
    }
  }

  /** Changes the capture in place. A parameter's name is null if its class file has none. */
  synchronized void mask(Capture capture, @Nullable String[] parameterNames) {
    if (isOn) {
      Slots slots = new Slots(parameterNames);
      slots.visit(capture);
      long before = replacements();
      slots.maskAll(secrets);
      capture.masked |= replacements() > before;
      slots.visit(capture);
    }
  }

  /**
   * A capture's values with the names that they go by. They are masked as one graph, so that a
   * secret found in one is replaced in all, and no node is masked twice. The first visit collects
   * them, and the second, in the same order, puts the masked ones back.
   */
  private static final class Slots {
    private final @Nullable String[] parameterNames;
    private final List<Node> slots = new ArrayList<>();
    private int next = -1;

    Slots(@Nullable String[] parameterNames) {
      this.parameterNames = parameterNames;
    }

    void maskAll(Secrets secrets) {
      secrets.mask(
          null, new Node(Node.Kind.ARRAY, "[Ljava.lang.Object;").withElements(slots.toArray()));
      next = 0;
    }

    void visit(Capture capture) {
      Call call = capture.call;
      value("", null, capture.receiver);
      for (int i = 0; i < call.arguments.size(); i++) {
        String name = parameterNames[i];
        Object key = i == 1 ? call.arguments.get(0) : null;
        String unnamed = call.arguments.size() == 1 ? call.name : "";
        call.arguments.set(i, value(name == null ? unnamed : name, key, call.arguments.get(i)));
      }
      for (Map.Entry<String, @Nullable Object> field : capture.statics.entrySet()) {
        String name = field.getKey().substring(field.getKey().indexOf('#') + 1);
        field.setValue(value(name, null, field.getValue()));
      }
      for (int i = 0; i < capture.interactions.size(); i++) {
        Interaction asked = capture.interactions.get(i);
        pairs(asked.call.name, asked.call.arguments);
        Outcome answer = outcome(asked.call, asked.outcome);
        for (int j = 0; j < asked.fills.size(); j++) {
          Fill fill = asked.fills.get(j);
          asked.fills.set(j, fill.withValue(value(fill.field, null, fill.value)));
        }
        capture.interactions.set(i, asked.withOutcome(answer));
      }
      for (int i = 0; i < capture.answers.size(); i++) {
        Call answer = capture.answers.get(i);
        boolean isNamed = answer.owner.equals("ENV") || answer.owner.equals("PROPERTY");
        pairs(isNamed ? answer.name : "", answer.arguments);
        String key = (String) Objects.requireNonNull(value("", null, answer.name));
        capture.answers.set(
            i, new Call(answer.owner, key, answer.parameterTypes, answer.arguments));
      }
      capture.outcome = outcome(call, capture.outcome);
    }

    /** As in setHeader(name, value). A null where a name would be starts a row. */
    private void pairs(String name, List<@Nullable Object> values) {
      Object key = null;
      for (int i = 0; i < values.size(); i++) {
        Object value = values.get(i);
        values.set(i, value(name, key, value));
        key = key == null ? value : null;
      }
    }

    /** As of getPassword(), or of getHeader("Authorization"). */
    private Outcome outcome(Call call, Outcome outcome) {
      if (outcome.thrown != null) {
        return Outcome.threw(outcome.thrown, (String) value("", null, outcome.message));
      }
      Object key = call.arguments.isEmpty() ? null : call.arguments.get(0);
      return Outcome.returned(value(call.name, key, outcome.value));
    }

    // Secrets names a field called value after its owner's type and its sibling called name.
    private @Nullable Object value(String name, @Nullable Object key, @Nullable Object value) {
      if (next >= 0) {
        return slots.get(next++).fields.get("value");
      }
      Node slot = new Node(Node.Kind.OBJECT, name);
      slot.fields.put("value", value);
      slot.fields.put("name", key instanceof String ? key : null);
      slots.add(slot);
      return value;
    }
  }
}
