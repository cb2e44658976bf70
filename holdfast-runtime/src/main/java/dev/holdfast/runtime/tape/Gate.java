package dev.holdfast.runtime.tape;

import java.io.InputStream;
import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.LambdaMetafactory;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * All that rewritten code calls. It mentions only the JDK's base and its own nested classes, so
 * that the agent can define it where every class loader sees it.
 */
public final class Gate {
  /** The hook that is heard even while the gate is idle. */
  public static final int ALWAYS_HEARD = 0;

  /** Deals with the calls. A call's values are its receiver, if it has one, and its arguments. */
  public interface Handler {
    void note(int hook);

    Charset charset();

    @Nullable InputStream in(@Nullable InputStream live);

    /** Gives the values to make the call with. */
    Object[] before(Object[] values, String method, int hook);

    /** Gives the call's result. The values are those that the program gave. */
    @Nullable Object after(@Nullable Object result, Object[] values, String method, int hook);
  }

  private static volatile @Nullable Handler handler;

  /** Null while idle, when a site costs one volatile read. */
  private static volatile @Nullable Handler active;

  private Gate() {}

  public static void connect(Handler next, boolean isActive) {
    handler = next;
    active = isActive ? next : null;
  }

  public static void note(int hook) {
    Handler next = active;
    if (next != null) {
      next.note(hook);
    }
  }

  public static Charset charset() {
    Handler next = active;
    return next == null ? Charset.defaultCharset() : next.charset();
  }

  public static @Nullable InputStream in(@Nullable InputStream live) {
    Handler next = handler;
    return next == null ? live : next.in(live);
  }

  public static Object[] before(Object[] values, String method, int hook) {
    Handler next = active;
    return next == null ? values : next.before(values, method, hook);
  }

  public static @Nullable Object after(
      @Nullable Object result, Object[] values, String method, int hook) {
    Handler next = hook == ALWAYS_HEARD ? handler : active;
    return next == null ? result : next.after(result, values, method, hook);
  }

  /**
   * A reference such as {@code Instant::now}, sent through the gate. A loaded class cannot be given
   * the new method that a lambda would need, so the reference is linked to one of the methods here.
   */
  public static final class Reference {
    static final int MOST_VALUES = 4;

    private final MethodHandle target;
    private final String method;
    private final int hook;

    private Reference(MethodHandle target, String method, int hook) {
      MethodType type = target.type();
      this.target =
          target
              .asFixedArity()
              .asType(type.generic())
              .asSpreader(Object[].class, type.parameterCount());
      this.method = method;
      this.hook = hook;
    }

    /** Stands in for {@link LambdaMetafactory#metafactory}. */
    public static CallSite link(
        MethodHandles.Lookup caller,
        String name,
        MethodType factoryType,
        MethodType interfaceType,
        MethodHandle target,
        MethodType instantiatedType,
        String method,
        int hook)
        throws Throwable {
      MethodHandle call = caller.findVirtual(Reference.class, "call", target.type().generic());
      MethodType capturing =
          factoryType
              .generic()
              .changeReturnType(factoryType.returnType())
              .insertParameterTypes(0, Reference.class);
      MethodHandle factory =
          LambdaMetafactory.metafactory(
                  caller, name, capturing, interfaceType, call, instantiatedType)
              .getTarget()
              .bindTo(new Reference(target, method, hook))
              .asType(factoryType);
      return new ConstantCallSite(
          factoryType.parameterCount() == 0
              ? MethodHandles.constant(factoryType.returnType(), factory.invoke())
              : factory);
    }

    public @Nullable Object call() throws Throwable {
      return callWith();
    }

    public @Nullable Object call(Object a) throws Throwable {
      return callWith(a);
    }

    public @Nullable Object call(Object a, Object b) throws Throwable {
      return callWith(a, b);
    }

    public @Nullable Object call(Object a, Object b, Object c) throws Throwable {
      return callWith(a, b, c);
    }

    public @Nullable Object call(Object a, Object b, Object c, Object d) throws Throwable {
      return callWith(a, b, c, d);
    }

    private @Nullable Object callWith(Object... values) throws Throwable {
      Object[] used = before(values, method, hook);
      return after((Object) target.invokeExact(used), values, method, hook);
    }
  }
}
