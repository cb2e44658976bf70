package dev.holdfast.golden.host;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLConnection;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import org.jspecify.annotations.Nullable;

/** A class path, with each class read and rewritten once for all cases. */
final class Program {
  private static final List<String> LAUNCHER_ATTRIBUTES =
      Arrays.asList(
          "Launcher-Agent-Class",
          "Add-Opens",
          "Add-Exports",
          "Enable-Native-Access",
          "SplashScreen-Image");

  /** One class, ready to be defined. */
  static final class Definition {
    final byte[] bytes;
    final URL origin;
    final @Nullable Manifest manifest;

    Definition(byte[] bytes, URL origin, @Nullable Manifest manifest) {
      this.bytes = bytes;
      this.origin = origin;
      this.manifest = manifest;
    }
  }

  private final List<String> classPath;
  private final URLClassLoader files;
  private final Map<String, Optional<Definition>> definitions = new ConcurrentHashMap<>();
  private @Nullable String mainClassOfJar;

  Program(List<String> classPath) throws IOException {
    this.classPath = classPath;
    URL[] urls = new URL[classPath.size()];
    for (int i = 0; i < urls.length; i++) {
      urls[i] = new File(classPath.get(i)).getCanonicalFile().toURI().toURL();
    }
    files = new URLClassLoader(urls, ClassLoader.getSystemClassLoader().getParent());
  }

  URL[] urls() {
    return files.getURLs();
  }

  String mainClassOfJar() throws IOException {
    if (mainClassOfJar == null) {
      try (JarFile jar = new JarFile(classPath.get(0))) {
        Attributes attributes = jar.getManifest().getMainAttributes();
        for (String name : LAUNCHER_ATTRIBUTES) {
          if (attributes.getValue(name) != null) {
            Hooks.giveUp("its manifest has " + name);
          }
        }
        mainClassOfJar = attributes.getValue(Attributes.Name.MAIN_CLASS).trim();
      }
    }
    return mainClassOfJar;
  }

  /** Whether an earlier case found this class here, and so not in the JDK. */
  boolean hasDefined(String className) {
    return definitions.getOrDefault(className, Optional.empty()).isPresent();
  }

  Optional<Definition> definition(String className) {
    Optional<Definition> definition = definitions.get(className);
    if (definition == null) {
      try {
        definition = read(className.replace('.', '/') + ".class");
      } catch (IOException | RuntimeException | StackOverflowError e) {
        Hooks.giveUp("a class of it cannot be rewritten");
        throw new AssertionError(e);
      }
      definitions.put(className, definition);
    }
    return definition;
  }

  private Optional<Definition> read(String resource) throws IOException {
    URL url = files.findResource(resource);
    if (url == null) {
      return Optional.empty();
    }
    URLConnection connection = url.openConnection();
    try (InputStream in = connection.getInputStream()) {
      byte[] bytes = Rewriter.rewrite(in, name -> files.findResource(name + ".class") != null);
      if (connection instanceof JarURLConnection) {
        JarURLConnection jar = (JarURLConnection) connection;
        return Optional.of(new Definition(bytes, jar.getJarFileURL(), jar.getManifest()));
      }
      URL folder = urls()[0];
      for (URL entry : urls()) {
        if (url.toString().startsWith(entry.toString())) {
          folder = entry;
          break;
        }
      }
      return Optional.of(new Definition(bytes, folder, null));
    }
  }
}
