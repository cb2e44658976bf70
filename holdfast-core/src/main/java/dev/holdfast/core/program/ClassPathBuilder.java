package dev.holdfast.core.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdfast.core.BadInput;
import dev.holdfast.core.WorkFolder;
import java.io.File;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipException;

/** Flattens the ways that a program finds its classes into one list of plain jars and folders. */
public final class ClassPathBuilder {
  /** The outermost file in a plain URL, or in Spring Boot's or Tomcat's URLs of nested jars. */
  private static final Pattern OUTER_FILE =
      Pattern.compile("(?:jar:|war:)*(?:file|nested):(?://(?=/))?(.+?)(?:(?:!/|/!|\\*/).*)?");

  private final WorkFolder work;
  private final Set<Path> seen = new HashSet<>();
  private final Set<Path> entries = new LinkedHashSet<>();
  private final Set<Path> modules = new HashSet<>();

  public ClassPathBuilder(WorkFolder work) {
    this.work = work;
  }

  /** The entries of a class path as a user types it, wildcards and all. Each must exist. */
  public static List<Path> entriesOf(String classPath) throws IOException {
    List<Path> entries = new ArrayList<>();
    for (String entry : classPath.split(File.pathSeparator)) {
      boolean wildcard = entry.equals("*") || entry.endsWith("/*") || entry.endsWith("\\*");
      Path path = Path.of(wildcard ? entry.substring(0, entry.length() - 1) : entry);
      if (!Files.exists(path)) {
        throw new BadInput(
            "The class path names " + entry + ", which does not exist.",
            "Build the program first, or correct the path.");
      }
      entries.addAll(wildcard ? jarsIn(path) : List.of(path));
    }
    return entries;
  }

  /** Adds a jar or folder with whatever it holds or names. As in a JVM, it may be missing. */
  public ClassPathBuilder add(Path entry) throws IOException {
    Path path = entry.toAbsolutePath().normalize();
    if (!Files.exists(path) || !seen.add(path)) {
      return this;
    }
    if (Files.isDirectory(path)) {
      entries.add(path);
      for (String layout : FatJars.LAYOUTS) {
        add(path.resolve(layout + "/classes"));
        // A server names only the libraries that it has loaded from, and javac may need others.
        if (path.endsWith(layout + "/classes")) {
          for (Path library : jarsIn(path.resolveSibling("lib"))) {
            add(library);
          }
        }
      }
    } else {
      addJar(path);
    }
    return this;
  }

  /** Adds an entry of a module path: a module, or a folder of modules. */
  public ClassPathBuilder addModules(Path entry) throws IOException {
    List<Path> found = List.of(entry);
    if (Files.isDirectory(entry) && !isExplodedModule(entry)) {
      found = list(entry).stream().filter(path -> isJar(path) || isExplodedModule(path)).toList();
    }
    for (Path module : found) {
      modules.add(module.toAbsolutePath().normalize());
      add(module);
    }
    return this;
  }

  /** Adds the place that a class loader named as a class's source, if that is a local file. */
  public ClassPathBuilder addCodeSource(String url) throws IOException {
    Matcher outer = OUTER_FILE.matcher(url);
    if (outer.matches()) {
      // File.toURL, which old launchers use, escapes nothing.
      String escaped = outer.group(1).replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25");
      add(new File(URLDecoder.decode(escaped, UTF_8)).toPath());
    }
    return this;
  }

  public ClassIndex build() throws IOException {
    return new ClassIndex(List.copyOf(entries), modules);
  }

  private void addJar(Path path) throws IOException {
    try (JarFile jar = new JarFile(path.toFile(), false)) {
      for (Path nested : FatJars.unpack(jar, work)) {
        add(nested);
      }
      entries.add(path);
      Manifest manifest = jar.getManifest();
      String named =
          manifest == null
              ? null
              : manifest.getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
      for (String url : named == null ? new String[0] : named.strip().split("\\s+")) {
        String base = url.startsWith("/") ? "file:" : path.resolveSibling("").toUri().toString();
        addCodeSource(url.startsWith("file:") ? url : base + url);
      }
    } catch (ZipException notAJar) {
      // A JVM passes over such an entry too.
    }
  }

  private static boolean isExplodedModule(Path folder) {
    return Files.exists(folder.resolve("module-info.class"));
  }

  private static boolean isJar(Path file) {
    return file.toString().matches("(?is).*\\.jar");
  }

  private static List<Path> jarsIn(Path folder) throws IOException {
    return list(folder).stream().filter(ClassPathBuilder::isJar).toList();
  }

  private static List<Path> list(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().toList();
    }
  }
}
