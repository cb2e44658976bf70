package dev.holdfast.runtime;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.function.BiPredicate;

/**
 * Asks Holdfast to record a method, or every method of a class. A method's annotation replaces its
 * class's. The annotation is not needed at run time.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.TYPE, ElementType.METHOD, ElementType.CONSTRUCTOR})
public @interface Recorded {
  /** Which calls count when recorded methods call each other. */
  enum Nesting {
    /** Every call. */
    ALL,
    /** The outermost call of each method. */
    ENTRY_ONLY,
    /** The outermost call, and nothing beneath it. */
    OUTER_ONLY
  }

  Nesting nesting() default Nesting.ENTRY_ONLY;

  /** The exceptions to pin, with their subclasses. A call that throws another gets no test. */
  Class<? extends Throwable>[] exceptions() default Throwable.class;

  /** The most tests to write for a method; 0 leaves it to the settings. */
  int maxTests() default 0;

  /** How far a floating-point result may be from the recorded one. */
  double tolerance() default 0;

  /** Fields that assertions leave out. */
  String[] ignoreFields() default {};

  /** A class with a no-argument constructor that compares the expected and the actual result. */
  @SuppressWarnings("rawtypes") // A class literal is raw.
  Class<? extends BiPredicate> comparison() default BiPredicate.class;
}
