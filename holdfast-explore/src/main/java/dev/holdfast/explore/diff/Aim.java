package dev.holdfast.explore.diff;

import dev.holdfast.worker.source.Access;
import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** What the search for the changes in one top-level class goes by. */
public final class Aim implements Serializable {
  private static final long serialVersionUID = 1L;

  public final String className;

  /** The changed methods, each as Class#method and its descriptor. */
  public final Set<String> changed = new TreeSet<>();

  /** Those, and the methods that lead to them or that only they call. */
  public final Set<String> methods = new TreeSet<>();

  /** Nothing public leads there, so the calls are made from inside its package. */
  public boolean isInternal;

  public Aim(String className) {
    this.className = className;
  }

  public List<String> classNames() {
    return methods.stream()
        .map(method -> method.substring(0, method.indexOf('#')))
        .distinct()
        .collect(Collectors.toList());
  }

  public Access access() {
    String home = className.substring(0, Math.max(0, className.lastIndexOf('.')));
    return Access.forTestsOf(
        className, isInternal ? Collections.emptySet() : Collections.singleton(home));
  }
}
