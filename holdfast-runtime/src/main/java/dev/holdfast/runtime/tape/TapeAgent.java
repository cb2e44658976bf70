package dev.holdfast.runtime.tape;

import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import net.bytebuddy.agent.ByteBuddyAgent;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/** Rewrites the program's classes in a test's JVM: once, and for good, so that mutants survive. */
public final class TapeAgent implements ClassFileTransformer {
  private static final Map<String, Throwable> FAILURES =
      Collections.synchronizedMap(new TreeMap<>());
  private static @Nullable Instrumentation attached;

  private TapeAgent() {}

  public static void premain(@Nullable String options, Instrumentation instrumentation) {
    install(instrumentation);
  }

  /** Attaches to this JVM, unless it was started with the agent. */
  public static synchronized void ensureInstalled() {
    if (attached == null) {
      install(getInstrumentation());
    }
  }

  static synchronized Instrumentation getInstrumentation() {
    try {
      return attached != null ? attached : ByteBuddyAgent.install();
    } catch (IllegalStateException e) {
      throw new IllegalStateException(
          "Holdfast could not attach to this JVM. Run the tests on a JDK, or with -javaagent: and"
              + " the path of the holdfast-runtime jar.",
          e);
    }
  }

  public static synchronized void install(Instrumentation instrumentation) {
    if (attached != null) {
      return;
    }
    attached = instrumentation;
    instrumentation.addTransformer(new TapeAgent(), true);
    Map<Class<?>, List<String>> readerFields = new LinkedHashMap<>();
    Map<Class<?>, ClassReader> classFiles = readLoadedClasses(instrumentation);
    classFiles.forEach(
        (type, classFile) -> {
          if (TapeSites.mayHaveSites(classFile)) {
            readerFields.put(type, StoredReaders.registerFields(classFile));
          }
        });
    classFiles.forEach(
        (type, classFile) -> {
          try {
            // Retransforming is slow, and reading the class file is not.
            if (readerFields.containsKey(type) || StoredReaders.isAnyUsedBy(classFile)) {
              instrumentation.retransformClasses(type);
            }
          } catch (UnmodifiableClassException | RuntimeException | LinkageError e) {
            FAILURES.put(classFile.getClassName(), e);
          }
        });
    readerFields.forEach(
        (type, names) -> names.forEach(name -> StoredReaders.registerValue(type, name)));
  }

  private static Map<Class<?>, ClassReader> readLoadedClasses(Instrumentation instrumentation) {
    Map<Class<?>, ClassReader> classFiles = new LinkedHashMap<>();
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      String name = type.getName().replace('.', '/');
      if (instrumentation.isModifiableClass(type) && isProgram(type.getClassLoader(), name)) {
        try (InputStream classFile = type.getResourceAsStream("/" + name + ".class")) {
          if (classFile != null) {
            classFiles.put(type, new ClassReader(classFile));
          }
        } catch (IOException | RuntimeException | LinkageError e) {
          FAILURES.put(name, e);
        }
      }
    }
    return classFiles;
  }

  /** Loads and initializes a class, and fails if its calls would go to the real world. */
  public static void prepare(Class<?> type) {
    Throwable failure = FAILURES.get(type.getName().replace('.', '/'));
    if (failure != null) {
      throw new IllegalStateException("Holdfast could not rewrite " + type.getName(), failure);
    }
    try {
      Class.forName(type.getName(), true, type.getClassLoader());
    } catch (ClassNotFoundException e) {
      throw new IllegalArgumentException(type + " is not a class of the program", e);
    }
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] classFile) {
    if (name == null || !isProgram(loader, name)) {
      return null;
    }
    try {
      byte[] inlined = redefined == null ? classFile : StoredReferences.inline(classFile);
      byte[] rewritten = TapeSites.rewrite(StoredReaders.rewriteReads(inlined));
      return rewritten != classFile && seesGate(loader) ? rewritten : null;
    } catch (RuntimeException e) {
      // The JVM would discard it in silence.
      FAILURES.put(name, e);
      return null;
    }
  }

  private static boolean isProgram(@Nullable ClassLoader loader, String name) {
    return loader != null
        && loader != ClassLoader.getSystemClassLoader().getParent()
        && TapeSites.covers(name);
  }

  private static boolean seesGate(@Nullable ClassLoader loader) {
    try {
      return Class.forName(Gate.class.getName(), false, loader) == Gate.class;
    } catch (ClassNotFoundException e) {
      return false;
    }
  }
}
