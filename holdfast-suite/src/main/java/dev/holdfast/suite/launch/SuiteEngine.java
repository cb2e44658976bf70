package dev.holdfast.suite.launch;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.junit.platform.engine.EngineDiscoveryRequest;
import org.junit.platform.engine.EngineExecutionListener;
import org.junit.platform.engine.ExecutionRequest;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestEngine;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.discovery.ClassSelector;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.discovery.UniqueIdSelector;
import org.junit.platform.engine.support.descriptor.AbstractTestDescriptor;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.EngineDescriptor;
import org.junit.platform.engine.support.discovery.EngineDiscoveryRequestResolver;
import org.junit.platform.engine.support.discovery.SelectorResolver;

/** Shows each {@link RunnableSuite} on the JUnit Platform, with its groups and checks. */
public final class SuiteEngine implements TestEngine {
  @Override
  public String getId() {
    return "holdfast-suite";
  }

  @Override
  public TestDescriptor discover(EngineDiscoveryRequest request, UniqueId id) {
    EngineDescriptor engine = new EngineDescriptor(id, "Holdfast suites");
    EngineDiscoveryRequestResolver.<EngineDescriptor>builder()
        .addClassContainerSelectorResolver(SuiteClasses::isSuite)
        .addSelectorResolver(new Resolver(id.getSegments().size()))
        .build()
        .resolve(request, engine);
    return engine;
  }

  @Override
  public void execute(ExecutionRequest request) {
    TestDescriptor engine = request.getRootTestDescriptor();
    EngineExecutionListener listener = request.getEngineExecutionListener();
    listener.executionStarted(engine);
    for (TestDescriptor suite : engine.getChildren()) {
      new PlatformRun(suite, listener).run(((SuiteDescriptor) suite).type);
    }
    listener.executionFinished(engine, TestExecutionResult.successful());
  }

  private static final class Resolver implements SelectorResolver {
    private final int classSegment;

    Resolver(int classSegment) {
      this.classSegment = classSegment;
    }

    @Override
    public Resolution resolve(ClassSelector selector, Context context) {
      Class<?> type = selector.getJavaClass();
      if (!SuiteClasses.isSuite(type)) {
        return Resolution.unresolved();
      }
      return context
          .addToParent(parent -> Optional.of(new SuiteDescriptor(parent.getUniqueId(), type)))
          .map(suite -> Resolution.match(Match.exact(suite)))
          .orElse(Resolution.unresolved());
    }

    /** Checks depend on the code before them, so selecting one runs its whole suite. */
    @Override
    public Resolution resolve(UniqueIdSelector selector, Context context) {
      List<UniqueId.Segment> segments = selector.getUniqueId().getSegments();
      if (segments.size() <= classSegment) {
        return Resolution.unresolved();
      }
      return Resolution.selectors(
          Collections.singleton(
              DiscoverySelectors.selectClass(segments.get(classSegment).getValue())));
    }
  }

  private static final class SuiteDescriptor extends AbstractTestDescriptor {
    final Class<?> type;

    SuiteDescriptor(UniqueId engine, Class<?> type) {
      super(engine.append("class", type.getName()), type.getSimpleName(), ClassSource.from(type));
      this.type = type;
    }

    @Override
    public Type getType() {
      return Type.CONTAINER;
    }

    @Override
    public String getLegacyReportingName() {
      return type.getName();
    }

    @Override
    public boolean mayRegisterTests() {
      return true;
    }
  }
}
