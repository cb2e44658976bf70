package dev.holdfast.worker.trace;

import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/** A field as an instruction names it: the owner may only inherit it. */
public final class FieldSite {
  private final String owner;
  private final String name;
  private @Nullable ClassLoader resolvedIn;
  private @Nullable Field resolved;

  FieldSite(String owner, String name) {
    this.owner = owner;
    this.name = name;
  }

  /** Null when the class's fields cannot be listed, as when an optional dependency is absent. */
  public @Nullable Field in(ClassLoader loader) {
    if (resolvedIn != loader) {
      resolvedIn = loader;
      try {
        resolved = find(Class.forName(owner, false, loader));
      } catch (ClassNotFoundException | LinkageError e) {
        resolved = null;
      }
    }
    return resolved;
  }

  private @Nullable Field find(Class<?> type) {
    for (Field field : type.getDeclaredFields()) {
      if (field.getName().equals(name)) {
        return field;
      }
    }
    for (Class<?> face : type.getInterfaces()) {
      Field inherited = find(face);
      if (inherited != null) {
        return inherited;
      }
    }
    return type.getSuperclass() == null ? null : find(type.getSuperclass());
  }
}
