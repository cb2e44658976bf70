package dev.holdfast.runtime.state.java8;

import java.util.concurrent.Callable;

/** A way to make an object, and what a user of the object would see. */
final class Sample<T> {
  /** Looks at an object through its public API. */
  interface Observer<T> {
    Object observe(T object) throws Exception;
  }

  final Callable<T> maker;
  private final Observer<T> observer;

  Sample(Callable<T> maker, Observer<T> observer) {
    this.maker = maker;
    this.observer = observer;
  }

  @SuppressWarnings("unchecked")
  String observe(Object object) throws Exception {
    return String.valueOf(observer.observe((T) object));
  }
}
