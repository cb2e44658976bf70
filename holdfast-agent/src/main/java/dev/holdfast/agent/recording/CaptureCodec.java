package dev.holdfast.agent.recording;

import dev.holdfast.runtime.state.Call;
import dev.holdfast.runtime.state.Node;
import dev.holdfast.runtime.state.StateText;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A capture as a record: the state text of its values, then its structure, which uses them in turn.
 */
final class CaptureCodec {
  private CaptureCodec() {}

  static void write(Capture capture, Payload.Writer out) {
    Payload.Writer structure = new Payload.Writer();
    List<@Nullable Object> values = new ArrayList<>();
    writeCall(capture.call, structure, values);
    values.add(capture.receiver);
    writeOutcome(capture.outcome, structure, values);
    structure.flag(capture.masked).flag(capture.onMainThread).texts(capture.statics.keySet());
    values.addAll(capture.statics.values());
    structure.number(capture.interactions.size());
    for (Interaction interaction : capture.interactions) {
      values.add(interaction.collaborator);
      writeCall(interaction.call, structure, values);
      writeOutcome(interaction.outcome, structure, values);
      writeDeeds(interaction, structure, values);
    }
    structure.number(capture.answers.size());
    for (Call answer : capture.answers) {
      writeCall(answer, structure, values);
    }
    Map<String, @Nullable Object> roots = new LinkedHashMap<>();
    for (Object value : values) {
      roots.put("v" + roots.size(), value);
    }
    out.text(StateText.write(roots)).append(structure);
  }

  static Capture read(Payload.Reader in) {
    Iterator<@Nullable Object> values = StateText.read(in.text()).values().iterator();
    Capture capture = new Capture(readCall(in, values), values.next());
    capture.outcome = readOutcome(in, values);
    capture.masked = in.flag();
    capture.onMainThread = in.flag();
    for (String field : in.texts()) {
      capture.statics.put(field, values.next());
    }
    for (long left = in.number(); left > 0; left--) {
      Node collaborator = nextNode(values);
      Interaction interaction =
          new Interaction(collaborator, readCall(in, values), readOutcome(in, values));
      readDeeds(interaction, in, values);
      capture.interactions.add(interaction);
    }
    for (long left = in.number(); left > 0; left--) {
      capture.answers.add(readCall(in, values));
    }
    return capture;
  }

  private static void writeDeeds(
      Interaction interaction, Payload.Writer out, List<@Nullable Object> values) {
    out.number(interaction.fills.size());
    for (Fill fill : interaction.fills) {
      out.number(fill.argument).text(fill.field);
      values.add(fill.value);
    }
    Callback callback = interaction.callback;
    out.flag(callback != null);
    if (callback != null) {
      out.number(callback.argument).number(callback.times).number(callback.handed.size());
      values.addAll(callback.handed);
    }
  }

  private static void readDeeds(
      Interaction interaction, Payload.Reader in, Iterator<@Nullable Object> values) {
    for (long left = in.number(); left > 0; left--) {
      interaction.fills.add(new Fill((int) in.number(), in.text(), values.next()));
    }
    if (in.flag()) {
      Callback callback = new Callback((int) in.number(), (int) in.number(), new ArrayList<Node>());
      for (long left = in.number(); left > 0; left--) {
        callback.handed.add(nextNode(values));
      }
      interaction.callback = callback;
    }
  }

  private static Node nextNode(Iterator<@Nullable Object> values) {
    Object value = values.next();
    if (!(value instanceof Node)) {
      throw new IllegalArgumentException("an object is missing");
    }
    return (Node) value;
  }

  private static void writeCall(Call call, Payload.Writer out, List<@Nullable Object> values) {
    out.text(call.owner).text(call.name).texts(call.parameterTypes).number(call.arguments.size());
    values.addAll(call.arguments);
  }

  private static Call readCall(Payload.Reader in, Iterator<@Nullable Object> values) {
    Call call = new Call(in.text(), in.text(), in.texts(), new ArrayList<@Nullable Object>());
    for (long left = in.number(); left > 0; left--) {
      call.arguments.add(values.next());
    }
    return call;
  }

  // The message is a value because state text, unlike UTF-8, keeps a lone surrogate.
  private static void writeOutcome(
      Outcome outcome, Payload.Writer out, List<@Nullable Object> values) {
    out.optionalText(outcome.thrown);
    values.add(outcome.thrown == null ? outcome.value : outcome.message);
  }

  private static Outcome readOutcome(Payload.Reader in, Iterator<@Nullable Object> values) {
    String thrown = in.optionalText();
    Object value = values.next();
    return thrown == null ? Outcome.returned(value) : Outcome.threw(thrown, (String) value);
  }
}
