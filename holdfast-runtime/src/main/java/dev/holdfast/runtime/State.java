package dev.holdfast.runtime;

import dev.holdfast.runtime.state.Maker;
import dev.holdfast.runtime.state.Node;
import dev.holdfast.runtime.state.Rebuilder;
import dev.holdfast.runtime.state.StateText;
import dev.holdfast.runtime.tape.ModuleAccess;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Recorded objects that are too large to write out in a test, loaded from a resource. */
public final class State {
  private final String resourceName;
  private final Map<String, @Nullable Object> roots;
  private final Map<Node, Object> stubs = new HashMap<>();
  private final Maker maker;
  private final Rebuilder rebuilder;

  static {
    ModuleAccess.openProgram();
  }

  private State(String resourceName, Map<String, @Nullable Object> roots, ClassLoader loader) {
    this.resourceName = resourceName;
    this.roots = roots;
    this.maker = new Maker(loader);
    this.rebuilder = new Rebuilder(loader, this::stubFor);
  }

  /** Reads a resource in the test's package. Each load gives fresh objects. */
  public static State load(Class<?> test, String resourceName) {
    try (InputStream in = test.getResourceAsStream(resourceName)) {
      if (in == null) {
        throw new IllegalStateException(
            String.format(
                "%s is not beside %s on the class path. Add the tests' resources folder to it.",
                resourceName, test.getName()));
      }
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      byte[] buffer = new byte[8192];
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        bytes.write(buffer, 0, count);
      }
      return new State(
          resourceName,
          StateText.read(bytes.toString("UTF-8")),
          Objects.requireNonNull(test.getClassLoader()));
    } catch (StateText.Malformed e) {
      throw new IllegalStateException(resourceName + ": " + e.getMessage(), e);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot read " + resourceName, e);
    }
  }

  /** For text that is at hand, with the program's classes in the given loader. */
  public static State parse(String text, ClassLoader loader) {
    return new State("The state", StateText.read(text), loader);
  }

  /** The object of that name. Roots share the objects that they shared when they were recorded. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // Spares tests a cast.
  public <T> @Nullable T get(String root) {
    Object value = root(root);
    return (T) RecordAgain.<@Nullable Object>ifOutdated(() -> rebuilder.build(value));
  }

  /**
   * Has the stub take the place of the collaborator of that name. It must come before {@link #get}.
   */
  public void plugIn(String root, Object stub) {
    Object node = root(root);
    if (!(node instanceof Node) || ((Node) node).kind != Node.Kind.STUB) {
      throw new IllegalArgumentException(root + " in " + resourceName + " is no collaborator");
    }
    stubs.put((Node) node, stub);
  }

  private @Nullable Object root(String name) {
    if (!roots.containsKey(name)) {
      throw new IllegalArgumentException(
          resourceName + " has no " + name + "; it has " + roots.keySet());
    }
    return roots.get(name);
  }

  private Object stubFor(Node node) {
    Object stub = stubs.get(node);
    if (stub == null) {
      throw new Rebuilder.Impossible(resourceName + " needs a stub of " + node.type);
    }
    return stub;
  }

  /** Sets the static fields, which are the roots named Owner#field. */
  void applyTo(Statics statics) {
    Map<Field, @Nullable Object> values = new LinkedHashMap<>();
    roots.forEach(
        (name, value) -> {
          int hash = name.indexOf('#');
          if (hash > 0) {
            Class<?> owner = maker.type(name.substring(0, hash));
            values.put(Maker.staticField(owner, name.substring(hash + 1)), value);
          }
        });
    statics.load(values, rebuilder);
  }
}
