package dev.holdfast.agent.probe;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The static fields of included classes that can change, or that hold something that can. */
public final class StaticFields {
  /** One such field. */
  public static final class Field {
    /** Owner#name, with the class that declares it. */
    public final String key;

    public final boolean isFinal;

    /** What it holds has proved to be not worth capturing. */
    public volatile boolean isLeftOut;

    Field(String key, boolean isFinal) {
      this.key = key;
      this.isFinal = isFinal;
    }
  }

  private final Map<String, Field> byKey = new ConcurrentHashMap<>();
  private final Map<String, String> superclasses = new ConcurrentHashMap<>();

  /** The field that an instruction names, perhaps through a subclass; null for a constant. */
  public @Nullable Field resolve(Signature named) {
    if (!named.isResolved) {
      for (String owner = named.owner;
          owner != null && named.staticField == null;
          owner = superclasses.get(owner)) {
        named.staticField = byKey.get(owner + '#' + named.name);
      }
      named.isResolved = true;
    }
    return named.staticField;
  }

  void addClass(String name, String superclass) {
    superclasses.put(name, superclass);
  }

  void add(String owner, String name, boolean isFinal) {
    String key = owner + '#' + name;
    byKey.putIfAbsent(key, new Field(key, isFinal));
  }
}
