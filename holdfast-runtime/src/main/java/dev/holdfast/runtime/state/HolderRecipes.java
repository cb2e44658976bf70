package dev.holdfast.runtime.state;

import java.util.AbstractMap;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.jspecify.annotations.Nullable;

/** The rows for what holds one value or guards others: optionals, entries, atomics and locks. */
final class HolderRecipes {
  private HolderRecipes() {}

  /** The rows that also serve a program's subclass. */
  static @Nullable Recipe ofExtensible(Object live, Class<?> type) {
    switch (type.getName()) {
      case "java.util.concurrent.atomic.AtomicInteger":
        return Recipe.construct(type, int.class, ((AtomicInteger) live).get());
      case "java.util.concurrent.atomic.AtomicLong":
        return Recipe.construct(type, long.class, ((AtomicLong) live).get());
      case "java.util.concurrent.atomic.AtomicBoolean":
        return Recipe.construct(type, boolean.class, ((AtomicBoolean) live).get());
      case "java.util.concurrent.atomic.AtomicReference":
        Object held = ((AtomicReference<?>) live).get();
        return Contents.isPlain(held)
            ? Recipe.construct(type, Object.class, held)
            : Recipe.construct(type).then("set", Object.class, held);
      case "java.lang.ThreadLocal":
      case "java.lang.InheritableThreadLocal":
        return threadLocal((ThreadLocal<?>) live, type);
      case "java.lang.ThreadLocal$SuppliedThreadLocal":
        return threadLocal((ThreadLocal<?>) live, ThreadLocal.class);
      case "java.lang.ref.WeakReference":
      case "java.lang.ref.SoftReference":
        return Recipe.construct(type, Object.class, JdkPart.read(live, "get"));
      case "java.util.EventObject":
        return Recipe.construct(type, Object.class, JdkPart.read(live, "getSource"));
      case "java.util.AbstractMap$SimpleEntry":
      case "java.util.AbstractMap$SimpleImmutableEntry":
        return entry(live, type);
      case "java.util.concurrent.locks.ReentrantLock":
        return lock(type, ((ReentrantLock) live).isFair());
      case "java.util.concurrent.locks.ReentrantReadWriteLock":
        return lock(type, ((ReentrantReadWriteLock) live).isFair());
      default:
        return null;
    }
  }

  static @Nullable Recipe of(Object live, Class<?> type) {
    switch (type.getName()) {
      case "java.util.Optional":
        return optional(live, Object.class, "get");
      case "java.util.OptionalInt":
        return optional(live, int.class, "getAsInt");
      case "java.util.OptionalLong":
        return optional(live, long.class, "getAsLong");
      case "java.util.OptionalDouble":
        return optional(live, double.class, "getAsDouble");
      case "java.util.KeyValueHolder":
        return entry(live, AbstractMap.SimpleImmutableEntry.class);
      case "java.util.HashMap$Node":
      case "java.util.HashMap$TreeNode":
      case "java.util.LinkedHashMap$Entry":
      case "java.util.TreeMap$Entry":
      case "java.util.Hashtable$Entry":
      case "java.util.concurrent.ConcurrentHashMap$MapEntry":
        return entry(live, AbstractMap.SimpleEntry.class);
      case "java.util.concurrent.atomic.LongAdder":
        return Recipe.construct(type).then("add", long.class, ((LongAdder) live).sum());
      case "java.util.concurrent.atomic.DoubleAdder":
        return Recipe.construct(type).then("add", double.class, ((DoubleAdder) live).sum());
      case "java.util.concurrent.atomic.AtomicIntegerArray":
      case "java.util.concurrent.atomic.AtomicLongArray":
      case "java.util.concurrent.atomic.AtomicReferenceArray":
        Object array = Internals.get(live, "array");
        return Recipe.construct(type, array.getClass(), array);
      case "java.util.concurrent.locks.StampedLock":
        return Recipe.construct(type);
      case "java.util.concurrent.CountDownLatch":
        return Recipe.construct(type, int.class, (int) ((CountDownLatch) live).getCount());
      case "java.util.concurrent.Semaphore":
        return Recipe.construct(type, int.class, ((Semaphore) live).availablePermits());
      case "java.util.concurrent.CompletableFuture":
        CompletableFuture<?> future = (CompletableFuture<?>) live;
        return future.isDone() && !future.isCompletedExceptionally()
            ? Recipe.factory(type, "completedFuture", Object.class, future.join())
            : null;
      case "java.util.Random":
        return random(live);
      case "java.util.concurrent.ThreadLocalRandom":
        return Recipe.factory(type, "current");
      case "java.security.SecureRandom":
        return Recipe.construct(type);
      default:
        return null;
    }
  }

  private static Recipe optional(Object live, Class<?> content, String getter) {
    return Boolean.TRUE.equals(JdkPart.read(live, "isPresent"))
        ? Recipe.factory(live.getClass(), "of", content, JdkPart.read(live, getter))
        : Recipe.factory(live.getClass(), "empty");
  }

  private static Recipe entry(Object live, Class<?> type) {
    boolean jdk = Types.isJdk(live.getClass());
    Object key = jdk ? ((Map.Entry<?, ?>) live).getKey() : JdkPart.read(live, "getKey");
    Object value = jdk ? ((Map.Entry<?, ?>) live).getValue() : JdkPart.read(live, "getValue");
    return Recipe.construct(type, Object.class, key, Object.class, value);
  }

  private static Recipe threadLocal(ThreadLocal<?> live, Class<?> type) {
    Object entry = Internals.entryOf(live);
    return entry == null
        ? Recipe.construct(type)
        : Recipe.construct(type).then("set", Object.class, Internals.find(entry, "value"));
  }

  /** A lock is rebuilt free, whoever held it. */
  private static Recipe lock(Class<?> type, boolean fair) {
    return fair ? Recipe.construct(type, boolean.class, true) : Recipe.construct(type);
  }

  private static Recipe random(Object live) {
    if (Internals.flag(live, "haveNextNextGaussian")) {
      throw new Unreadable("it is halfway through a pair of Gaussian numbers");
    }
    long state = ((AtomicLong) Internals.get(live, "seed")).get();
    return Recipe.construct(Random.class, long.class, Seeds.fromState(state));
  }
}
