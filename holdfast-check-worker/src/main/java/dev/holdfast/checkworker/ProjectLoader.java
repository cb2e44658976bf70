package dev.holdfast.checkworker;

import java.io.File;
import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Enumeration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Loads the project's classes anew for one test class, above libraries that stay warm. No static
 * state comes from an earlier class, so what this one uses is all that it depends on.
 */
final class ProjectLoader extends URLClassLoader {
  static {
    registerAsParallelCapable();
  }

  final Set<String> asked = ConcurrentHashMap.newKeySet();
  volatile boolean readClassFiles;
  private final List<String> folders;

  ProjectLoader(List<String> folders) throws MalformedURLException {
    super(new URL[0], getSystemClassLoader());
    this.folders = folders;
    for (String folder : folders) {
      addURL(new File(folder).toURI().toURL());
    }
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (name.startsWith("java.")) {
      return super.loadClass(name, resolve);
    }
    String internalName = name.replace('.', '/');
    asked.add(internalName);
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      if (loaded != null) {
        return loaded;
      }
      return holds(internalName + ".class") ? findClass(name) : getParent().loadClass(name);
    }
  }

  // The parent has the same folders on its class path, so it answers for all resources.
  @Override
  public @Nullable URL getResource(String name) {
    noteReading(name);
    return getParent().getResource(name);
  }

  @Override
  public Enumeration<URL> getResources(String name) throws IOException {
    noteReading(name);
    return getParent().getResources(name);
  }

  private void noteReading(String name) {
    readClassFiles |=
        name.endsWith(".class")
            ? holds(name)
            : folders.stream().anyMatch(folder -> new File(folder, name).isDirectory());
  }

  private boolean holds(String file) {
    for (String folder : folders) {
      if (new File(folder, file).isFile()) {
        return true;
      }
    }
    return false;
  }
}
