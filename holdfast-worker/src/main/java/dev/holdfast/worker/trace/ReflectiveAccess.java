package dev.holdfast.worker.trace;

import dev.holdfast.runtime.state.Fields;
import dev.holdfast.runtime.state.Node;
import dev.holdfast.runtime.state.Snapshot;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reports an access by reflection to the listener as the field instruction that it replaces. */
final class ReflectiveAccess {
  private static final int MAX_GRAPH_SIZE = 30_000;

  private ReflectiveAccess() {}

  static void reportField(@Nullable Field field, @Nullable Object target, boolean isWrite) {
    if (field == null || !ProgramLoader.loaded(field.getDeclaringClass())) {
      return;
    }
    FieldSite site = Sites.field(Sites.numberOf(field));
    if (Modifier.isStatic(field.getModifiers())) {
      if (!isWrite) {
        Trace.listener.readStatic(site);
      } else if (!Modifier.isFinal(field.getModifiers())) {
        Trace.listener.writingStatic(site);
      }
    } else if (target != null && field.getDeclaringClass().isInstance(target)) {
      if (isWrite) {
        Trace.listener.writing(target, site);
      } else if (Trace.hearsReads) {
        Trace.listener.reading(target, site);
      }
    }
  }

  /** For an access through an offset or a handle, which may be to any field of {@code target}. */
  static void reportEveryField(Object target, boolean isWrite) {
    if (ProgramLoader.loaded(target.getClass())) {
      Fields.of(target.getClass()).forEach(field -> reportField(field, target, isWrite));
    } else if (isWrite && target.getClass().isArray()) {
      Trace.listener.writing(target, null);
    }
  }

  /** Serialization reads all that {@code root} leads to. */
  static void reportGraphRead(Object root) {
    Snapshot snapshot = new Snapshot(live -> null, MAX_GRAPH_SIZE);
    snapshot.take(root);
    List<Object> objects =
        snapshot.nodes().stream()
            .filter(node -> node.kind == Node.Kind.OBJECT)
            .map(snapshot::liveOf)
            .collect(Collectors.toList());
    objects.forEach(object -> reportEveryField(object, false));
  }
}
