package dev.holdfast.worker.trace;

import org.jspecify.annotations.Nullable;
import org.mockito.internal.creation.bytebuddy.MockAccess;
import org.mockito.internal.creation.bytebuddy.MockMethodInterceptor;
import org.mockito.invocation.Invocation;
import org.mockito.invocation.InvocationContainer;
import org.mockito.invocation.MockHandler;
import org.mockito.mock.MockCreationSettings;

/** Reports the calls on a Mockito mock or spy that the replayed program created itself. */
public final class ProgramMocks {
  private ProgramMocks() {}

  /** Reports the calls on {@code collaborator} from now on, if it is such a mock. */
  public static void subscribe(Object collaborator) {
    if (!(collaborator instanceof MockAccess)) {
      return;
    }
    MockAccess mock = (MockAccess) collaborator;
    MockHandler<?> handler = mock.getMockitoInterceptor().getMockHandler();
    MockCreationSettings<?> settings = handler.getMockSettings();
    boolean isStub = settings.getDefaultAnswer().getClass().getName().startsWith("dev.holdfast.");
    if (!isStub && !(handler instanceof ReportingHandler)) {
      mock.setMockitoInterceptor(
          new MockMethodInterceptor(new ReportingHandler<>(handler), settings));
    }
  }

  private static final class ReportingHandler<T> implements MockHandler<T> {
    private static final long serialVersionUID = 1L;

    private final MockHandler<T> delegate;

    ReportingHandler(MockHandler<T> delegate) {
      this.delegate = delegate;
    }

    @Override
    public @Nullable Object handle(Invocation invocation) throws Throwable {
      return new ProxyCall(
              invocation.getMock(), invocation.getMethod(), invocation.getRawArguments())
          .run(() -> delegate.handle(invocation));
    }

    @Override
    public MockCreationSettings<T> getMockSettings() {
      return delegate.getMockSettings();
    }

    @Override
    public InvocationContainer getInvocationContainer() {
      return delegate.getInvocationContainer();
    }
  }
}
