package dev.holdfast.worker.verify;

import dev.holdfast.worker.host.Scratch;
import dev.holdfast.worker.protocol.DropReason;
import dev.holdfast.worker.protocol.Framework;
import dev.holdfast.worker.protocol.Job;
import dev.holdfast.worker.protocol.Message;
import dev.holdfast.worker.trace.ClassPath;
import dev.holdfast.worker.trace.ProgramLoader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.junit.platform.commons.JUnitException;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Hands a session's tests to JUnit in their order, and watches the guards around each. */
final class SessionRunner {
  /** A program under JUnit 5 keeps its own JUnit 4 and Hamcrest. */
  private static final String[] JUNIT5_PACKAGES = {
    "org.junit.jupiter.", "org.junit.platform.", "org.opentest4j."
  };

  private static final String[] JUNIT4_PACKAGES = {
    "org.junit.", "junit.", "org.opentest4j.", "org.hamcrest."
  };

  /**
   * Past this, the cause is in the class's initializer, and its other tests would be denied too.
   */
  private static final int MAX_DENIALS_PER_CLASS = 8;

  private final Job job;
  private final Consumer<Message> controller;
  private final ClassPath classPath;

  private final Launcher launcher;

  /** The test that the running ones are witnesses against, if they are. */
  private @Nullable String suspect;

  private boolean renewsLoaderAfterDenial;
  private final Set<String> unreported = new LinkedHashSet<>();

  /** The outcome after which the present class loader's results no longer count, if any. */
  private @Nullable Ran denied;

  SessionRunner(Job job, Consumer<Message> controller)
      throws IOException, ReflectiveOperationException {
    this.job = job;
    this.controller = controller;
    classPath = new ClassPath(job.classPath);
    // The program is on the system class path too, and its engines and listeners stay out.
    Thread.currentThread().setContextClassLoader(ClassLoader.getSystemClassLoader().getParent());
    launcher = LauncherFactory.openSession(JUnitPlatform.createConfig(job.framework)).getLauncher();
  }

  void run(Session session) throws IOException {
    renewsLoaderAfterDenial = session.renewsLoaderAfterDenial;
    unreported.clear();
    unreported.addAll(session.tests);
    Map<String, Integer> denialsByClass = new HashMap<>();
    runInNewLoader(session.tests, session.witnesses);
    while (denied != null) {
      Ran cause = denied;
      String testClass = JUnitPlatform.getClassName(cause.test);
      if (denialsByClass.merge(testClass, 1, Integer::sum) == MAX_DENIALS_PER_CLASS) {
        for (String test : new ArrayList<>(unreported)) {
          if (JUnitPlatform.getClassName(test).equals(testClass)) {
            unreported.remove(test);
            controller.accept(new Ran(test, cause.failure, -1, cause.detail));
          }
        }
      }
      runInNewLoader(new ArrayList<>(unreported), Collections.emptyList());
    }
  }

  private void runInNewLoader(List<String> tests, List<String> witnesses) throws IOException {
    denied = null;
    String[] shared = job.framework == Framework.JUNIT5 ? JUNIT5_PACKAGES : JUNIT4_PACKAGES;
    try (ProgramLoader loader =
        new ProgramLoader(classPath, (name, untouched, path) -> untouched, shared)) {
      Thread.currentThread().setContextClassLoader(loader);
      List<String> batch = new ArrayList<>();
      for (String test : tests) {
        if (!batch.isEmpty() && !mayJoin(batch, test)) {
          launch(batch);
          batch.clear();
        }
        batch.add(test);
      }
      launch(batch);
      if (!witnesses.isEmpty()) {
        suspect = tests.get(0);
        launch(witnesses);
        suspect = null;
      }
    }
  }

  /** Jupiter runs a class's methods in the order asked for; JUnit 4 has an order of its own. */
  private boolean mayJoin(List<String> batch, String test) {
    return job.framework == Framework.JUNIT5
        && JUnitPlatform.getClassName(test).equals(JUnitPlatform.getClassName(batch.get(0)))
        && !batch.contains(test);
  }

  private void launch(List<String> tests) {
    if (denied != null) {
      return;
    }
    LauncherDiscoveryRequestBuilder request =
        LauncherDiscoveryRequestBuilder.request().enableImplicitConfigurationParameters(false);
    for (String test : tests) {
      if (!job.skip.contains(test)) {
        request.selectors(DiscoverySelectors.selectMethod(test));
      }
    }
    try {
      launcher.execute(request.build(), new OutcomeListener(controller, this::report));
    } catch (JUnitException cannotLoad) {
      Throwable cause = JUnitPlatform.getRootCause(cannotLoad);
      for (String test : tests) {
        controller.accept(new Ran(test, DropReason.MISSING_CLASS, -1, cause.toString()));
      }
    }
  }

  private void report(Ran ran) {
    if (suspect == null) {
      if (denied == null) {
        controller.accept(ran);
        unreported.remove(ran.test);
        denied = renewsLoaderAfterDenial && ran.failure == DropReason.TOUCHES_OUTSIDE ? ran : null;
      }
    } else if (ran.failure != null) {
      controller.accept(new Disturbance(suspect, ran.test));
    }
    Scratch.empty();
  }
}
