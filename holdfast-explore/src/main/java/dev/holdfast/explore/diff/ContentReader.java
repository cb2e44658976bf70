package dev.holdfast.explore.diff;

import dev.holdfast.runtime.state.Fields;
import dev.holdfast.worker.guard.Guards;
import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.scenario.Run;
import dev.holdfast.worker.scenario.Scenario;
import dev.holdfast.worker.source.Access;
import dev.holdfast.worker.source.Literals;
import dev.holdfast.worker.source.Types;
import dev.holdfast.worker.trace.ProgramLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the {@link Content} of values during one run, through accessors that only report state. */
final class ContentReader {
  /** Past these, no object is read twice, nor one that a getter creates: that may never end. */
  private static final int MAX_COMPUTED_DEPTH = 4;

  private static final int MAX_COMPUTED_PATHS = 200;
  private static final int MAX_DEPTH = 64;
  private static final int MAX_PATHS = 5_000;
  private static final Run NO_RUN = new Run(new Scenario(Collections.emptyList()));

  final Callbacks callbacks;
  private final Copy copy;
  private boolean hasBrokenLimit;

  ContentReader(Copy copy) {
    this.copy = copy;
    callbacks = new Callbacks(copy, this);
  }

  /** Whether reading, rather than the Scenario, used up the run's limits or was denied. */
  boolean hasBrokenLimit() {
    return hasBrokenLimit;
  }

  /** The collaborator that gets an argument can tell its public class too. */
  Content readArgument(@Nullable Object value) {
    Content content = new Content();
    new Traversal(content, true).visit("", value, 0);
    return content;
  }

  /** Reads the program's objects that are, or were found in, one result. Nulls are skipped. */
  Content readObjects(Object result, List<@Nullable Object> objects) {
    Content content = new Content();
    Traversal traversal = new Traversal(content, false);
    for (int i = 0; i < objects.size(); i++) {
      Object object = objects.get(i);
      if (object != null) {
        traversal.visitMembers(object == result ? "" : "[" + i + "]", object, 0);
      }
    }
    return content;
  }

  private final class Traversal {
    private final Content content;
    private final boolean includesClasses;
    private final Set<Object> ancestors = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Set<Object> visited = Collections.newSetFromMap(new IdentityHashMap<>());

    Traversal(Content content, boolean includesClasses) {
      this.content = content;
      this.includesClasses = includesClasses;
    }

    void visit(String path, @Nullable Object value, int depth) {
      visit(path, value, depth, null);
    }

    /** {@code owner} is the object whose getter returned {@code value}, if one did. */
    private void visit(String path, @Nullable Object value, int depth, @Nullable Object owner) {
      List<Object> elements = new ArrayList<>();
      int denialsBefore = Guards.denials();
      if (hasBrokenLimit || copy.isOverLimit()) {
        return;
      }
      String text = copy.describeValue(value, elements::add);
      checkLimits(denialsBefore);
      if (path.isEmpty()) {
        content.text = text;
      } else {
        content.textsByPath.put(path, text);
      }
      Set<Object> stored =
          owner != null && isPastComputedLimits(depth) && !Literals.isPlain(value)
              ? findStoredObjects(owner)
              : null;
      if (value != null && !(value instanceof Enum) && (stored == null || stored.contains(value))) {
        visitMembers(path, value, depth);
      }
      for (int i = 0; i < elements.size(); i++) {
        if (stored == null || stored.contains(elements.get(i))) {
          visitMembers(path + "[" + i + "]", elements.get(i), depth + 1);
        }
      }
    }

    void visitMembers(String path, Object value, int depth) {
      Class<?> type = value.getClass();
      String prefix = path.isEmpty() ? "" : path + '.';
      if (callbacks.register(value, prefix, content)
          || !ProgramLoader.loaded(type)
          || Sight.isStub(value)
          || ancestors.contains(value)
          || (!visited.add(value) && isPastComputedLimits(depth))) {
        return;
      } else if (depth >= MAX_DEPTH || content.textsByPath.size() >= MAX_PATHS) {
        copy.omissions.isTruncated = true;
        return;
      }
      ancestors.add(value);
      if (includesClasses && Access.PUBLIC.canName(type)) {
        content.textsByPath.put(prefix + "class", type.getSimpleName());
      }
      List<Op> getters = copy.findGetters(type);
      for (Op getter : getters) {
        visitGetter(prefix + Inspection.formatAccessor(getter), getter, value, depth);
      }
      // A collaborator in the same package, or a serializer, sees what has no public accessor.
      if (includesClasses && getters.isEmpty()) {
        Fields.of(type).stream()
            .filter(field -> !field.isSynthetic() && !Types.isJdk(field.getDeclaringClass()))
            .forEach(field -> visit(prefix + field.getName(), Fields.get(field, value), depth + 1));
      }
      ancestors.remove(value);
    }

    private void visitGetter(String path, Op getter, Object receiver, int depth) {
      if (hasBrokenLimit || copy.isOverLimit()) {
        return;
      }
      int denialsBefore = Guards.denials();
      try {
        // Getters use no Run; the Scenario's own is not available while it is running.
        Object value = getter.apply(new Object[] {receiver}, NO_RUN);
        checkLimits(denialsBefore);
        visit(path, value, depth + 1, receiver);
      } catch (Throwable thrown) {
        checkLimits(denialsBefore);
        hasBrokenLimit |= thrown instanceof VirtualMachineError;
        content.textsByPath.put(path, copy.describeThrown(thrown));
      }
      if (hasBrokenLimit) {
        copy.neverAsk(getter);
      }
    }

    private boolean isPastComputedLimits(int depth) {
      return depth >= MAX_COMPUTED_DEPTH || content.textsByPath.size() >= MAX_COMPUTED_PATHS;
    }

    /** The objects that the fields of {@code owner} hold, directly or in the JDK's containers. */
    private Set<Object> findStoredObjects(Object owner) {
      Set<Object> stored = Collections.newSetFromMap(new IdentityHashMap<>());
      Fields.of(owner.getClass()).stream()
          .filter(field -> !Types.isJdk(field.getDeclaringClass()))
          .forEach(field -> addStoredObjects(Fields.get(field, owner), stored));
      return stored;
    }

    private void addStoredObjects(@Nullable Object value, Set<Object> stored) {
      if (value == null || !stored.add(value)) {
        return;
      } else if (value instanceof Object[]) {
        addStoredObjects(Arrays.asList((Object[]) value), stored);
      } else if (value instanceof Optional) {
        addStoredObjects(((Optional<?>) value).orElse(null), stored);
      } else if (value instanceof Map && Types.isJdk(value.getClass())) {
        addStoredObjects(((Map<?, ?>) value).keySet(), stored);
        addStoredObjects(((Map<?, ?>) value).values(), stored);
      } else if (value instanceof Collection && Types.isJdk(value.getClass())) {
        ((Collection<?>) value).forEach(element -> addStoredObjects(element, stored));
      }
    }

    private void checkLimits(int denialsBefore) {
      hasBrokenLimit |= denialsBefore != Guards.denials() || copy.isOverLimit();
    }
  }
}
