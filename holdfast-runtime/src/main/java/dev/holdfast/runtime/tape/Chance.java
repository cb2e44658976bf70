package dev.holdfast.runtime.tape;

import dev.holdfast.runtime.tape.Answer.Kind;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.UUID;
import java.util.WeakHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Draws of random values. A generator with a known seed is left alone. */
final class Chance {
  private static final Map<Object, Boolean> SEEDED =
      Collections.synchronizedMap(new WeakHashMap<>());

  private Chance() {}

  static void seeded(Object generator) {
    // Seeding a SecureRandom only adds to its entropy.
    if (isJdk(generator) && !(generator instanceof SecureRandom)) {
      SEEDED.put(generator, true);
    }
  }

  /** The values are the generator and its arguments; a static method has none. */
  static @Nullable Object draw(
      Source source, @Nullable Object live, String method, Object[] values) {
    if (live instanceof UUID) {
      return UUID.fromString(String.valueOf(source.answer(Kind.UUID, "", live.toString())));
    }
    if (values.length == 0) {
      return ask(source, "nextDouble()", Objects.requireNonNull(live));
    }
    if (!isUnseeded(values[0])) {
      return live;
    }
    if (live == null || live instanceof byte[]) {
      fill(source, (byte[]) (live == null ? values[1] : live));
      return live;
    }
    if (method.startsWith("next")) {
      return ask(source, key(method, values, 1), live);
    }
    // A stream's size comes before its bounds, and either may be missing.
    return stream(source, live, values, values.length % 2 == 0 ? 2 : 1);
  }

  /** Shuffles the list here, and leaves nothing for the JDK to shuffle. */
  @SuppressWarnings("unchecked")
  static Object[] shuffle(Source source, Object[] values) {
    Object generator = values.length == 1 ? ThreadLocalRandom.current() : values[1];
    if (values[0] == null || !(generator instanceof Random) || !isUnseeded(generator)) {
      return values;
    }
    Collections.shuffle((List<Object>) values[0], new Heard(source, (Random) generator));
    Object[] nothing = values.clone();
    nothing[0] = new ArrayList<>();
    return nothing;
  }

  /** For a JDK method that draws from its last argument. */
  static Object[] withHeardGenerator(Source source, Object[] values) {
    Object generator = values[values.length - 1];
    if (generator == null || !isUnseeded(generator)) {
      return values;
    }
    Object[] heard = values.clone();
    heard[values.length - 1] = new Heard(source, (Random) generator);
    return heard;
  }

  private static Object stream(Source source, Object live, Object[] values, int firstBound) {
    if (live instanceof IntStream) {
      String key = key("nextInt", values, firstBound);
      return ((IntStream) live).map(value -> (Integer) ask(source, key, value));
    }
    if (live instanceof LongStream) {
      String key = key("nextLong", values, firstBound);
      return ((LongStream) live).map(value -> (Long) ask(source, key, value));
    }
    String key = key("nextDouble", values, firstBound);
    return ((DoubleStream) live).map(value -> (Double) ask(source, key, value));
  }

  /** A range from zero is the same question as a bound. */
  private static String key(String method, Object[] values, int first) {
    boolean fromZero =
        values.length - first == 2
            && !method.equals("nextGaussian")
            && ((Number) values[first]).doubleValue() == 0;
    int start = fromZero ? first + 1 : first;
    StringBuilder key = new StringBuilder(method).append('(');
    for (int i = start; i < values.length; i++) {
      key.append(i == start ? "" : ", ").append(values[i]);
    }
    return key.append(')').toString();
  }

  private static Object ask(Source source, String key, Object live) {
    // A stream may be drawn from after its source was put away, or by another thread.
    Object answer = Hub.source() == source ? source.answer(Kind.RANDOM, key, live) : live;
    if (!(answer instanceof Number)) {
      return answer == null ? live : answer;
    }
    Number number = (Number) answer;
    if (live instanceof Integer) {
      return number.intValue();
    }
    if (live instanceof Long) {
      return number.longValue();
    }
    return live instanceof Float ? (Object) number.floatValue() : (Object) number.doubleValue();
  }

  private static void fill(Source source, byte[] bytes) {
    StringBuilder hex = new StringBuilder();
    for (byte each : bytes) {
      hex.append(Character.forDigit((each >> 4) & 15, 16))
          .append(Character.forDigit(each & 15, 16));
    }
    String answer = (String) ask(source, "nextBytes(" + bytes.length + ")", hex.toString());
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) Integer.parseInt(answer.substring(2 * i, 2 * i + 2), 16);
    }
  }

  static boolean isUnseeded(Object generator) {
    return isJdk(generator) && !SEEDED.containsKey(generator);
  }

  private static boolean isJdk(Object generator) {
    String type = generator.getClass().getName();
    return type.startsWith("java.") || type.startsWith("jdk.");
  }

  /** A generator to hand to the JDK, whose own calls are not rewritten. */
  private static final class Heard extends Random {
    private static final long serialVersionUID = 1L;

    private final transient Source source;
    private final Random live;

    Heard(Source source, Random live) {
      this.source = source;
      this.live = live;
    }

    @Override
    public int nextInt() {
      return (Integer) ask(source, "nextInt()", live.nextInt());
    }

    @Override
    public int nextInt(int bound) {
      return (Integer) ask(source, "nextInt(" + bound + ")", live.nextInt(bound));
    }

    @Override
    public void nextBytes(byte[] bytes) {
      live.nextBytes(bytes);
      fill(source, bytes);
    }

    @Override
    protected int next(int bits) {
      return nextInt() >>> (Integer.SIZE - bits);
    }
  }
}
