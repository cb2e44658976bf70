package dev.holdfast.suite;

import static java.util.stream.Collectors.joining;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.InvocationTargetException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/**
 * Operands given as source text. The compiler copies constants into the classes that use them, so a
 * test that was not recompiled can pass on yesterday's value. Text is compiled each time it runs.
 */
public final class Source {
  private static final String CLASS_NAME = "HoldfastExpression";

  private final String text;
  private final List<Class<?>> imports;

  private Source(String text, List<Class<?>> imports) {
    this.text = text;
    this.imports = imports;
  }

  /**
   * An operand that compiles and evaluates the text. It sees public classes on the class path, and
   * the imports by their simple names.
   *
   * @throws UsageError at once, unless the text is exactly one expression
   */
  public static Operand<Object> expression(String text, Class<?>... imports) {
    Source source = new Source(text, Arrays.asList(imports.clone()));
    // Only one whole expression parses both in parentheses and in braces.
    String inBothBrackets =
        "class " + CLASS_NAME + " { Object a = (" + text + "\n); Object[] b = {" + text + "\n}; }";
    source.compile(inBothBrackets, "-proc:only", "is not exactly one Java expression");
    return source::evaluate;
  }

  private Object evaluate() throws Throwable {
    StringBuilder unit = new StringBuilder();
    imports.forEach(type -> unit.append("import ").append(type.getCanonicalName()).append(";\n"));
    unit.append(
            "public class "
                + CLASS_NAME
                + " { public static Object value() throws Throwable { return (")
        .append(text)
        .append("\n); } }");
    Map<String, ByteArrayOutputStream> classes =
        compile(unit.toString(), "-proc:none", "does not compile");
    ClassLoader loader =
        new ClassLoader(Thread.currentThread().getContextClassLoader()) {
          @Override
          protected Class<?> findClass(String name) throws ClassNotFoundException {
            ByteArrayOutputStream bytes = classes.get(name);
            return bytes == null
                ? super.findClass(name)
                : defineClass(name, bytes.toByteArray(), 0, bytes.size());
          }
        };
    try {
      return loader.loadClass(CLASS_NAME).getMethod("value").invoke(null);
    } catch (InvocationTargetException e) {
      throw e.getTargetException();
    }
  }

  private Map<String, ByteArrayOutputStream> compile(String unit, String mode, String complaint) {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    if (compiler == null) {
      throw new UsageError("A check given as source text needs a JDK; this is a JRE.");
    }
    JavaFileObject file =
        new SimpleJavaFileObject(
            URI.create("text:///" + CLASS_NAME + ".java"), JavaFileObject.Kind.SOURCE) {
          @Override
          public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return unit;
          }
        };
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    try (InMemory output = new InMemory(compiler.getStandardFileManager(null, null, null))) {
      List<String> options = Arrays.asList(mode, "-sourcepath", "", "-classpath", classPath());
      JavaCompiler.CompilationTask task =
          compiler.getTask(null, output, diagnostics, options, null, Collections.singleton(file));
      task.setProcessors(Collections.emptyList());
      if (task.call()) {
        return output.classes;
      }
    } catch (IOException | URISyntaxException e) {
      throw new IllegalStateException("Cannot read the class path", e);
    }
    throw new UsageError(
        diagnostics.getDiagnostics().stream()
            .filter(diagnostic -> diagnostic.getKind() == Diagnostic.Kind.ERROR)
            .limit(1)
            .map(diagnostic -> diagnostic.getMessage(Locale.ROOT))
            .collect(joining("", "`" + text + "` " + complaint + ": ", "")));
  }

  /** Launchers often put the tests in a loader of their own, out of the system class path. */
  private static String classPath() throws URISyntaxException {
    StringJoiner path =
        new StringJoiner(File.pathSeparator).add(System.getProperty("java.class.path"));
    for (ClassLoader loader = Thread.currentThread().getContextClassLoader();
        loader instanceof URLClassLoader;
        loader = loader.getParent()) {
      for (URL url : ((URLClassLoader) loader).getURLs()) {
        if (url.getProtocol().equals("file")) {
          path.add(new File(url.toURI()).getPath());
        }
      }
    }
    return path.toString();
  }

  private static final class InMemory extends ForwardingJavaFileManager<JavaFileManager> {
    final Map<String, ByteArrayOutputStream> classes = new HashMap<>();

    InMemory(JavaFileManager files) {
      super(files);
    }

    @Override
    public JavaFileObject getJavaFileForOutput(
        Location location, String className, JavaFileObject.Kind kind, FileObject sibling) {
      return new SimpleJavaFileObject(URI.create("bytes:///class"), kind) {
        @Override
        public OutputStream openOutputStream() {
          return classes.computeIfAbsent(className, name -> new ByteArrayOutputStream());
        }
      };
    }
  }
}
