package dev.holdfast.runtime;

import dev.holdfast.runtime.content.ArgumentCopier;
import dev.holdfast.runtime.content.ContentComparison;
import dev.holdfast.runtime.content.ContentPattern;
import dev.holdfast.runtime.content.PatternParser;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.mockito.ArgumentMatcher;
import org.mockito.ArgumentMatchers;
import org.mockito.MockSettings;
import org.mockito.Mockito;
import org.mockito.internal.verification.api.VerificationData;
import org.mockito.invocation.Invocation;
import org.mockito.listeners.StubbingLookupEvent;
import org.mockito.listeners.StubbingLookupListener;
import org.mockito.verification.VerificationMode;

/**
 * Verifies the content that a Mockito mock's arguments had when they were sent. Mockito itself sees
 * a mutable argument only as it is when the test verifies it.
 *
 * <pre>{@code
 * OrderRepository orders = mock(OrderRepository.class, copyingArguments());
 * new Checkout(orders).pay(5);
 * verify(orders, asSent()).save(hasContent("Order(id=5, status=PAID)"));
 * }</pre>
 */
public final class Sent {
  private Sent() {}

  /** Settings for a mock that copies the arguments of each call, as {@link #asSent} requires. */
  public static MockSettings copyingArguments() {
    return Mockito.withSettings().stubbingLookupListeners(new ArgumentLog());
  }

  /** Verifies one call, and matches {@link #hasContent} with the copies of its arguments. */
  public static VerificationMode asSent() {
    return asSent(Mockito.times(1));
  }

  /** The same for another number of calls, such as {@code atLeastOnce()}. */
  public static VerificationMode asSent(VerificationMode count) {
    return data -> verifyWithCopies(count, data);
  }

  /** Matches an argument by a pattern such as {@code Order(id=5, lines=[Line(sku='tea')])}. */
  @SuppressWarnings("TypeParameterUnusedInFormals") // As Mockito's any().
  public static <T> T hasContent(String pattern) {
    return hasContent(pattern, 0);
  }

  /** The same, where each float or double may differ by {@code tolerance}. */
  @SuppressWarnings("TypeParameterUnusedInFormals")
  public static <T> T hasContent(String pattern, double tolerance) {
    return ArgumentMatchers.argThat(new ContentMatcher<T>(PatternParser.parse(pattern), tolerance));
  }

  private static void verifyWithCopies(VerificationMode count, VerificationData data) {
    ArgumentLog log = findLog(data.getTarget().getInvocation().getMock());
    List<?> matchers = data.getTarget().getMatchers();
    List<Runnable> undoActions = new ArrayList<>();
    for (Invocation call : data.getAllInvocations()) {
      // This is the array that Mockito matches, not a copy of it.
      @Nullable Object[] arguments = call.getArguments();
      @Nullable Object[] originals = arguments.clone();
      @Nullable Object[] copies = log.copiesByCall.getOrDefault(call, originals);
      for (int i = 0; i < Math.min(arguments.length, matchers.size()); i++) {
        if (matchers.get(i) instanceof ContentMatcher
            && (copies[i] == null
                || arguments.getClass().getComponentType().isInstance(copies[i]))) {
          arguments[i] = copies[i];
        }
      }
      undoActions.add(() -> System.arraycopy(originals, 0, arguments, 0, originals.length));
    }
    try {
      count.verify(data);
    } catch (AssertionError e) {
      String mismatches =
          matchers.stream()
              .filter(ContentMatcher.class::isInstance)
              .flatMap(matcher -> ((ContentMatcher<?>) matcher).mismatches.stream())
              .collect(Collectors.joining("; "));
      throw mismatches.isEmpty()
          ? e
          : new AssertionError(
              data.getTarget().getInvocation().getMethod().getName()
                  + ": "
                  + mismatches
                  + e.getMessage(),
              e);
    } finally {
      undoActions.forEach(Runnable::run);
    }
  }

  private static ArgumentLog findLog(Object mock) {
    return Mockito.mockingDetails(mock)
        .getMockCreationSettings()
        .getStubbingLookupListeners()
        .stream()
        .filter(ArgumentLog.class::isInstance)
        .map(ArgumentLog.class::cast)
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalStateException(
                    "asSent() needs a mock that was created with mock(type, copyingArguments())."));
  }

  /** Mockito calls this listener before it answers a call, so before a stub changes an argument. */
  private static final class ArgumentLog implements StubbingLookupListener {
    final Map<Invocation, @Nullable Object[]> copiesByCall =
        Collections.synchronizedMap(new IdentityHashMap<>());

    @Override
    public void onStubbingLookup(StubbingLookupEvent event) {
      Invocation call = event.getInvocation();
      copiesByCall.put(
          call,
          Arrays.stream(call.getArguments())
              .map(argument -> new ArgumentCopier().copy(argument))
              .toArray());
    }
  }

  private static final class ContentMatcher<T> implements ArgumentMatcher<T> {
    final Set<String> mismatches = Collections.synchronizedSet(new LinkedHashSet<>());
    private final ContentPattern pattern;
    private final double tolerance;

    ContentMatcher(ContentPattern pattern, double tolerance) {
      this.pattern = pattern;
      this.tolerance = tolerance;
    }

    @Override
    public boolean matches(@Nullable T argument) {
      String mismatch =
          RecordAgain.<@Nullable String>ifOutdated(
              () -> ContentComparison.findMismatch(pattern, argument, tolerance));
      if (mismatch != null) {
        mismatches.add(mismatch);
      }
      return mismatch == null;
    }

    @Override
    public String toString() {
      return pattern.toString();
    }
  }
}
