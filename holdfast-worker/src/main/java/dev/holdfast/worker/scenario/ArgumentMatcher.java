package dev.holdfast.worker.scenario;

import dev.holdfast.runtime.content.ContentComparison;
import dev.holdfast.runtime.content.ContentPattern;
import dev.holdfast.runtime.state.Rebuilder;
import dev.holdfast.worker.protocol.Draft;
import dev.holdfast.worker.protocol.Statement;
import dev.holdfast.worker.source.Conditions;
import dev.holdfast.worker.source.Expr;
import dev.holdfast.worker.source.Literals;
import dev.holdfast.worker.source.Syntax;
import java.lang.reflect.Type;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Matches one argument of a {@link CallPattern} by more than equality with a literal. */
public abstract class ArgumentMatcher {
  /** Equal for matchers that match the same arguments. */
  private final String key;

  private ArgumentMatcher(String key) {
    this.key = key;
  }

  abstract boolean matches(@Nullable Object argument);

  /** An expression for the expected value if {@link #isValue}, and else for a Mockito matcher. */
  abstract Expr render(Syntax syntax);

  /** The same for a parameter whose type the compiler cannot infer. */
  Expr renderAs(Class<?> type, Syntax syntax) {
    return render(syntax);
  }

  boolean isValue() {
    return false;
  }

  /** Whether it comes from {@link #ofNoneOf}. */
  boolean isNegation() {
    return false;
  }

  /** Whether it must see a copy from the time of the call, because the argument may change. */
  public boolean needsCopy() {
    return false;
  }

  /** Matches an argument by its content. */
  public static ArgumentMatcher ofContent(ContentPattern pattern) {
    return new ContentMatcher(pattern, null);
  }

  /** Matches an immutable argument that has this content by an equal value. */
  public static ArgumentMatcher ofEqualValue(ContentPattern pattern, Function<Syntax, Expr> value) {
    return new ContentMatcher(pattern, value);
  }

  /** Matches an argument by its content, with {@code argThat} in place of the runtime. */
  public static ArgumentMatcher ofCondition(
      ContentPattern pattern, ContentCondition condition, Type parameterType) {
    return new ConditionMatcher(
        pattern.toString(),
        parameterType,
        argument -> hasContent(pattern, argument),
        (actual, conditions) -> condition.render(pattern, actual, conditions));
  }

  /** Matches what none of the {@code alternatives} does. They come from {@link #ofCondition}. */
  public static ArgumentMatcher ofNoneOf(List<ArgumentMatcher> alternatives) {
    return new ConditionMatcher(
        "none of " + alternatives.stream().map(each -> each.key).collect(Collectors.joining(" ")),
        ((ConditionMatcher) alternatives.get(0)).parameterType,
        argument -> alternatives.stream().noneMatch(each -> each.matches(argument)),
        (actual, conditions) -> {
          for (ArgumentMatcher alternative : alternatives) {
            Conditions negated = new Conditions(conditions.syntax);
            ((ConditionMatcher) alternative).renderer.accept(actual, negated);
            conditions.add("!(" + negated + ")");
          }
        }) {
      @Override
      boolean isNegation() {
        return true;
      }
    };
  }

  private static boolean hasContent(ContentPattern pattern, @Nullable Object argument) {
    try {
      return ContentComparison.findMismatch(pattern, argument, 0) == null;
    } catch (Rebuilder.Outdated otherClassLacksField) {
      return false;
    }
  }

  /** Matches every argument but {@code literal}. */
  public static ArgumentMatcher ofOtherThan(Object literal) {
    return new ArgumentMatcher("not " + literal) {
      @Override
      boolean matches(@Nullable Object argument) {
        return !literal.equals(argument);
      }

      @Override
      Expr render(Syntax syntax) {
        Expr value = Literals.spell(literal, syntax);
        String not = Statement.staticImport("org.mockito.AdditionalMatchers", "not");
        return new Expr(
            not + "(" + CallPattern.matcher("eq") + "(" + value.text + "))", value.type);
      }
    };
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof ArgumentMatcher && key.equals(((ArgumentMatcher) other).key);
  }

  @Override
  public final int hashCode() {
    return key.hashCode();
  }

  private static class ConditionMatcher extends ArgumentMatcher {
    private final Type parameterType;
    private final Predicate<@Nullable Object> predicate;
    private final BiConsumer<Expr, Conditions> renderer;

    ConditionMatcher(
        String key,
        Type parameterType,
        Predicate<@Nullable Object> predicate,
        BiConsumer<Expr, Conditions> renderer) {
      super(key);
      this.parameterType = parameterType;
      this.predicate = predicate;
      this.renderer = renderer;
    }

    @Override
    boolean matches(@Nullable Object argument) {
      return predicate.test(argument);
    }

    @Override
    Expr render(Syntax syntax) {
      return renderCall(CallPattern.matcher("argThat"), parameterType, syntax);
    }

    @Override
    Expr renderAs(Class<?> type, Syntax syntax) {
      String matchers = Statement.type("org.mockito", "ArgumentMatchers");
      return renderCall(matchers + ".<" + syntax.name(type) + ">argThat", type, syntax);
    }

    private Expr renderCall(String method, Type type, Syntax syntax) {
      Conditions conditions = new Conditions(syntax);
      renderer.accept(new Expr(conditions.parameterName, type), conditions);
      return new Expr(
          method + "(" + conditions.parameterName + " -> " + conditions + ")", Object.class);
    }
  }

  private static final class ContentMatcher extends ArgumentMatcher {
    private final ContentPattern pattern;
    private final @Nullable Function<Syntax, Expr> equalValue;

    ContentMatcher(ContentPattern pattern, @Nullable Function<Syntax, Expr> equalValue) {
      super(pattern.toString());
      this.pattern = pattern;
      this.equalValue = equalValue;
    }

    @Override
    boolean matches(@Nullable Object argument) {
      return hasContent(pattern, argument);
    }

    @Override
    boolean isValue() {
      return equalValue != null;
    }

    @Override
    public boolean needsCopy() {
      return equalValue == null;
    }

    @Override
    Expr render(Syntax syntax) {
      return equalValue != null
          ? equalValue.apply(syntax)
          : renderCall(syntax.importSent("hasContent"), syntax);
    }

    @Override
    Expr renderAs(Class<?> type, Syntax syntax) {
      return renderCall(
          Statement.type("dev.holdfast.runtime", "Sent") + ".<" + syntax.name(type) + ">hasContent",
          syntax);
    }

    private Expr renderCall(String method, Syntax syntax) {
      if (pattern.hasPrivateName()) {
        syntax.draft.traits.add(Draft.Trait.PRIVATE_NAMES);
      }
      String tolerance = syntax.tolerance > 0 ? ", " + syntax.tolerance : "";
      return new Expr(
          method + "(" + Literals.quote(pattern.toString(), '"') + tolerance + ")", Object.class);
    }
  }
}
