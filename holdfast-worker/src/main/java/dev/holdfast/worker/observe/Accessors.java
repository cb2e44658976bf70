package dev.holdfast.worker.observe;

import dev.holdfast.runtime.state.Fields;
import dev.holdfast.worker.scenario.FieldOp;
import dev.holdfast.worker.scenario.Invoke;
import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.source.Access;
import dev.holdfast.worker.source.Members;
import dev.holdfast.worker.source.Types;
import java.io.ByteArrayInputStream;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.Buffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.Collection;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TimeZone;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;

/** The ways in which a test can look at an object without changing it. */
public final class Accessors {
  private static final Pattern GETTER =
      Pattern.compile("(get|is|has|contains)([A-Z].*)?|size|length|toString");
  private static final Pattern ACTION =
      Pattern.compile(
          "(hashCode|clone|copy|close|create|new|build[A-Z].*|make|next|previous|read|remove|delete|pop"
              + "|poll|take|add|set|put|run|call|execute|start|stop|init|reset|clear|flush|open"
              + "|parse|load|save|write|print|send|lock|wait|getAnd)([A-Z0-9].*)?");

  /** For JDK types, whose fields are not watched, the methods that say the most. */
  private static final Map<Class<?>, List<String>> OF_JDK = new LinkedHashMap<>();

  static {
    OF_JDK.put(Optional.class, Arrays.asList("isPresent", "get"));
    OF_JDK.put(Collection.class, Arrays.asList("size"));
    OF_JDK.put(Map.class, Arrays.asList("size"));
    OF_JDK.put(Map.Entry.class, Arrays.asList("getKey", "getValue"));
    OF_JDK.put(Iterator.class, Arrays.asList("hasNext"));
    OF_JDK.put(Date.class, Arrays.asList("getTime"));
    OF_JDK.put(Calendar.class, Arrays.asList("getTimeInMillis"));
    OF_JDK.put(TimeZone.class, Arrays.asList("getID"));
    OF_JDK.put(Throwable.class, Arrays.asList("getMessage"));
    OF_JDK.put(Buffer.class, Arrays.asList("position", "limit"));
    OF_JDK.put(ByteArrayInputStream.class, Arrays.asList("available"));
    OF_JDK.put(AtomicBoolean.class, Arrays.asList("get"));
    OF_JDK.put(AtomicReference.class, Arrays.asList("get"));
  }

  private final Access access;
  private final Map<Class<?>, List<Op>> byType = new HashMap<>();
  private final Set<Op> rejected = new HashSet<>();

  public Accessors(Access access) {
    this.access = access;
  }

  /** Fields and methods, with or without parameters; the static ones too. */
  public List<Op> of(Class<?> type) {
    List<Op> known = byType.computeIfAbsent(type, this::find);
    List<Op> usable = new ArrayList<>(known);
    usable.removeAll(rejected);
    return usable;
  }

  /** Whether its name promises that it only reports. */
  public static boolean isGetter(Op accessor) {
    return accessor instanceof Invoke
        && GETTER.matcher(((Invoke) accessor).target.getName()).matches();
  }

  /** Whether it reads state in the JDK's part of an object, which no probe reports. */
  static boolean isOfJdk(Op accessor) {
    return Types.isJdk(
        accessor instanceof FieldOp
            ? ((FieldOp) accessor).field.getDeclaringClass()
            : ((Invoke) accessor).target.getDeclaringClass());
  }

  /** For one that turned out to change state, hang or touch the outside. */
  public void reject(Op accessor) {
    rejected.add(accessor);
  }

  private List<Op> find(Class<?> type) {
    List<Op> found = new ArrayList<>();
    Set<String> signatures = new HashSet<>();
    for (Class<?> owner : Types.supertypes(type)) {
      if (Types.isJdk(owner)) {
        for (String name : OF_JDK.getOrDefault(owner, Arrays.asList())) {
          if (signatures.add(name + "[]")) {
            found.add(Invoke.of(owner, name));
          }
        }
        if (access.canName(owner)) {
          Fields.openIn(owner).forEach(field -> found.add(FieldOp.read(field)));
        }
        continue;
      }
      for (Method method : Members.methods(owner)) {
        if (signatures.add(method.getName() + Arrays.toString(method.getParameterTypes()))
            && method.getReturnType() != void.class
            && !method.isAnnotationPresent(Deprecated.class)
            && !ACTION.matcher(method.getName()).matches()) {
          Optional.ofNullable(Invoke.find(method, type, access)).ifPresent(found::add);
        }
      }
      for (Field field : Members.fields(owner)) {
        boolean isConstant =
            Modifier.isStatic(field.getModifiers()) && Modifier.isFinal(field.getModifiers());
        if (!isConstant && access.canUse(field) && access.canName(owner)) {
          found.add(FieldOp.read(field));
        }
      }
    }
    if (Types.isJdk(type) && found.isEmpty()) {
      found.add(Invoke.of(Object.class, "toString"));
    }
    return found;
  }
}
