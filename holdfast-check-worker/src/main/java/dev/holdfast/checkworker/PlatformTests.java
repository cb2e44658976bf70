package dev.holdfast.checkworker;

import dev.holdfast.checkworker.protocol.RunClass;
import dev.holdfast.checkworker.protocol.TestOutcome;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TagFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs JUnit 5 and 6, and any other engine, through the project's own launcher. */
final class PlatformTests {
  private static final Pattern INVOCATION = Pattern.compile(":#(\\d+)]");

  private @Nullable Launcher shared;

  void run(Class<?> testClass, RunClass request, ClassRun run) {
    LauncherDiscoveryRequestBuilder discovery =
        LauncherDiscoveryRequestBuilder.request()
            .selectors(DiscoverySelectors.selectClass(testClass))
            .filters((PostDiscoveryFilter) test -> FilterResult.includedIf(isWanted(test, run)));
    if (!request.includeTags.isEmpty()) {
      discovery.filters(TagFilter.includeTags(request.includeTags));
    }
    if (!request.excludeTags.isEmpty()) {
      discovery.filters(TagFilter.excludeTags(request.excludeTags));
    }
    if (!request.includeEngines.isEmpty()) {
      discovery.filters(EngineFilter.includeEngines(request.includeEngines));
    }
    if (!request.excludeEngines.isEmpty()) {
      discovery.filters(EngineFilter.excludeEngines(request.excludeEngines));
    }
    // A launcher holds the listeners that the project registers, which are the project's classes.
    Launcher launcher = shared == null ? LauncherFactory.create() : shared;
    shared = request.isolated ? null : launcher;
    launcher.execute(discovery.build(), new Listener(request.className, run));
  }

  private static boolean isWanted(TestDescriptor test, ClassRun run) {
    TestSource source = test.getSource().orElse(null);
    return !(source instanceof MethodSource)
        || run.wants(
            ((MethodSource) source).getClassName(), ((MethodSource) source).getMethodName());
  }

  private static final class Listener implements TestExecutionListener {
    private final String className;
    private final ClassRun run;
    private final Map<TestIdentifier, TestOutcome> running = new ConcurrentHashMap<>();
    private Optional<TestPlan> plan = Optional.empty();

    Listener(String className, ClassRun run) {
      this.className = className;
      this.run = run;
    }

    @Override
    public void testPlanExecutionStarted(TestPlan started) {
      plan = Optional.of(started);
    }

    @Override
    public void executionStarted(TestIdentifier id) {
      if (id.isTest()) {
        run.start(running.computeIfAbsent(id, this::outcomeOf));
      }
    }

    @Override
    public void executionSkipped(TestIdentifier id, String reason) {
      TestOutcome test = outcomeOf(id);
      test.isDisabled = true;
      run.skip(test, reason);
    }

    @Override
    public void executionFinished(TestIdentifier id, TestExecutionResult result) {
      TestOutcome started = running.remove(id);
      if (started == null && result.getStatus() == TestExecutionResult.Status.SUCCESSFUL) {
        return;
      }
      TestOutcome test = started == null ? outcomeOf(id) : started;
      if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
        test.skipped = result.getThrowable().map(Failures::messageOf).orElse("");
      } else if (result.getStatus() == TestExecutionResult.Status.FAILED) {
        run.fail(test, result.getThrowable().orElseGet(AssertionError::new));
      }
      run.end(test);
    }

    private TestOutcome outcomeOf(TestIdentifier id) {
      TestSource source = id.getSource().orElse(null);
      if (source instanceof MethodSource) {
        MethodSource method = (MethodSource) source;
        StringBuilder name = new StringBuilder(method.getMethodName());
        for (Matcher number = INVOCATION.matcher(id.getUniqueId()); number.find(); ) {
          name.append('[').append(number.group(1)).append(']');
        }
        // The vintage engine numbers a parameterized test in its display name instead.
        boolean numbered = id.getDisplayName().startsWith(method.getMethodName() + "[");
        return new TestOutcome(
            method.getClassName(),
            method.getMethodName(),
            numbered ? id.getDisplayName() : name.toString());
      } else if (source instanceof ClassSource && !id.isTest()) {
        return new TestOutcome(((ClassSource) source).getClassName(), "", "(class)");
      }
      Optional<TestOutcome> parent =
          plan.flatMap(known -> known.getParent(id)).map(this::outcomeOf);
      return new TestOutcome(
          parent.map(outcome -> outcome.className).orElse(className),
          parent.map(outcome -> outcome.method).orElse(""),
          id.getDisplayName());
    }
  }
}
