package dev.holdfast.worker.host;

import dev.holdfast.worker.guard.Guards;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;

/**
 * Puts the program on the system class path, where the JDK looks for providers of charsets, file
 * systems and URL handlers. The command line cannot do that: a provider could then run before the
 * sandbox is armed.
 */
final class SystemClassPath {
  private SystemClassPath() {}

  /** Instrumentation takes only jars, so the entries go into the manifest of one in directory. */
  static void append(List<String> entries, Path directory) {
    Path jar = directory.resolve("class-path.jar");
    Guards.addClassPath(Collections.singleton(jar.toString()));
    Host.instrumentation()
        .appendToSystemClassLoaderSearch(Guards.unguarded(() -> writeJar(entries, jar)));
  }

  private static JarFile writeJar(List<String> entries, Path jar) throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest
        .getMainAttributes()
        .put(
            Attributes.Name.CLASS_PATH,
            entries.stream()
                .map(entry -> new File(entry).toURI().toASCIIString())
                .collect(Collectors.joining(" ")));
    new JarOutputStream(Files.newOutputStream(jar), manifest).close();
    return new JarFile(jar.toFile());
  }
}
