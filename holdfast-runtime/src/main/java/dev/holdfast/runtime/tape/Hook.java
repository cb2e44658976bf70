package dev.holdfast.runtime.tape;

/** What a rewritten site does about its call. */
enum Hook {
  /** First, to be {@link Gate#ALWAYS_HEARD}: a generator may be seeded long before it is used. */
  SEED(Shape.AFTER),
  LOCALE(Shape.NOTE),
  TIME_ZONE(Shape.NOTE),
  CHARSET_NOTE(Shape.NOTE),
  CHARSET_ARGUMENT(Shape.CHARSET),
  DEFAULT_CHARSET(Shape.AFTER),
  CLOCK(Shape.AFTER),
  NANO_TIME(Shape.AFTER),
  RANDOM(Shape.AFTER),
  ENV(Shape.AFTER),
  PROPERTY(Shape.AFTER),
  JDBC(Shape.AFTER),
  SHUFFLE(Shape.AROUND),
  RANDOM_ARGUMENT(Shape.AROUND),
  SLEEP(Shape.AROUND),
  FILE(Shape.AROUND),
  /** A call that may create, change or remove its files. */
  FILE_CHANGE(Shape.AROUND),
  URL(Shape.AROUND),
  HTTP_CLIENT(Shape.AROUND),
  DRIVER_MANAGER(Shape.AROUND);

  /** The call itself always stays, so its checks, its exceptions and its caller do too. */
  enum Shape {
    /** The gate hears that the call is about to happen. */
    NOTE,
    /** The call goes to its overload that takes a charset. */
    CHARSET,
    /** The gate may replace the result. */
    AFTER,
    /** The gate may replace the receiver, the arguments and the result. */
    AROUND
  }

  private static final Hook[] ALL = values();

  final Shape shape;

  Hook(Shape shape) {
    this.shape = shape;
  }

  @SuppressWarnings("EnumOrdinal") // Only ever kept in code that this JVM rewrote.
  int id() {
    return ordinal();
  }

  static Hook withId(int id) {
    return ALL[id];
  }
}
