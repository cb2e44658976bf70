package dev.holdfast.runtime.state;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The public calls that make a JDK object. Their arguments are still live objects. */
final class Recipe {
  final List<Call> calls = new ArrayList<>();

  /** The public class that later calls are made on. */
  private final String owner;

  private Recipe(Class<?> owner) {
    this(owner.getName());
  }

  private Recipe(String owner) {
    this.owner = owner;
  }

  /** Here and below, the signature is each parameter's class followed by its argument. */
  static Recipe construct(Class<?> type, @Nullable Object... signature) {
    return new Recipe(type).then("<init>", signature);
  }

  static Recipe factory(Class<?> owner, String name, @Nullable Object... signature) {
    return new Recipe(owner).then(name, signature);
  }

  /** A factory of the runtime's own, which this package may not depend on. */
  static Recipe helper(String simpleName, String name, @Nullable Object... signature) {
    // In pieces, or the agent's build would relocate the name.
    return new Recipe(String.join(".", "dev", "holdfast", "runtime", simpleName))
        .then(name, signature);
  }

  /** A factory whose result, of type {@code result}, takes further calls. */
  static Recipe factory(
      Class<?> result, Class<?> owner, String name, @Nullable Object... signature) {
    Recipe recipe = new Recipe(result);
    recipe.calls.addAll(factory(owner, name, signature).calls);
    return recipe;
  }

  Recipe then(String name, @Nullable Object... signature) {
    List<String> types = new ArrayList<>(signature.length / 2);
    List<@Nullable Object> arguments = new ArrayList<>(signature.length / 2);
    for (int i = 0; i < signature.length; i += 2) {
      types.add(((Class<?>) Objects.requireNonNull(signature[i])).getName());
      arguments.add(signature[i + 1]);
    }
    calls.add(new Call(owner, name, types, arguments));
    return this;
  }

  Recipe thenIf(boolean needed, String name, @Nullable Object... signature) {
    return needed ? then(name, signature) : this;
  }
}
