package dev.holdfast.cli;

import dev.holdfast.core.ResultFormat;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks an option whose path is an output file, which {@link ResultFileValidator} checks. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
@interface ResultFile {
  ResultFormat value();
}
