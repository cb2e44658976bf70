package dev.holdfast.runtime.state;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objenesis.Objenesis;
import org.objenesis.ObjenesisStd;
import org.objenesis.instantiator.ObjectInstantiator;

/** The reflective steps of rebuilding. Each throws {@link Rebuilder.Impossible} when it fails. */
public final class Maker {
  // Its cache goes by class name, which would mix up the classes of different loaders.
  private static final Objenesis OBJENESIS = new ObjenesisStd(false);
  private static final ClassValue<ObjectInstantiator<?>> ALLOCATORS =
      new ClassValue<ObjectInstantiator<?>>() {
        @Override
        protected ObjectInstantiator<?> computeValue(Class<?> type) {
          return OBJENESIS.getInstantiatorOf(type);
        }
      };

  private final @Nullable ClassLoader loader;
  private final Map<String, Class<?>> types = new HashMap<>();

  public Maker(@Nullable ClassLoader loader) {
    this.loader = loader;
  }

  public Class<?> type(String name) {
    Class<?> type = types.get(name);
    if (type == null) {
      try {
        type = Types.named(name, loader);
      } catch (ClassNotFoundException | NoClassDefFoundError e) {
        throw new Rebuilder.Outdated("The class " + name + " is gone");
      }
      types.put(name, type);
    }
    return type;
  }

  /** An instance with only these fields set. */
  public static <T> T object(Class<T> type, Map<String, @Nullable Object> fields) {
    if (Types.isRecord(type)) {
      return type.cast(record(type, fields));
    }
    T object = type.cast(blank(type));
    fields.forEach((key, value) -> set(object, key, value));
    return object;
  }

  public static Field field(Class<?> type, String key) {
    Field field = Fields.find(type, key);
    if (field == null) {
      throw new Rebuilder.Outdated(type.getName() + " no longer has the field " + key);
    }
    return field;
  }

  public static Field staticField(Class<?> owner, String key) {
    Field field = field(owner, key);
    if (!Modifier.isStatic(field.getModifiers())) {
      throw new Rebuilder.Outdated(owner.getName() + "#" + key + " is no longer static");
    }
    return field;
  }

  public static void set(Object owner, String key, @Nullable Object value) {
    assign(field(owner.getClass(), key), owner, value);
  }

  public static void assign(Field field, @Nullable Object owner, @Nullable Object value) {
    try {
      Fields.set(field, owner, value);
    } catch (IllegalArgumentException e) {
      throw changedType(field.getDeclaringClass().getName() + "#" + field.getName());
    }
  }

  static void store(@Nullable Object[] array, int index, @Nullable Object element) {
    try {
      array[index] = element;
    } catch (ArrayStoreException e) {
      throw changedType("An element of a " + array.getClass().getSimpleName());
    }
  }

  /** Makes a node that needs no other: an empty object or array, a constant or a class. */
  Object allocate(Node node) {
    switch (node.kind) {
      case ARRAY:
        int length = Array.getLength(node.elements());
        Object array = Array.newInstance(type(node.type).getComponentType(), length);
        if (!(array instanceof Object[])) {
          System.arraycopy(node.elements(), 0, array, 0, length);
        }
        return array;
      case CLASS:
        return type(node.detail());
      case CONSTANT:
        return constant(node.detail());
      default:
        return blank(type(node.type));
    }
  }

  private static Object blank(Class<?> type) {
    if (Modifier.isAbstract(type.getModifiers())) {
      throw new Rebuilder.Outdated(type.getName() + " is abstract now");
    }
    Class<?> jdk = Types.jdkPart(type);
    if (jdk != Object.class && jdk != type) {
      try {
        return JdkPart.construct(type, jdk.getDeclaredConstructor(), new Object[0]);
      } catch (NoSuchMethodException e) {
        return ALLOCATORS.get(type).newInstance();
      } catch (ReflectiveOperationException e) {
        throw failed("new " + jdk.getName(), e);
      }
    }
    return ALLOCATORS.get(type).newInstance();
  }

  private Object constant(String name) {
    int hash = name.indexOf('#');
    Class<?> owner = type(name.substring(0, Math.max(hash, 0)));
    String member = name.substring(hash + 1);
    if (owner.isEnum()) {
      for (Object constant : owner.getEnumConstants()) {
        if (((Enum<?>) constant).name().equals(member)) {
          return constant;
        }
      }
    }
    Object value;
    try {
      value = Fields.get(owner.getDeclaredField(member), null);
    } catch (NoSuchFieldException e) {
      value = null;
    }
    if (value == null) {
      throw new Rebuilder.Outdated("The constant " + name + " is gone");
    }
    return value;
  }

  Object record(Node node, Map<String, @Nullable Object> fields) {
    return record(type(node.type), fields);
  }

  private static Object record(Class<?> type, Map<String, @Nullable Object> fields) {
    fields.keySet().forEach(key -> field(type, key));
    List<Field> components = Fields.of(type);
    Class<?>[] parameters = new Class<?>[components.size()];
    @Nullable Object[] arguments = new Object[parameters.length];
    for (int i = 0; i < parameters.length; i++) {
      parameters[i] = components.get(i).getType();
      Object absent = Array.get(Array.newInstance(parameters[i], 1), 0);
      arguments[i] = fields.getOrDefault(components.get(i).getName(), absent);
    }
    try {
      Constructor<?> canonical = type.getDeclaredConstructor(parameters);
      canonical.setAccessible(true);
      return canonical.newInstance(arguments);
    } catch (IllegalArgumentException e) {
      throw changedType("A component of " + type.getName());
    } catch (ReflectiveOperationException e) {
      throw failed("new " + type.getName(), e);
    }
  }

  /** Runs a node's first call. */
  Object construct(Node node, @Nullable Object[] arguments) {
    Call call = node.calls.get(0);
    Class<?> owner = type(call.owner);
    try {
      if (call.isOnFirstArgument()) {
        Call own = call.withoutReceiver();
        return owner
            .getMethod(own.name, parameters(own))
            .invoke(arguments[0], Arrays.copyOfRange(arguments, 1, arguments.length));
      } else if (!call.name.equals("<init>")) {
        return owner.getMethod(call.name, parameters(call)).invoke(null, arguments);
      }
      Constructor<?> constructor = owner.getDeclaredConstructor(parameters(call));
      if (node.kind == Node.Kind.MADE) {
        return constructor.newInstance(arguments);
      }
      if (Types.jdkPart(type(node.type)) != owner) {
        throw new Rebuilder.Outdated(node.type + " no longer extends " + call.owner);
      }
      return JdkPart.construct(type(node.type), constructor, arguments);
    } catch (ReflectiveOperationException | IllegalArgumentException e) {
      throw failed(call.owner + "." + call.name, e);
    }
  }

  /** Runs one of a node's later calls. */
  void call(Object target, Call call, @Nullable Object[] arguments) {
    try {
      if (Types.isJdk(target.getClass())) {
        type(call.owner).getMethod(call.name, parameters(call)).invoke(target, arguments);
      } else {
        JdkPart.call(target, call.name, parameters(call), arguments);
      }
    } catch (ReflectiveOperationException | IllegalArgumentException e) {
      throw failed(call.owner + "." + call.name, e);
    }
  }

  private Class<?>[] parameters(Call call) {
    Class<?>[] parameters = new Class<?>[call.parameterTypes.size()];
    for (int i = 0; i < parameters.length; i++) {
      parameters[i] = type(call.parameterTypes.get(i));
    }
    return parameters;
  }

  private static Rebuilder.Outdated changedType(String what) {
    return new Rebuilder.Outdated(what + " has another type now");
  }

  private static Rebuilder.Impossible failed(String what, Exception e) {
    Throwable cause = e instanceof InvocationTargetException ? e.getCause() : e;
    // An Error may be the host's way to stop a runaway, so it must get through.
    if (cause instanceof Error && !(cause instanceof StackOverflowError)) {
      throw (Error) cause;
    }
    return new Rebuilder.Impossible(what + " failed with " + cause, cause);
  }
}
