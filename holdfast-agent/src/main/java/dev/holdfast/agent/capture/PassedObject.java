package dev.holdfast.agent.capture;

import dev.holdfast.agent.edge.ArgumentFields;
import dev.holdfast.agent.recording.Fill;
import dev.holdfast.runtime.state.Fields;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;

/** An argument as it went to a collaborator, kept to see which fields the collaborator sets. */
final class PassedObject {
  private final int position;
  private final Class<?> type;
  private final ArgumentFields fields;

  PassedObject(int position, Object live) {
    this.position = position;
    type = live.getClass();
    fields = new ArgumentFields(live);
  }

  void addFills(Graph graph, List<Fill> fills) {
    for (Map.Entry<Field, Object> filled : fields.findFilled().entrySet()) {
      fills.add(
          new Fill(position, Fields.key(type, filled.getKey()), graph.take(filled.getValue())));
    }
  }
}
