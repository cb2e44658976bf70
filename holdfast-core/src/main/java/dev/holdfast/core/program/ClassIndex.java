package dev.holdfast.core.program;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipFile;
import javax.lang.model.SourceVersion;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

/** The names of the classes on a flat class path. */
public final class ClassIndex {
  private static final String CLASS = ".class";
  private static final Pattern VERSIONED_CLASS =
      Pattern.compile("META-INF/versions/(9|[1-9]\\d{1,2})/([^-]+)\\.class");

  private final List<Path> classPath;
  private final Map<String, Path> homes = new HashMap<>();
  private final Set<String> closedPackages = new TreeSet<>();

  /** The classes under META-INF/versions of multi-release jars, in class path order. */
  private final List<VersionedClass> versionedClasses = new ArrayList<>();

  private final int release;

  private record VersionedClass(String name, Path jar, int release, boolean closed) {}

  /** Indexes the base entries of multi-release jars; see {@link #forRelease}. */
  ClassIndex(List<Path> classPath, Set<Path> modules) throws IOException {
    this.classPath = classPath;
    release = JarFile.baseVersion().feature();
    for (Path entry : classPath) {
      if (Files.isDirectory(entry)) {
        indexFolder(entry, modules.contains(entry));
      } else {
        indexJar(entry, modules.contains(entry));
      }
    }
  }

  private ClassIndex(ClassIndex base, int release) {
    classPath = base.classPath;
    this.release = release;
    homes.putAll(base.homes);
    closedPackages.addAll(base.closedPackages);
    versionedClasses.addAll(base.versionedClasses);
    for (VersionedClass versioned : versionedClasses) {
      Path home = homes.get(versioned.name);
      if (versioned.release <= release
          && (home == null || classPath.indexOf(versioned.jar) < classPath.indexOf(home))) {
        homes.put(versioned.name, versioned.jar);
        if (versioned.closed) {
          closedPackages.add(packageOf(versioned.name));
        }
      }
    }
  }

  /** The classes that a JVM of this feature version loads. It must not be below the current one. */
  public ClassIndex forRelease(int release) {
    return release == this.release ? this : new ClassIndex(this, release);
  }

  /** The Java feature version that selects the entries of multi-release jars. */
  public int getRelease() {
    return release;
  }

  /** The feature versions for which a multi-release jar has its own variant of a class. */
  public List<Integer> findReleases(String className) {
    return versionedClasses.stream()
        .filter(versioned -> versioned.name.equals(className))
        .map(VersionedClass::release)
        .toList();
  }

  /** Opens a jar so that a base name resolves to its entry for the given feature version. */
  public static JarFile openJar(Path jar, int release) throws IOException {
    return new JarFile(
        jar.toFile(), false, ZipFile.OPEN_READ, Runtime.Version.parse(String.valueOf(release)));
  }

  public List<Path> classPath() {
    return classPath;
  }

  /** Binary names, in no order. */
  public Set<String> names() {
    return Collections.unmodifiableSet(homes.keySet());
  }

  /** The packages that tests cannot join: signed, sealed, or in a named module. */
  public Set<String> closedPackages() {
    return Collections.unmodifiableSet(closedPackages);
  }

  /** The names of the methods that a class on this path declares. */
  List<String> methodsOf(String className) throws IOException {
    if (!homes.containsKey(className)) {
      return List.of();
    }
    try (ClassFiles files = new ClassFiles(this)) {
      return methodsIn(files.read(className));
    }
  }

  /** The jar or folder that a class on this path comes from. */
  public Path homeOf(String className) {
    return Objects.requireNonNull(homes.get(className), className);
  }

  static String packageOf(String className) {
    return className.substring(0, Math.max(0, className.lastIndexOf('.')));
  }

  private static List<String> methodsIn(byte[] classFile) {
    ClassNode node = new ClassNode();
    new ClassReader(classFile).accept(node, ClassReader.SKIP_CODE);
    return node.methods.stream().map(method -> method.name).toList();
  }

  private void indexJar(Path path, boolean module) throws IOException {
    try (JarFile jar = new JarFile(path.toFile(), false)) {
      List<String> files = jar.stream().map(JarEntry::getName).toList();
      boolean closed =
          module || files.stream().anyMatch(f -> f.startsWith("META-INF/") && f.endsWith(".SF"));
      for (String file : files) {
        index(file, path, closed || isSealed(jar.getManifest(), file));
        Matcher versioned = VERSIONED_CLASS.matcher(file);
        if (jar.isMultiRelease() && versioned.matches()) {
          versionedClasses.add(
              new VersionedClass(
                  versioned.group(2).replace('/', '.'),
                  path,
                  Integer.parseInt(versioned.group(1)),
                  closed || isSealed(jar.getManifest(), versioned.group(2))));
        }
      }
    }
  }

  private static boolean isSealed(@Nullable Manifest manifest, String file) {
    if (manifest == null) {
      return false;
    }
    Attributes own = manifest.getAttributes(file.substring(0, file.lastIndexOf('/') + 1));
    boolean decides = own != null && own.containsKey(Attributes.Name.SEALED);
    return Boolean.parseBoolean(
        (own != null && decides ? own : manifest.getMainAttributes())
            .getValue(Attributes.Name.SEALED));
  }

  /** The class path may hold ".", so this enters only folders that could be packages. */
  private void indexFolder(Path root, boolean module) throws IOException {
    Files.walkFileTree(
        root,
        Set.of(FileVisitOption.FOLLOW_LINKS),
        Integer.MAX_VALUE,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            return folder.equals(root)
                    || SourceVersion.isIdentifier(folder.getFileName().toString())
                ? FileVisitResult.CONTINUE
                : FileVisitResult.SKIP_SUBTREE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            index(root.relativize(file).toString().replace(File.separatorChar, '/'), root, module);
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException unreadableOrALoop) {
            return FileVisitResult.CONTINUE;
          }
        });
  }

  private void index(String file, Path home, boolean closed) {
    // A hyphen marks META-INF, BOOT-INF, module-info and package-info.
    if (file.endsWith(CLASS) && !file.contains("-")) {
      String name = file.substring(0, file.length() - CLASS.length()).replace('/', '.');
      if (homes.putIfAbsent(name, home) == null && closed) {
        closedPackages.add(packageOf(name));
      }
    }
  }
}
