package dev.holdfast.checkworker;

import dev.holdfast.checkworker.protocol.Compile;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;

/** Runs javac. Nothing is kept between runs but open jars, and warm code. */
final class Compiling {
  private static final Pattern PROCESSOR_RAN =
      Pattern.compile("^Processor (\\S+) matches .* and returns \\w+\\.\\R", Pattern.MULTILINE);

  private final JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
  private final Map<String, StandardJavaFileManager> fileManagers = new HashMap<>();

  Compile.Done compile(Compile request) throws IOException {
    if (request.unit.isEmpty()) {
      try (StandardJavaFileManager files = javac.getStandardFileManager(null, null, null)) {
        return compile(request, files);
      }
    }
    return compile(
        request,
        fileManagers.computeIfAbsent(
            request.unit, unit -> javac.getStandardFileManager(null, null, null)));
  }

  private Compile.Done compile(Compile request, StandardJavaFileManager files) {
    Compile.Done done = new Compile.Done();
    StringWriter printed = new StringWriter();
    List<String> options = new ArrayList<>(request.options);
    options.add("-XprintProcessorInfo");
    try {
      done.succeeded =
          javac
              .getTask(
                  printed,
                  new NotingClasses(files, done),
                  null,
                  options,
                  null,
                  sources(request, files))
              .call();
    } catch (IllegalArgumentException badOption) {
      printed.append(badOption.getMessage()).append(System.lineSeparator());
    } catch (RuntimeException processorCrashed) {
      processorCrashed.printStackTrace(new PrintWriter(printed, true));
    }
    Matcher processor = PROCESSOR_RAN.matcher(printed.toString());
    while (processor.find()) {
      done.processed |= !processor.group(1).startsWith("lombok.");
    }
    done.messages = processor.replaceAll("");
    return done;
  }

  private static List<JavaFileObject> sources(Compile request, StandardJavaFileManager files) {
    List<JavaFileObject> sources = new ArrayList<>();
    for (String path : request.sources) {
      String draft = request.drafts.get(path);
      if (draft == null) {
        files.getJavaFileObjects(path).forEach(sources::add);
      } else {
        sources.add(new Draft(path, draft));
      }
    }
    return sources;
  }

  private static final class Draft extends SimpleJavaFileObject {
    private final String path;
    private final String text;

    Draft(String path, String text) {
      super(new File(path).toURI(), Kind.SOURCE);
      this.path = path;
      this.text = text;
    }

    @Override
    public String getName() {
      return path;
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
      return text;
    }
  }

  private static final class NotingClasses
      extends ForwardingJavaFileManager<StandardJavaFileManager> {
    private final Compile.Done done;

    NotingClasses(StandardJavaFileManager files, Compile.Done done) {
      super(files);
      this.done = done;
    }

    @Override
    public JavaFileObject getJavaFileForOutput(
        Location location, String name, JavaFileObject.Kind kind, @Nullable FileObject source)
        throws IOException {
      if (kind == JavaFileObject.Kind.CLASS && !name.equals("module-info")) {
        done.classes.put(name.replace('.', '/'), source == null ? "" : source.getName());
      }
      return super.getJavaFileForOutput(location, name, kind, source);
    }

    @Override
    public boolean isSameFile(FileObject a, FileObject b) {
      return (a instanceof Draft || b instanceof Draft)
          ? a.getName().equals(b.getName())
          : super.isSameFile(a, b);
    }
  }
}
