package dev.holdfast.worker.observe;

import dev.holdfast.runtime.content.ArgumentCopier;
import dev.holdfast.runtime.content.ContentPattern;
import dev.holdfast.runtime.content.ContentPattern.Kind;
import dev.holdfast.runtime.content.LeafText;
import dev.holdfast.runtime.content.PropertyReader;
import dev.holdfast.runtime.state.Fields;
import dev.holdfast.worker.scenario.Invoke;
import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.scenario.Run;
import dev.holdfast.worker.source.Access;
import dev.holdfast.worker.source.Members;
import dev.holdfast.worker.source.Types;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Builds the {@link ContentPattern} of one argument, through its accessors wherever it has any. */
final class ContentDescriber {
  private static final int MAX_DEPTH = 12;

  /** Past this length, the further elements of a collection are only counted. */
  private static final int MAX_TEXT_LENGTH = 8_000;

  /** An object with no more fields than this also shows its zeros, which read as part of it. */
  private static final int MAX_FIELDS_OF_SMALL_OBJECT = 4;

  /** Properties of JDK classes, whose fields cannot be read. */
  private static final Map<String, List<String>> JDK_PROPERTIES = new HashMap<>();

  static {
    JDK_PROPERTIES.put("java.lang.Throwable", Arrays.asList("message"));
    JDK_PROPERTIES.put("java.net.InetSocketAddress", Arrays.asList("hostString", "port"));
    JDK_PROPERTIES.put(
        "java.net.DatagramPacket", Arrays.asList("data", "offset", "length", "port"));
    JDK_PROPERTIES.put(
        "java.net.http.HttpRequest", Arrays.asList("method", "uri", "headers", "bodyPublisher"));
    JDK_PROPERTIES.put("java.net.http.HttpHeaders", Arrays.asList("map"));
    JDK_PROPERTIES.put("java.util.Map$Entry", Arrays.asList("key", "value"));
    JDK_PROPERTIES.put("java.util.concurrent.atomic.AtomicReference", Arrays.asList("get"));
  }

  /** What may be asserted in one test. */
  static final class Policy {
    final Access access;
    final List<String> ignoredNames;
    final Predicate<String> holdsSecret;

    /** Whether a class is the user's own, and not a library's. */
    final Predicate<Class<?>> isOwnClass;

    /** Whether the test may depend on holdfast-runtime, and so match content with Sent. */
    final boolean canUseRuntime;

    Policy(
        Access access,
        List<String> ignoredNames,
        Predicate<String> holdsSecret,
        Predicate<Class<?>> isOwnClass,
        boolean canUseRuntime) {
      this.canUseRuntime = canUseRuntime;
      this.access = access;
      this.ignoredNames = ignoredNames;
      this.holdsSecret = holdsSecret;
      this.isOwnClass = isOwnClass;
    }
  }

  private final Policy policy;
  private final Run run;
  private final Set<Object> ancestors = Collections.newSetFromMap(new IdentityHashMap<>());
  private int textLength;

  private ContentDescriber(Policy policy, Run run) {
    this.policy = policy;
    this.run = run;
  }

  static ContentPattern describe(@Nullable Object argument, Policy policy, Run run) {
    try {
      return new ContentDescriber(policy, run).describeValue(new ArgumentCopier().copy(argument));
    } catch (RuntimeException | LinkageError unreadable) {
      return ContentPattern.WILDCARD;
    }
  }

  private ContentPattern describeValue(@Nullable Object wrapped) {
    Object value = PropertyReader.unwrap(wrapped);
    String token = LeafText.toToken(value);
    if (value == null || token != null) {
      String text = value == null ? null : LeafText.toText(value);
      boolean isHidden =
          text != null && (Facts.IDENTITY.matcher(text).find() || policy.holdsSecret.test(text));
      textLength += String.valueOf(token).length() + 2;
      return isHidden ? ContentPattern.WILDCARD : ContentPattern.ofLeaf(String.valueOf(token));
    }
    if (PropertyReader.isGenerated(value.getClass())
        || ancestors.size() >= MAX_DEPTH
        || textLength > MAX_TEXT_LENGTH * 5 / 4
        || !ancestors.add(value)) {
      return ContentPattern.WILDCARD;
    }
    Collection<?> elements = PropertyReader.findElements(value);
    ContentPattern pattern =
        elements == null ? describeObject(value) : describeElements(value, elements);
    ancestors.remove(value);
    return pattern;
  }

  private ContentPattern describeElements(Object container, Collection<?> elements) {
    List<ContentPattern> patterns = new ArrayList<>();
    for (Object element : elements) {
      if (textLength > MAX_TEXT_LENGTH) {
        break;
      }
      patterns.add(
          container instanceof Map
              ? describeEntry((Map.Entry<?, ?>) element)
              : describeValue(element));
    }
    boolean isUnordered = container instanceof Map || container instanceof Set;
    if (isUnordered) {
      patterns.sort(Comparator.comparing(ContentPattern::toString));
    }
    return ContentPattern.ofElements(
        isUnordered ? Kind.SET : Kind.LIST, patterns, elements.size() - patterns.size());
  }

  private ContentPattern describeEntry(Map.Entry<?, ?> entry) {
    boolean isIgnored = entry.getKey() instanceof String && isIgnored((String) entry.getKey());
    return ContentPattern.ofElements(
        Kind.ENTRY,
        Arrays.asList(
            describeValue(entry.getKey()),
            isIgnored ? ContentPattern.WILDCARD : describeValue(entry.getValue())),
        0);
  }

  private ContentPattern describeObject(Object value) {
    Class<?> type = value.getClass();
    Map<String, ContentPattern> properties = new LinkedHashMap<>();
    for (Class<?> supertype : Types.supertypes(type)) {
      JDK_PROPERTIES
          .getOrDefault(supertype.getName(), Collections.emptyList())
          .forEach(name -> addProperty(value, name, properties));
    }
    if (properties.isEmpty() && isJdkValue(value)) {
      addIfKnown(value, "toString", properties);
    }
    if (type.isAnonymousClass() || (Types.isJdk(type) && properties.isEmpty())) {
      return ContentPattern.WILDCARD;
    }
    List<Field> hiddenFields = new ArrayList<>();
    boolean hasAccessors = false;
    for (Field field : Fields.of(type)) {
      if (field.isSynthetic() || Modifier.isTransient(field.getModifiers())) {
        continue;
      }
      String name = findPropertyName(type, field);
      hasAccessors |= name != null;
      if (name == null) {
        hiddenFields.add(field);
      } else if (!canOmit(value, field)) {
        addProperty(value, name, properties);
      }
    }
    addHiddenFields(value, hiddenFields, hasAccessors, properties);
    boolean isNamed = policy.access.canName(type);
    textLength += type.getSimpleName().length();
    return !isNamed && properties.isEmpty() && !hasAccessors
        ? ContentPattern.WILDCARD
        : ContentPattern.ofObject(isNamed ? type.getSimpleName() : "", properties);
  }

  /** The text of a thread, task or resource describes its state in this JVM, and not a value. */
  private static boolean isJdkValue(Object value) {
    return Types.isJdk(value.getClass())
        && !(value instanceof AutoCloseable)
        && !(value instanceof Thread)
        && !value.getClass().getName().startsWith("java.util.concurrent.");
  }

  /** A pattern requires the public properties that it omits to be unset. */
  private boolean canOmit(Object owner, Field field) {
    Class<?> type = owner.getClass();
    boolean isShownZero =
        field.getType().isPrimitive() && Fields.of(type).size() <= MAX_FIELDS_OF_SMALL_OBJECT;
    return !isShownZero
        && !isIgnored(field.getName())
        && PropertyReader.isPublicProperty(type, field)
        && PropertyReader.isUnset(owner, field);
  }

  private @Nullable String findPropertyName(Class<?> type, Field field) {
    Member accessor = PropertyReader.findAccessor(type, field.getName());
    if (accessor != null && policy.access.canUse(accessor)) {
      return field.getName();
    }
    return Types.supertypes(type).stream()
        .flatMap(owner -> Members.methods(owner).stream())
        .filter(method -> policy.access.canUse(method) && FieldReads.isGetterOf(method, field))
        .map(ContentDescriber::toPropertyName)
        .findFirst()
        .orElse(null);
  }

  private static String toPropertyName(Method getter) {
    String name = getter.getName().replaceFirst("^(get|is)(?=[A-Z])", "");
    return name.equals(getter.getName())
        ? name
        : Character.toLowerCase(name.charAt(0)) + name.substring(1);
  }

  /** Shows fields without an accessor through toString, and by their names as the last resort. */
  private void addHiddenFields(
      Object owner,
      List<Field> fields,
      boolean hasAccessors,
      Map<String, ContentPattern> properties) {
    fields.removeIf(
        field ->
            isIgnored(field.getName())
                || field.getName().matches("(?i)hash(Code)?")
                || (hasAccessors && PropertyReader.isUnset(owner, field)));
    boolean isOwnClass = policy.isOwnClass.test(owner.getClass());
    Member toString = PropertyReader.findAccessor(owner.getClass(), "toString");
    if (!fields.isEmpty()
        && policy.ignoredNames.isEmpty()
        && toString instanceof Method
        && toString.getDeclaringClass() != Object.class) {
      Set<String> shownFields = FieldReads.findReadBy((Method) toString);
      Predicate<Field> isShown = field -> !isOwnClass || shownFields.contains(field.getName());
      if (fields.stream().anyMatch(isShown) && addIfKnown(owner, "toString", properties)) {
        fields.removeIf(isShown);
      }
    }
    // The other fields of a library's or the tested object are its caches and its collaborators.
    if (!isTestedClass(owner.getClass()) && (isOwnClass || !hasAccessors)) {
      fields.forEach(
          field ->
              addIfKnown(
                  owner,
                  PropertyReader.PRIVATE_PREFIX + Fields.key(owner.getClass(), field),
                  properties));
    }
  }

  private boolean isTestedClass(Class<?> type) {
    Op act = run.scenario.act().op;
    return act instanceof Invoke && ((Invoke) act).owner.isAssignableFrom(type);
  }

  private boolean addIfKnown(Object owner, String name, Map<String, ContentPattern> properties) {
    addProperty(owner, name, properties);
    return !properties.remove(name, ContentPattern.WILDCARD);
  }

  private void addProperty(Object owner, String name, Map<String, ContentPattern> properties) {
    textLength += name.length() + 1;
    properties.put(name, ContentPattern.WILDCARD);
    int stubCallCount = run.stubCalls.size();
    try {
      Object value = isIgnored(name) ? null : PropertyReader.read(owner, name);
      // An accessor that calls a mock would change the counts that the test verifies.
      if (!isIgnored(name) && run.stubCalls.size() == stubCallCount) {
        properties.put(name, describeValue(value));
      }
    } catch (ReflectiveOperationException accessorThrew) {
      // The property keeps its wildcard.
    }
  }

  private boolean isIgnored(String name) {
    return policy.ignoredNames.stream().anyMatch(name::equalsIgnoreCase);
  }
}
