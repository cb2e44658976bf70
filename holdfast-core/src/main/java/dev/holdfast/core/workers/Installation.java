package dev.holdfast.core.workers;

import dev.holdfast.worker.protocol.Framework;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarFile;

/**
 * Holdfast's own jars: the controller's and the workers' in lib, those that run in the user's JVMs
 * in jars, and those that compile and run written tests in test.
 */
public final class Installation {
  /** Modules that run in workers. Each names its libraries in its manifest's Class-Path. */
  private static final List<String> WORKER_MODULES = List.of("holdfast-worker", "holdfast-explore");

  private final Path home;

  private Installation(Path home) {
    this.home = home;
  }

  /** The installation that this controller runs from. */
  public static Installation find() {
    String jar = Installation.class.getProtectionDomain().getCodeSource().getLocation().toString();
    return at(Path.of(URI.create(jar)).resolve("../.."));
  }

  /** The installation in the folder that holds lib. */
  public static Installation at(Path home) {
    return new Installation(home.toAbsolutePath().normalize());
  }

  public Path agentJar() {
    return jars("jars", "holdfast-agent-*-all.jar").get(0);
  }

  /** What a written test needs of Holdfast, if it needs anything. */
  public List<Path> runtimeJars() {
    return jars("jars", "holdfast-runtime-*-all.jar");
  }

  public List<Path> workerClassPath() {
    Set<Path> classPath = new LinkedHashSet<>();
    for (String module : WORKER_MODULES) {
      Path jar = moduleJar(module);
      classPath.add(jar);
      classPath.addAll(librariesOf(jar));
    }
    return List.copyOf(classPath);
  }

  /** The framework with its engine, the JUnit Platform launcher, and Mockito. All run on Java 8. */
  public List<Path> testLibraries(Framework framework) {
    List<Path> libraries = jars("test/" + framework.name().toLowerCase(Locale.ROOT), "*.jar");
    libraries.addAll(jars("test/platform", "*.jar"));
    libraries.addAll(jars("lib", "{mockito-core,byte-buddy,objenesis}-*.jar"));
    return libraries;
  }

  Path workerJar() {
    return moduleJar("holdfast-worker");
  }

  private Path moduleJar(String module) {
    return jars("lib", module + "-[0-9]*.jar").get(0);
  }

  private static List<Path> librariesOf(Path jar) {
    try (JarFile file = new JarFile(jar.toFile())) {
      String names = file.getManifest().getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
      return List.of(names.split(" ")).stream().map(jar::resolveSibling).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private List<Path> jars(String folder, String glob) {
    List<Path> jars = new ArrayList<>();
    String incomplete = "The installation in " + home + " lacks " + folder + "/" + glob;
    try (DirectoryStream<Path> matches = Files.newDirectoryStream(home.resolve(folder), glob)) {
      matches.forEach(jars::add);
    } catch (IOException e) {
      throw new IllegalStateException(incomplete, e);
    }
    if (jars.isEmpty()) {
      throw new IllegalStateException(incomplete);
    }
    jars.sort(null);
    return jars;
  }
}
