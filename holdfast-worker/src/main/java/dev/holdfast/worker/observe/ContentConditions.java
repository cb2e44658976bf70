package dev.holdfast.worker.observe;

import dev.holdfast.runtime.content.ContentComparison;
import dev.holdfast.runtime.content.ContentPattern;
import dev.holdfast.runtime.content.ContentPattern.Kind;
import dev.holdfast.runtime.content.LeafText;
import dev.holdfast.runtime.content.PropertyReader;
import dev.holdfast.runtime.state.Fields;
import dev.holdfast.worker.scenario.ContentCondition;
import dev.holdfast.worker.scenario.FieldOp;
import dev.holdfast.worker.scenario.Invoke;
import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.source.Access;
import dev.holdfast.worker.source.Conditions;
import dev.holdfast.worker.source.Expr;
import dev.holdfast.worker.source.Literals;
import dev.holdfast.worker.source.Members;
import dev.holdfast.worker.source.Syntax;
import dev.holdfast.worker.source.Types;
import java.io.File;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.Collection;
import java.util.Collections;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Builds the {@link ContentCondition} of an argument. It runs accessors, so it takes a copy. */
final class ContentConditions {
  /** The further elements of a collection are only counted. */
  private static final int MAX_ELEMENT_COUNT = 50;

  private static final int MAX_LISTED_BYTE_COUNT = 64;

  private final Access access;

  private ContentConditions(Access access) {
    this.access = access;
  }

  static ContentCondition build(ContentPattern pattern, @Nullable Object copy, Access access) {
    return new ContentConditions(access).buildValue(pattern, copy);
  }

  private ContentCondition buildValue(ContentPattern observed, @Nullable Object value) {
    ContentCondition condition;
    if (observed.kind == Kind.WILDCARD) {
      return ContentCondition.NONE;
    } else if (value instanceof Optional) {
      ContentCondition content = buildValue(observed, PropertyReader.unwrap(value));
      Invoke orElse = Invoke.of(Optional.class, "orElse", Object.class);
      condition =
          (pattern, actual, conditions) ->
              content.render(
                  pattern,
                  call(conditions.narrow(actual, Optional.class), orElse, "null"),
                  conditions);
    } else if (value == null || observed.kind == Kind.LEAF) {
      condition = buildLeaf(value);
    } else if (observed.kind == Kind.OBJECT) {
      condition = buildObject(observed, value);
    } else if (observed.kind == Kind.ENTRY) {
      condition = buildEntry(observed, (Map.Entry<?, ?>) value);
    } else {
      condition = buildElements(observed, value);
    }
    return (pattern, actual, conditions) -> {
      if (pattern.kind != Kind.WILDCARD) {
        condition.render(pattern, actual, conditions);
      }
    };
  }

  @SuppressWarnings("JavaUtilDate") // The program's types.
  private ContentCondition buildLeaf(@Nullable Object value) {
    if (value == null || Literals.canSpell(value, access)) {
      return (pattern, actual, conditions) -> renderLiteral(value, actual, conditions);
    } else if (value instanceof byte[]) {
      return buildBytes((byte[]) value);
    } else if (value instanceof Calendar) {
      return buildCall(Calendar.class, "getTimeInMillis()", ((Calendar) value).getTimeInMillis());
    } else if (value instanceof File || value instanceof Path) {
      return buildCall(Object.class, "toString().replace('\\\\', '/')", LeafText.toText(value));
    }
    String text = value instanceof Enum ? ((Enum<?>) value).name() : LeafText.toText(value);
    if (text == null || text.equals(value.toString())) {
      return buildCall(Object.class, "toString()", value.toString());
    }
    return value instanceof Date
        ? buildCall(Date.class, "getTime()", ((Date) value).getTime())
        : ContentCondition.NONE;
  }

  private static void renderLiteral(@Nullable Object value, Expr actual, Conditions conditions) {
    Syntax syntax = conditions.syntax;
    Expr expected = Literals.spell(value, syntax);
    if (syntax.tolerance > 0
        && (value instanceof Double || value instanceof Float)
        && Double.isFinite(((Number) value).doubleValue())) {
      String number =
          actual.erasure().isPrimitive()
              ? actual.text
              : conditions.narrow(actual, Number.class).operand() + ".doubleValue()";
      conditions.add(
          (syntax.name(Math.class) + ".abs(" + number + " - " + expected.operand() + ")")
              + (" <= " + syntax.tolerance));
    } else {
      conditions.addEquality(actual, expected);
    }
  }

  private ContentCondition buildCall(Class<?> owner, String call, @Nullable Object expected) {
    if (!Literals.canSpell(expected, access)) {
      return ContentCondition.NONE;
    }
    return (pattern, actual, conditions) ->
        conditions.addEquality(
            new Expr(
                conditions.narrow(actual, owner).operand() + "." + call, Literals.typeOf(expected)),
            Literals.spell(expected, conditions.syntax));
  }

  private static ContentCondition buildBytes(byte[] bytes) {
    return (pattern, actual, conditions) -> {
      String arrays = conditions.syntax.name(Arrays.class);
      String array = conditions.narrow(actual, byte[].class).text;
      conditions.add(
          bytes.length > MAX_LISTED_BYTE_COUNT
              ? arrays + ".hashCode(" + array + ") == " + Arrays.hashCode(bytes)
              : (arrays + ".equals(" + array + ", ")
                  + (Literals.spell(bytes, conditions.syntax).text + ")"));
    };
  }

  private ContentCondition buildObject(ContentPattern observed, Object value) {
    Map<String, Property> properties = new LinkedHashMap<>();
    List<String> names = new ArrayList<>(observed.properties.keySet());
    Fields.of(value.getClass()).stream()
        .filter(field -> PropertyReader.isPublicProperty(value.getClass(), field))
        .forEach(field -> names.add(field.getName()));
    for (String name : names) {
      properties.computeIfAbsent(
          name, key -> findProperty(value, key, observed.properties.get(key)));
    }
    Class<?> type = access.nearest(value.getClass());
    return (pattern, actual, conditions) -> {
      Expr owner = conditions.narrow(actual, type);
      List<Expr> nullValues = new ArrayList<>();
      properties.forEach(
          (name, property) -> {
            ContentPattern expected = pattern.properties.getOrDefault(name, property.pattern);
            if (expected.kind == Kind.WILDCARD) {
              return;
            }
            Expr read = property.renderRead(owner, conditions.syntax);
            if (property.isNull) {
              nullValues.add(read);
            } else {
              property.condition.render(expected, read, conditions);
            }
          });
      conditions.addNullChecks(nullValues);
    };
  }

  /**
   * Returns null if a lambda cannot read the property.
   *
   * @param observed null for a property that the owner's pattern omits, because it is unset
   */
  private @Nullable Property findProperty(
      Object owner, String name, @Nullable ContentPattern observed) {
    Member accessor = resolveBridge(PropertyReader.findAccessor(owner.getClass(), name));
    Op reader = null;
    if (accessor instanceof Method && ((Method) accessor).getExceptionTypes().length == 0) {
      reader = Invoke.find((Method) accessor, owner.getClass(), access);
    } else if (accessor instanceof Field
        && access.canUse(accessor)
        && access.canName(accessor.getDeclaringClass())) {
      reader = FieldOp.read((Field) accessor);
    }
    if (reader == null || (observed != null && observed.kind == Kind.WILDCARD)) {
      return null;
    }
    try {
      Object value = PropertyReader.read(owner, name);
      ContentPattern pattern = observed != null ? observed : describeUnset(value);
      return new Property(reader, pattern, buildValue(pattern, value), value == null);
    } catch (ReflectiveOperationException accessorThrew) {
      return null;
    }
  }

  /** The method that source code calls, as for a public getter of a class that is not public. */
  private static @Nullable Member resolveBridge(@Nullable Member accessor) {
    if (!(accessor instanceof Method) || !accessor.isSynthetic()) {
      return accessor;
    }
    return Types.supertypes(accessor.getDeclaringClass()).stream()
        .flatMap(type -> Members.methods(type).stream())
        .filter(method -> !method.isSynthetic() && method.getParameterCount() == 0)
        .filter(method -> method.getName().equals(accessor.getName()))
        .findFirst()
        .orElse(null);
  }

  /** A wildcard if the accessor computes a value although its field is unset. */
  private static ContentPattern describeUnset(@Nullable Object wrapped) {
    Object value = PropertyReader.unwrap(wrapped);
    if (value == null || value.equals(Types.zero(Types.unbox(value.getClass())))) {
      return ContentPattern.ofLeaf(String.valueOf(value));
    }
    Collection<?> elements = PropertyReader.findElements(value);
    return elements != null && elements.isEmpty()
        ? ContentPattern.ofElements(Kind.LIST, Collections.emptyList(), 0)
        : ContentPattern.WILDCARD;
  }

  private ContentCondition buildEntry(ContentPattern observed, Map.Entry<?, ?> entry) {
    ContentCondition key = buildValue(observed.elements.get(0), entry.getKey());
    ContentCondition value = buildValue(observed.elements.get(1), entry.getValue());
    return (pattern, actual, conditions) -> {
      Expr owner =
          actual.erasure() == Object.class ? conditions.narrow(actual, Map.Entry.class) : actual;
      key.render(
          pattern.elements.get(0),
          call(owner, Invoke.of(Map.Entry.class, "getKey"), ""),
          conditions);
      value.render(
          pattern.elements.get(1),
          call(owner, Invoke.of(Map.Entry.class, "getValue"), ""),
          conditions);
    };
  }

  private ContentCondition buildElements(ContentPattern observed, Object container) {
    List<?> unmatched =
        new ArrayList<>(Objects.requireNonNull(PropertyReader.findElements(container)));
    int size = unmatched.size();
    boolean isArray = container.getClass().isArray();
    boolean isIndexed = isArray || container instanceof List;
    List<ContentCondition> elements = new ArrayList<>();
    for (int index = 0; index < Math.min(observed.elements.size(), MAX_ELEMENT_COUNT); index++) {
      ContentPattern pattern = observed.elements.get(index);
      elements.add(
          isIndexed
              ? buildValue(pattern, unmatched.get(index))
              : buildMember(pattern, unmatched, container instanceof Map));
    }
    Class<?> type =
        isArray
            ? access.nearest(container.getClass())
            : isIndexed ? List.class : container instanceof Map ? Map.class : Collection.class;
    return (pattern, actual, conditions) -> {
      Expr owner = conditions.narrow(actual, type);
      conditions.add(
          owner.operand()
              + (isArray ? ".length == " + size : size == 0 ? ".isEmpty()" : ".size() == " + size));
      for (int index = 0; index < elements.size(); index++) {
        Expr element =
            isArray
                ? new Expr(owner.operand() + "[" + index + "]", owner.erasure().getComponentType())
                : isIndexed
                    ? call(owner, Invoke.of(List.class, "get", int.class), String.valueOf(index))
                    : owner;
        elements.get(index).render(pattern.elements.get(index), element, conditions);
      }
    };
  }

  /** A condition on a set or map: one of its elements or entries matches {@code observed}. */
  private ContentCondition buildMember(ContentPattern observed, List<?> elements, boolean isMap) {
    Object element =
        elements.stream()
            .filter(
                each -> each != null && ContentComparison.findMismatch(observed, each, 0) == null)
            .findFirst()
            .orElse(null);
    if (element == null) {
      return ContentCondition.NONE;
    }
    Object key = isMap ? ((Map.Entry<?, ?>) element).getKey() : element;
    boolean hasLiteralKey = key != null && Literals.canSpell(key, access);
    ContentCondition condition =
        hasLiteralKey && isMap && observed.kind == Kind.ENTRY
            ? buildValue(observed.elements.get(1), ((Map.Entry<?, ?>) element).getValue())
            : buildValue(observed, element);
    return (pattern, container, conditions) -> {
      ContentPattern keyPattern = pattern.kind == Kind.ENTRY ? pattern.elements.get(0) : pattern;
      if (keyPattern.kind == Kind.WILDCARD) {
        return;
      } else if (!hasLiteralKey) {
        renderAnyMatch(condition, pattern, container, conditions);
        return;
      }
      String literal = Literals.spell(key, conditions.syntax).text;
      if (isMap) {
        Expr value = call(container, Invoke.of(Map.class, "get", Object.class), literal);
        condition.render(pattern.elements.get(1), value, conditions);
      } else {
        conditions.add(container.operand() + ".contains(" + literal + ")");
      }
    };
  }

  private static void renderAnyMatch(
      ContentCondition condition, ContentPattern pattern, Expr container, Conditions conditions) {
    Expr collection =
        pattern.kind == Kind.ENTRY
            ? call(container, Invoke.of(Map.class, "entrySet"), "")
            : container;
    Type elementType =
        Conditions.resolveMemberType(Collection.class.getTypeParameters()[0], collection.type);
    conditions.syntax.noteIfRaw(collection.type);
    Conditions nested = conditions.createNested();
    condition.render(pattern, new Expr(nested.parameterName, elementType), nested);
    conditions.add(
        collection.operand()
            + ".stream().anyMatch("
            + nested.parameterName
            + " -> "
            + nested
            + ")");
  }

  private static Expr call(Expr owner, Invoke method, String arguments) {
    return new Expr(
        owner.operand() + "." + method.target.getName() + "(" + arguments + ")",
        Conditions.resolveMemberType(method.type(), owner.type));
  }

  private static final class Property {
    final Op reader;
    final ContentPattern pattern;
    final ContentCondition condition;
    final boolean isNull;

    Property(Op reader, ContentPattern pattern, ContentCondition condition, boolean isNull) {
      this.reader = reader;
      this.pattern = pattern;
      this.condition = condition;
      this.isNull = isNull;
    }

    Expr renderRead(Expr owner, Syntax syntax) {
      return new Expr(
          reader.spell(Collections.singletonList(owner), syntax).text,
          Conditions.resolveMemberType(reader.type(), owner.type));
    }
  }
}
