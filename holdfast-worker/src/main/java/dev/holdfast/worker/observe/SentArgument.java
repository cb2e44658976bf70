package dev.holdfast.worker.observe;

import dev.holdfast.runtime.content.ArgumentCopier;
import dev.holdfast.runtime.content.ContentPattern;
import dev.holdfast.runtime.content.PropertyReader;
import dev.holdfast.runtime.state.Fields;
import dev.holdfast.worker.scenario.ArgumentMatcher;
import dev.holdfast.worker.scenario.ContentCondition;
import dev.holdfast.worker.scenario.StubCall;
import dev.holdfast.worker.scenario.Stubs;
import dev.holdfast.worker.source.Conditions;
import dev.holdfast.worker.source.Expr;
import dev.holdfast.worker.source.Literals;
import dev.holdfast.worker.source.Syntax;
import dev.holdfast.worker.source.Types;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.Collection;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The observed content of one object that a stub received. */
final class SentArgument {
  private static final int MAX_MUTABILITY_DEPTH = 4;

  /** It is one of the test's own objects, and the act had not changed it. */
  final boolean isUnchangedInput;

  private final @Nullable Function<Syntax, Expr> equalValue;
  private final Type parameterType;

  /** Set if the test cannot use the runtime. */
  private final @Nullable ContentCondition condition;

  /** Whether a pattern would add nothing to a match by identity or by {@code any()}. */
  private final boolean isRedundant;

  private ContentPattern pattern;

  /** What also holds after the act, when plain Mockito verifies the argument. */
  private ContentPattern stablePattern;

  SentArgument(Trial trial, StubCall call, int index, ContentDescriber.Policy policy) {
    Object value = Objects.requireNonNull(call.arguments.get(index));
    Object copy = call.getArgumentAsSent(index);
    isUnchangedInput = isUnchangedInput(trial, call, index);
    equalValue = EqualValues.find(copy, policy.access);
    parameterType = resolveParameterType(call, index);
    pattern = ContentDescriber.describe(copy, policy, trial.run);
    boolean omitsPrivateNames = isUnchangedInput || !policy.canUseRuntime;
    if (omitsPrivateNames) {
      pattern = pattern.removePrivateNames();
    }
    isRedundant =
        (omitsPrivateNames && equalValue == null && !hasReadableState(pattern, value))
            || (isUnchangedInput && !isMutable(value, 0));
    if (policy.canUseRuntime) {
      stablePattern = pattern;
      condition = null;
    } else {
      stablePattern =
          pattern.generalize(
              ContentDescriber.describe(value, policy, trial.run).removePrivateNames());
      condition = ContentConditions.build(pattern, new ArgumentCopier().copy(copy), policy.access);
    }
  }

  private static boolean isUnchangedInput(Trial trial, StubCall call, int index) {
    int step = trial.run.stepOf(Objects.requireNonNull(call.arguments.get(index)));
    return step >= 0
        && step < trial.run.scenario.actIndex()
        && trial.watch.written.stream()
            .noneMatch(place -> call.wasPartOfArgument(index, place.object));
  }

  private static Type resolveParameterType(StubCall call, int index) {
    Type[] parameters = call.method.getGenericParameterTypes();
    Type type = parameters[Math.min(index, parameters.length - 1)];
    return Conditions.resolveMemberType(
        Syntax.isInferred(type) ? ((TypeVariable<?>) type).getBounds()[0] : type,
        Objects.requireNonNull(Stubs.typeOf(call.stub)));
  }

  private static boolean hasReadableState(ContentPattern pattern, Object value) {
    return pattern.kind != ContentPattern.Kind.OBJECT
        || !pattern.properties.isEmpty()
        || Fields.of(value.getClass()).stream()
            .anyMatch(field -> PropertyReader.isPublicProperty(value.getClass(), field));
  }

  private static boolean isMutable(@Nullable Object wrapped, int depth) {
    Object value = PropertyReader.unwrap(wrapped);
    if (value == null
        || Literals.isPlain(value)
        || value instanceof Enum
        || PropertyReader.isGenerated(value.getClass())) {
      return false;
    } else if (depth > MAX_MUTABILITY_DEPTH) {
      return true;
    } else if (!Types.isJdk(value.getClass()) && !value.getClass().isArray()) {
      return Fields.of(value.getClass()).stream()
          .anyMatch(
              field ->
                  !Modifier.isFinal(field.getModifiers())
                      || isMutable(Fields.get(field, value), depth + 1));
    } else if (value instanceof Collection
        && value.getClass().getName().matches(".*(Immutable|Unmodifiable|Empty|Singleton).*")) {
      return ((Collection<?>) value).stream().anyMatch(element -> isMutable(element, depth + 1));
    }
    // The copier shares the JDK's immutable values.
    return new ArgumentCopier().copy(value) != value;
  }

  /** Adds a wildcard wherever the same argument differed in another run. */
  void generalize(SentArgument other) {
    pattern = pattern.generalize(other.pattern);
    stablePattern = stablePattern.generalize(other.stablePattern);
  }

  /** Whether only a stubbing, which Mockito matches during the call, can check all its content. */
  boolean isChangedAfterCall() {
    return !stablePattern.toString().equals(pattern.toString());
  }

  /** Null if any argument would match. */
  @Nullable ArgumentMatcher createStubbingMatcher() {
    return createMatcher(pattern);
  }

  /** Null if the match would assert nothing more. */
  @Nullable ArgumentMatcher createVerifyingMatcher() {
    return isRedundant ? null : createMatcher(stablePattern);
  }

  /** Null if the content has no condition. */
  @Nullable ArgumentMatcher createConditionMatcher() {
    return condition == null || pattern.kind == ContentPattern.Kind.WILDCARD
        ? null
        : ArgumentMatcher.ofCondition(pattern, condition, parameterType);
  }

  private @Nullable ArgumentMatcher createMatcher(ContentPattern expected) {
    if (expected.kind == ContentPattern.Kind.WILDCARD) {
      return null;
    } else if (equalValue != null && !expected.hasWildcard()) {
      return ArgumentMatcher.ofEqualValue(expected, equalValue);
    }
    return condition == null
        ? ArgumentMatcher.ofContent(expected)
        : ArgumentMatcher.ofCondition(expected, condition, parameterType);
  }

  @Override
  public String toString() {
    return pattern.toString();
  }
}
