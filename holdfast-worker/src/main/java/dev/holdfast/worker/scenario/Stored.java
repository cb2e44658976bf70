package dev.holdfast.worker.scenario;

import dev.holdfast.runtime.State;
import dev.holdfast.runtime.state.Nodes;
import dev.holdfast.runtime.state.StateText;
import dev.holdfast.worker.protocol.Draft.Trait;
import dev.holdfast.worker.source.Expr;
import dev.holdfast.worker.source.Literals;
import dev.holdfast.worker.source.Syntax;
import dev.holdfast.worker.trace.Slot;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Loads values that are too large for source from a file beside the test. */
public final class Stored extends Op {
  public final String text;

  private final ClassLoader loader;
  private final boolean namesFields;

  public Stored(Map<String, @Nullable Object> roots, ClassLoader loader, boolean namesFields) {
    text = StateText.write(roots);
    this.loader = loader;
    this.namesFields = namesFields;
  }

  /** The same values with each string changed. */
  public Stored withTexts(UnaryOperator<String> change) {
    Map<String, @Nullable Object> roots = new LinkedHashMap<>(StateText.read(text));
    roots.replaceAll((name, root) -> Nodes.withTexts(root, change));
    return new Stored(roots, loader, namesFields);
  }

  @Override
  public Type type() {
    return State.class;
  }

  @Override
  public Nature nature() {
    return Nature.INERT;
  }

  @Override
  public Object apply(@Nullable Object[] inputs, Run run) {
    return State.parse(text, loader);
  }

  @Override
  public Expr spell(List<Expr> inputs, Syntax syntax) {
    String method = syntax.draft.method.replaceAll(".*\\.|[^\\w#]", "").replace('#', '-');
    String name = method + "-" + Long.toString(Slot.stableId(text) >>> 28, 36) + ".state";
    syntax.draft.resources.put(name, text.getBytes(StandardCharsets.UTF_8));
    if (namesFields) {
      syntax.draft.traits.add(Trait.PRIVATE_NAMES);
    }
    String load = ".load(getClass(), " + Literals.quote(name, '"') + ")";
    return new Expr(syntax.name(State.class) + load, State.class);
  }
}
