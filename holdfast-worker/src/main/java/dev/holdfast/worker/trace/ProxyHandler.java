package dev.holdfast.worker.trace;

import dev.holdfast.runtime.state.Fields;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import org.jspecify.annotations.Nullable;

/** Reports the calls on one of the program's JDK proxies, whose class has no probes. */
public final class ProxyHandler implements InvocationHandler {
  private static final Field HANDLER_FIELD = findHandlerField();

  private final InvocationHandler delegate;
  private int subscriberCount;

  private ProxyHandler(InvocationHandler delegate) {
    this.delegate = delegate;
  }

  /** Wraps the handler of {@code proxy} until the result runs, since programs also read it. */
  public static Runnable subscribe(Object proxy) {
    InvocationHandler current = Proxy.getInvocationHandler(proxy);
    if (current.getClass().getName().startsWith("dev.holdfast.")
        && !(current instanceof ProxyHandler)) {
      return () -> {}; // Stubs and wrapped lambdas report their own calls.
    }
    ProxyHandler handler =
        current instanceof ProxyHandler ? (ProxyHandler) current : new ProxyHandler(current);
    handler.subscriberCount++;
    Fields.set(HANDLER_FIELD, proxy, handler);
    return () -> {
      if (--handler.subscriberCount == 0) {
        Fields.set(HANDLER_FIELD, proxy, handler.delegate);
      }
    };
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments)
      throws Throwable {
    return new ProxyCall(proxy, method, arguments)
        .run(() -> delegate.invoke(proxy, method, arguments));
  }

  private static Field findHandlerField() {
    try {
      return Proxy.class.getDeclaredField("h");
    } catch (NoSuchFieldException e) {
      throw new IllegalStateException(e);
    }
  }
}
