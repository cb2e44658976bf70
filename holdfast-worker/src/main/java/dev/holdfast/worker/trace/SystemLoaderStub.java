package dev.holdfast.worker.trace;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.Enumeration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Replaces {@link ClassLoader}'s static methods for the program. Each {@link ProgramLoader} defines
 * its own copy of this class, and so is the system class loader of the classes that it loads.
 */
public final class SystemLoaderStub {
  private SystemLoaderStub() {}

  public static ClassLoader getSystemClassLoader() {
    return Objects.requireNonNull(SystemLoaderStub.class.getClassLoader());
  }

  public static @Nullable URL getSystemResource(String name) {
    return getSystemClassLoader().getResource(name);
  }

  public static @Nullable InputStream getSystemResourceAsStream(String name) {
    return getSystemClassLoader().getResourceAsStream(name);
  }

  public static Enumeration<URL> getSystemResources(String name) throws IOException {
    return getSystemClassLoader().getResources(name);
  }
}
