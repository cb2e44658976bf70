package dev.holdfast.core.diff;

import dev.holdfast.worker.source.Literals;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.RecordComponentNode;
import org.objectweb.asm.tree.TypeAnnotationNode;

/** Finds the annotations that differ between two versions of a class. */
final class AnnotationChanges {
  /** Annotations for compilers, static analysis and readers, by simple name and by package. */
  private static final Pattern COMPILE_ONLY =
      Pattern.compile(
          "(.*[.$])?(Deprecated|FunctionalInterface|SafeVarargs|Generated|VisibleForTesting|SuppressFBWarnings|SuppressWarnings|SuppressLint"
              + "|Nullable|NonNull|Nonnull|NotNull|NullMarked|NullUnmarked|CheckForNull|NonNullApi|NonNullFields|NonNullByDefault|ParametersAreNonnullByDefault"
              + "|CheckReturnValue|CanIgnoreReturnValue|GuardedBy|ThreadSafe|NotThreadSafe)"
              + "|(kotlin|lombok|scala\\.reflect|groovy\\.transform|org\\.jspecify|org\\.checkerframework|org\\.jetbrains\\.annotations"
              + "|org\\.intellij\\.lang|org\\.apiguardian|org\\.springframework\\.lang|com\\.google\\.errorprone|com\\.google\\.j2objc"
              + "|com\\.google\\.common\\.annotations|edu\\.umd\\.cs\\.findbugs|net\\.jcip|javax\\.annotation\\.concurrent|androidx\\.annotation)\\..*");

  /** Their nullness annotations are constraints that are enforced at run time. */
  private static final Pattern ENFORCED =
      Pattern.compile(".*\\.(validation|validator|oval|hibernate|persistence)\\..*");

  private AnnotationChanges() {}

  /** Either version may be null. {@code names} maps the old private names to the new ones. */
  static List<ListedChange> find(
      @Nullable ClassNode old, @Nullable ClassNode fresh, Remapper names) {
    Map<String, Element> before = listElements(old, names);
    Map<String, Element> after = listElements(fresh, new PrivateNames());
    Set<String> keys = new LinkedHashSet<>(before.keySet());
    keys.addAll(after.keySet());
    List<ListedChange> changes = new ArrayList<>();
    for (String key : keys) {
      Element one = before.get(key);
      Element other = after.get(key);
      // On a member that only one build has, what reflection cannot see is part of the new code.
      boolean isShared = one != null && other != null;
      String oldText = one == null ? ListedChange.NONE : one.describe(isShared);
      String newText = other == null ? ListedChange.NONE : other.describe(isShared);
      if (!oldText.equals(newText)) {
        changes.add(
            new ListedChange(
                Objects.requireNonNull(other == null ? one : other).name, oldText, newText));
      }
    }
    return changes;
  }

  /** The annotations of a declaration, by whether reflection can see them. */
  private record Element(String name, Set<String> visible, Set<String> invisible) {
    String describe(boolean includesInvisible) {
      Set<String> all = new TreeSet<>(visible);
      all.addAll(includesInvisible ? invisible : Set.of());
      return all.isEmpty() ? ListedChange.NONE : String.join(" ", all);
    }

    Element add(
        @Nullable List<? extends AnnotationNode> visibleNodes,
        @Nullable List<? extends AnnotationNode> invisibleNodes) {
      streamTexts(visibleNodes).forEach(visible::add);
      streamTexts(invisibleNodes).forEach(invisible::add);
      return this;
    }
  }

  private static Map<String, Element> listElements(@Nullable ClassNode type, Remapper names) {
    Map<String, Element> elements = new LinkedHashMap<>();
    if (type == null) {
      return elements;
    }
    String className = type.name.replace('/', '.');
    BiFunction<String, String, Element> create =
        (key, name) ->
            elements.computeIfAbsent(
                key, none -> new Element(name, new TreeSet<>(), new TreeSet<>()));
    create
        .apply("", className.replaceFirst("(.*)\\.package-info$", "package $1"))
        .add(type.visibleAnnotations, type.invisibleAnnotations)
        .add(type.visibleTypeAnnotations, type.invisibleTypeAnnotations);
    for (RecordComponentNode component :
        Objects.requireNonNullElse(type.recordComponents, List.<RecordComponentNode>of())) {
      create
          .apply("component " + component.name, className + ", component " + component.name)
          .add(component.visibleAnnotations, component.invisibleAnnotations);
    }
    for (FieldNode field : type.fields) {
      create
          .apply(
              mapName(names.mapFieldName(type.name, field.name, field.desc)),
              className + '#' + field.name)
          .add(field.visibleAnnotations, field.invisibleAnnotations)
          .add(field.visibleTypeAnnotations, field.invisibleTypeAnnotations);
    }
    for (MethodNode method : type.methods) {
      if ((method.access & Opcodes.ACC_SYNTHETIC) != 0) {
        continue;
      }
      String key = mapName(names.mapMethodName(type.name, method.name, method.desc)) + method.desc;
      String name = new MethodId(className, method.name, method.desc).readable();
      Element element =
          create
              .apply(key, name)
              .add(method.visibleAnnotations, method.invisibleAnnotations)
              .add(method.visibleTypeAnnotations, method.invisibleTypeAnnotations);
      if (method.annotationDefault != null) {
        element.invisible.add("default " + describeValue(method.annotationDefault));
      }
      for (int i = 0; i < Type.getArgumentCount(method.desc); i++) {
        create
            .apply(key + i, name + ", parameter " + i)
            .add(
                getParameterAnnotations(method.visibleParameterAnnotations, i),
                getParameterAnnotations(method.invisibleParameterAnnotations, i));
      }
    }
    return elements;
  }

  /** A member whose type changed has no partner, but keeps its annotations under its own name. */
  private static String mapName(String mappedName) {
    return mappedName.replace(PrivateNames.UNPAIRED, "");
  }

  private static @Nullable List<AnnotationNode> getParameterAnnotations(
      List<AnnotationNode> @Nullable [] byParameter, int index) {
    return byParameter == null || index >= byParameter.length ? null : byParameter[index];
  }

  private static Stream<String> streamTexts(@Nullable List<? extends AnnotationNode> annotations) {
    return annotations == null
        ? Stream.empty()
        : annotations.stream()
            .filter(AnnotationChanges::mattersAtRunTime)
            .map(AnnotationChanges::describe);
  }

  private static boolean mattersAtRunTime(AnnotationNode annotation) {
    String name = Type.getType(annotation.desc).getClassName();
    return !COMPILE_ONLY.matcher(name).matches() || ENFORCED.matcher(name).matches();
  }

  private static String describe(AnnotationNode annotation) {
    Set<String> attributes = new TreeSet<>();
    for (int i = 0; annotation.values != null && i < annotation.values.size(); i += 2) {
      attributes.add(annotation.values.get(i) + "=" + describeValue(annotation.values.get(i + 1)));
    }
    return '@'
        + Type.getType(annotation.desc).getClassName()
        + (attributes.isEmpty() ? "" : '(' + String.join(", ", attributes) + ')')
        + (annotation instanceof TypeAnnotationNode onType && onType.typePath != null
            ? " (at type path " + onType.typePath + ")"
            : "");
  }

  private static String describeValue(Object value) {
    if (value instanceof AnnotationNode nested) {
      return describe(nested);
    } else if (value instanceof List<?> elements) {
      return elements.stream()
          .map(AnnotationChanges::describeValue)
          .collect(Collectors.joining(", ", "{", "}"));
    } else if (value instanceof String[] enumConstant) {
      return enumConstant[1];
    } else if (value instanceof Type type) {
      return type.getClassName() + ".class";
    }
    return value instanceof String text ? Literals.quote(text, '"') : value.toString();
  }
}
