package dev.holdfast.worker.trace;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.util.Arrays;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;

/**
 * Loads a fresh copy of the program, with static state of its own. To the program it is the system
 * class loader. The real one is its parent only so that ServiceLoader finds the providers in all of
 * the JDK's modules: classes and resources are never delegated to it.
 */
public final class ProgramLoader extends URLClassLoader {
  /** Changes a class file before it is defined. */
  public interface Rewriter {
    byte[] rewrite(String className, byte[] original, ClassPath classPath);
  }

  private static final ClassLoader PLATFORM = getSystemClassLoader().getParent();

  static {
    registerAsParallelCapable();
  }

  private final ClassPath classPath;
  private final Rewriter rewriter;
  private final String[] alsoShared;
  private final Set<String> requestedResources = ConcurrentHashMap.newKeySet();

  /**
   * @param alsoShared prefixes of further classes that come from the worker's own class loader
   */
  public ProgramLoader(ClassPath classPath, Rewriter rewriter, String... alsoShared) {
    super(classPath.urls(), getSystemClassLoader());
    this.classPath = classPath;
    this.rewriter = rewriter;
    this.alsoShared = alsoShared;
  }

  /** Whether the class is the program's own, or one of its libraries'. */
  public static boolean loaded(Class<?> type) {
    return type.getClassLoader() instanceof ProgramLoader && !type.isArray();
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (name.equals(SystemLoaderStub.class.getName())) {
      return loadOwnClass(name);
    }
    // Probes, the runtime and stubs must be the worker's own; its other libraries stay hidden.
    if (name.startsWith("dev.holdfast.worker.")
        || name.startsWith("dev.holdfast.explore.")
        || name.startsWith("dev.holdfast.runtime.")
        || name.startsWith("org.mockito.")
        || Arrays.stream(alsoShared).anyMatch(name::startsWith)) {
      return Class.forName(name, false, ProgramLoader.class.getClassLoader());
    }
    return loadOwnClass(name);
  }

  private Class<?> loadOwnClass(String name) throws ClassNotFoundException {
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      try {
        return loaded != null ? loaded : PLATFORM.loadClass(name);
      } catch (ClassNotFoundException notInJdk) {
        return findClass(name);
      }
    }
  }

  @Override
  public @Nullable URL getResource(String name) {
    URL inJdk = PLATFORM.getResource(name);
    return inJdk != null ? inJdk : findResource(name);
  }

  @Override
  public Enumeration<URL> getResources(String name) throws IOException {
    List<URL> resources = Collections.list(PLATFORM.getResources(name));
    resources.addAll(Collections.list(findResources(name)));
    return Collections.enumeration(resources);
  }

  /** The names of the resources that were looked up in this loader, whether or not they exist. */
  public Set<String> getRequestedResources() {
    return Collections.unmodifiableSet(requestedResources);
  }

  @Override
  public @Nullable URL findResource(String name) {
    requestedResources.add(name);
    return super.findResource(name);
  }

  @Override
  public Enumeration<URL> findResources(String name) throws IOException {
    requestedResources.add(name);
    return super.findResources(name);
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    Stopwatch.pause();
    try {
      return name.equals(SystemLoaderStub.class.getName()) ? defineStub(name) : define(name);
    } finally {
      Stopwatch.resume();
    }
  }

  private Class<?> defineStub(String name) throws ClassNotFoundException {
    try (InputStream classFile =
        ProgramLoader.class.getResourceAsStream("SystemLoaderStub.class")) {
      ClassWriter copy = new ClassWriter(0);
      new ClassReader(classFile).accept(copy, 0);
      byte[] bytes = copy.toByteArray();
      return defineClass(name, bytes, 0, bytes.length);
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }

  private Class<?> define(String name) throws ClassNotFoundException {
    ClassPath.ClassFile file = classPath.find(name);
    if (file == null) {
      throw new ClassNotFoundException(name);
    }
    int dot = name.lastIndexOf('.');
    if (dot > 0 && file.manifest != null) {
      synchronized (file.manifest) {
        if (getPackage(name.substring(0, dot)) == null) {
          definePackage(name.substring(0, dot), file.manifest, file.source);
        }
      }
    }
    byte[] bytes =
        rewriter.rewrite(name, SystemLoaderCalls.rewrite(file.bytes, classPath), classPath);
    return defineClass(
        name, bytes, 0, bytes.length, new CodeSource(file.source, (CodeSigner[]) null));
  }
}
