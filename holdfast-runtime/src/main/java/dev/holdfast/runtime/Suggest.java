package dev.holdfast.runtime;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Values for {@code holdfast explore} to try, for one parameter or wherever a type is wanted.
 *
 * <pre>
 * void redeem(&#64;Suggest({"SAVE10", "FREESHIP"}) String code)
 * </pre>
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.PARAMETER, ElementType.TYPE})
public @interface Suggest {
  /** Each as text. For an object, such as a reader, it is the text that the object is made from. */
  String[] value();
}
