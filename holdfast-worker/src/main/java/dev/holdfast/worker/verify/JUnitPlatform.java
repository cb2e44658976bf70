package dev.holdfast.worker.verify;

import dev.holdfast.worker.protocol.Framework;
import dev.holdfast.worker.protocol.Message;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestEngine;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/**
 * Sets up JUnit and names its tests. It uses only the API of JUnit 5.3, as a module may have no
 * newer.
 */
final class JUnitPlatform {
  private JUnitPlatform() {}

  /** With the framework's engine alone, and none of the listeners that write a build's reports. */
  static LauncherConfig createConfig(Framework framework) throws ReflectiveOperationException {
    String engine =
        framework == Framework.JUNIT5
            ? "org.junit.jupiter.engine.JupiterTestEngine"
            : "org.junit.vintage.engine.VintageTestEngine";
    return LauncherConfig.builder()
        .enableTestEngineAutoRegistration(false)
        .enableTestExecutionListenerAutoRegistration(false)
        .addTestEngines(
            Class.forName(engine).asSubclass(TestEngine.class).getConstructor().newInstance())
        .build();
  }

  /**
   * Runs classes under the configuration that JUnit finds, with only the selected tests. Returns
   * the last failure outside a test, if there was one.
   */
  static @Nullable Throwable runClasses(
      Framework framework,
      Set<String> classNames,
      Predicate<String> isSelected,
      Consumer<Message> controller,
      Consumer<Ran> outcomes)
      throws ReflectiveOperationException {
    LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request();
    classNames.forEach(className -> request.selectors(DiscoverySelectors.selectClass(className)));
    PostDiscoveryFilter filter =
        descriptor ->
            FilterResult.includedIf(
                getTestId(descriptor.getSource()).map(isSelected::test).orElse(true));
    OutcomeListener listener = new OutcomeListener(controller, outcomes);
    LauncherFactory.create(createConfig(framework))
        .execute(request.filters(filter).build(), listener);
    return listener.getContainerFailure();
  }

  /** Class#method, with its parameter types in brackets; empty for what is not a method. */
  static Optional<String> getTestId(Optional<TestSource> source) {
    return source
        .filter(MethodSource.class::isInstance)
        .map(MethodSource.class::cast)
        .map(
            method ->
                String.format(
                    "%s#%s(%s)",
                    method.getClassName(),
                    method.getMethodName(),
                    Objects.toString(method.getMethodParameterTypes(), "")));
  }

  static String getClassName(String testId) {
    return testId.substring(0, testId.indexOf('#'));
  }

  static Throwable getRootCause(Throwable thrown) {
    return thrown.getCause() == null ? thrown : getRootCause(thrown.getCause());
  }
}
