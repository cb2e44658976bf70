package dev.holdfast.worker.scenario;

import dev.holdfast.runtime.state.Rebuilder;
import dev.holdfast.worker.source.Members;
import dev.holdfast.worker.source.Types;
import dev.holdfast.worker.trace.InternalErrors;
import dev.holdfast.worker.trace.Trace;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.mockito.MockSettings;
import org.mockito.Mockito;
import org.mockito.internal.stubbing.defaultanswers.ReturnsEmptyValues;
import org.mockito.internal.util.ObjectMethodsGuru;
import org.mockito.invocation.InvocationOnMock;
import org.mockito.stubbing.Answer;

/** Objects that behave like a test's Mockito mocks. An interface gets a proxy, which is faster. */
public final class Stubs {
  /** An answer to some of a stub's calls. */
  public interface Reply {
    boolean matches(StubCall call);

    @Nullable Object give(StubCall call) throws Throwable;
  }

  private static final @Nullable Method IS_SEALED = Members.declared(Class.class, "isSealed");

  /** Mockito 4 gives null for these, and later releases an empty value. */
  private static final Set<String> UNSETTLED =
      new HashSet<>(
          Arrays.asList(
              "java.util.concurrent.Future",
              "java.util.concurrent.CompletableFuture",
              "java.util.concurrent.CompletionStage",
              "java.util.SequencedCollection",
              "java.util.SequencedSet",
              "java.util.SequencedMap"));

  private Stubs() {}

  /** Mockito 4 cannot mock a final or sealed type, and tests must run on it too. */
  public static boolean canStub(Class<?> type) {
    return !Modifier.isFinal(type.getModifiers())
        && !type.isEnum()
        && !isSealed(type)
        && type != Object.class
        // Mockito defines a worker's mock classes in another class loader, and so another package.
        && (type.isInterface()
            || (type.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0)
        // The JVM crashes on a class loader whose constructor never ran.
        && !ClassLoader.class.isAssignableFrom(type);
  }

  private static boolean isSealed(Class<?> type) {
    try {
      return IS_SEALED != null && (Boolean) IS_SEALED.invoke(type);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  /** On a mock, Mockito 4 runs their real code and Mockito 5 does not. */
  public static boolean hasFinalMethods(Class<?> type) {
    return Types.supertypes(type).stream()
        .filter(owner -> owner != Object.class)
        .flatMap(owner -> Members.methods(owner).stream())
        .anyMatch(
            method ->
                (method.getModifiers() & (Modifier.FINAL | Modifier.STATIC | Modifier.PRIVATE))
                    == Modifier.FINAL);
  }

  public static Object create(Class<?> type, Consumer<StubCall> log) {
    return create(type, Collections.emptySet(), log);
  }

  /** Creates a stub that also implements {@code extraInterfaces}, which must not hold the type. */
  public static Object create(
      Class<?> type, Set<Class<?>> extraInterfaces, Consumer<StubCall> log) {
    Handler handler = new Handler(type, log);
    List<Class<?>> interfaces = new ArrayList<>(extraInterfaces);
    try {
      if (type.isInterface()) {
        interfaces.add(0, type);
        Class<?> programType =
            interfaces.stream().filter(each -> !Types.isJdk(each)).findFirst().orElse(type);
        return Proxy.newProxyInstance(
            programType.getClassLoader(), interfaces.toArray(new Class<?>[0]), handler);
      }
      MockSettings settings = Mockito.withSettings().stubOnly().defaultAnswer(handler);
      return Mockito.mock(
          type,
          interfaces.isEmpty()
              ? settings
              : settings.extraInterfaces(interfaces.toArray(new Class<?>[0])));
    } catch (RuntimeException | LinkageError e) {
      // A reply creates stubs while the program runs, and the program may catch the error.
      Rebuilder.Impossible error =
          new Rebuilder.Impossible(type.getName() + " cannot be mocked: " + e.getClass().getName());
      InternalErrors.record(error);
      throw error;
    }
  }

  /** The type that the object stands in for, or null if it is no stub. */
  public static @Nullable Class<?> typeOf(Object object) {
    Handler handler = handlerOf(object);
    return handler == null ? null : handler.type;
  }

  /** The latest reply that matches a call gives its answer. */
  public static void teach(Object stub, Reply reply) {
    java.util.Objects.requireNonNull(handlerOf(stub)).replies.add(0, reply);
  }

  private static @Nullable Handler handlerOf(Object object) {
    Object handler = null;
    if (object instanceof Proxy) {
      handler = Proxy.getInvocationHandler(object);
    } else if (object.getClass().getName().contains("$MockitoMock$")) {
      handler = Mockito.mockingDetails(object).getMockCreationSettings().getDefaultAnswer();
    }
    return handler instanceof Handler ? (Handler) handler : null;
  }

  private static final class Handler implements InvocationHandler, Answer<@Nullable Object> {
    private final Class<?> type;
    private final Consumer<StubCall> log;
    private final List<Reply> replies = new ArrayList<>();

    Handler(Class<?> type, Consumer<StubCall> log) {
      this.type = type;
      this.log = log;
    }

    @Override
    public @Nullable Object answer(InvocationOnMock call) throws Throwable {
      Object[] arguments = ((org.mockito.invocation.Invocation) call).getRawArguments();
      return invoke(call.getMock(), call.getMethod(), arguments);
    }

    @Override
    public @Nullable Object invoke(Object stub, Method method, Object @Nullable [] given)
        throws Throwable {
      Object[] arguments = given == null ? new Object[0] : given;
      if (method.getName().equals("equals") && arguments.length == 1) {
        return stub == arguments[0];
      } else if (method.getName().equals("hashCode") && arguments.length == 0) {
        return System.identityHashCode(stub);
      } else if (method.getName().equals("toString") && arguments.length == 0) {
        // Like Mockito's, it differs between runs, so that no check comes to rely on it.
        return "Mock, hashCode: " + System.identityHashCode(stub);
      }
      StubCall call = new StubCall(stub, method, arguments);
      log.accept(call);
      Trace.listener().asking(stub, method, arguments);
      try {
        Object answer = Trace.listener().interceptAnswer(reply(call));
        call.answer = answer;
        Trace.listener().answered(stub, answer, null);
        return answer;
      } catch (Throwable e) {
        InternalErrors.recordIfInternal(e);
        call.threw = true;
        Trace.listener().answered(stub, null, e);
        throw e;
      }
    }

    private @Nullable Object reply(StubCall call) throws Throwable {
      for (Reply reply : replies) {
        if (reply.matches(call)) {
          call.wasExpected = true;
          return reply.give(call);
        }
      }
      Class<?> result = call.method.getReturnType();
      if (UNSETTLED.contains(result.getName())) {
        throw new Invoke.Misfit(
            call.method,
            new IllegalStateException("Mockito's releases differ on its default answer"));
      }
      if (ObjectMethodsGuru.isCompareToMethod(call.method)) {
        return call.arguments.contains(call.stub) ? 0 : 1;
      }
      return Types.isJdk(result) && result != void.class ? EmptyValues.of(result) : null;
    }
  }

  /** Mockito's own table of what an unstubbed method returns. */
  private static final class EmptyValues {
    private static final ReturnsEmptyValues TABLE = new ReturnsEmptyValues();

    static @Nullable Object of(Class<?> type) throws ReflectiveOperationException {
      Method lookUp = ReturnsEmptyValues.class.getDeclaredMethod("returnValueFor", Class.class);
      lookUp.setAccessible(true);
      return lookUp.invoke(TABLE, type);
    }
  }
}
