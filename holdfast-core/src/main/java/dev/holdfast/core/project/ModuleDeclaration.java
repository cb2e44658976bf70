package dev.holdfast.core.project;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ModuleVisitor;
import org.objectweb.asm.Opcodes;

/**
 * What resolving a module path needs to know of one module. The JDK's own reader would refuse the
 * class files of a newer Java.
 *
 * @param isNamedAfterFile whether it is a jar that states no module name
 */
public record ModuleDeclaration(
    String name,
    boolean isNamedAfterFile,
    Set<String> requires,
    Set<String> uses,
    Set<String> provides) {
  public static final String SOURCE_FILE = "module-info.java";
  public static final String CLASS_FILE = "module-info.class";

  private static final Pattern TEXT_OR_COMMENT =
      Pattern.compile("(?s)\"(?:[^\"\\\\]|\\\\.)*+\"|/\\*.*?\\*/|//[^\\n]*");
  private static final Pattern NAME = Pattern.compile("\\bmodule\\s+([^{;]+)\\{");
  private static final Pattern REQUIRES =
      Pattern.compile("(?<=[{;])\\s*requires\\s+(?:(?:transitive|static)\\s+)*([^;]+)");

  /** Reads only the name and the requirements. It leaves a syntax error to javac. */
  public static ModuleDeclaration parseSource(Path file, Charset encoding) throws IOException {
    String code =
        TEXT_OR_COMMENT.matcher(new String(Files.readAllBytes(file), encoding)).replaceAll(" ");
    ModuleDeclaration module =
        create(
            NAME.matcher(code).results().map(name -> strip(name.group(1))).findFirst().orElse(""),
            false);
    REQUIRES.matcher(code).results().forEach(name -> module.requires.add(strip(name.group(1))));
    return module;
  }

  private static String strip(String name) {
    return name.replaceAll("\\s", "");
  }

  /** Empty for a directory without module-info.class, and for what is no jar. */
  public static Optional<ModuleDeclaration> read(Path entry, int javaFeature) throws IOException {
    if (!Files.isRegularFile(entry)) {
      Path file = entry.resolve(CLASS_FILE);
      return Files.exists(file)
          ? Optional.of(parseClass(Files.readAllBytes(file)))
          : Optional.empty();
    }
    Runtime.Version version = Runtime.Version.parse(Integer.toString(javaFeature));
    try (JarFile jar = new JarFile(entry.toFile(), false, ZipFile.OPEN_READ, version)) {
      JarEntry descriptor = jar.getJarEntry(CLASS_FILE);
      if (descriptor != null) {
        return Optional.of(parseClass(jar.getInputStream(descriptor).readAllBytes()));
      }
      Manifest manifest = jar.getManifest();
      String name =
          manifest == null ? null : manifest.getMainAttributes().getValue("Automatic-Module-Name");
      return Optional.of(name == null ? create(deriveName(entry), true) : create(name, false));
    } catch (ZipException notAJar) {
      return Optional.empty();
    }
  }

  /** By the rules of {@link java.lang.module.ModuleFinder#of}. */
  private static String deriveName(Path jar) {
    return String.valueOf(jar.getFileName())
        .replaceFirst("\\.jar$", "")
        .replaceFirst("-\\d+(\\..*)?$", "")
        .replaceAll("[^A-Za-z0-9]+", ".")
        .replaceAll("^\\.|\\.$", "");
  }

  private static ModuleDeclaration create(String name, boolean isNamedAfterFile) {
    return new ModuleDeclaration(
        name, isNamedAfterFile, new HashSet<>(), new HashSet<>(), new HashSet<>());
  }

  private static ModuleDeclaration parseClass(byte[] classFile) {
    DescriptorReader reader = new DescriptorReader();
    new ClassReader(classFile).accept(reader, 0);
    return reader.module;
  }

  private static final class DescriptorReader extends ClassVisitor {
    ModuleDeclaration module = create("", false);

    DescriptorReader() {
      super(Opcodes.ASM9);
    }

    @Override
    public ModuleVisitor visitModule(String name, int access, @Nullable String version) {
      module = create(name, false);
      return new ModuleVisitor(Opcodes.ASM9) {
        @Override
        public void visitRequire(String required, int flags, @Nullable String requiredVersion) {
          module.requires.add(required);
        }

        @Override
        public void visitUse(String service) {
          module.uses.add(service);
        }

        @Override
        public void visitProvide(String service, String... providers) {
          module.provides.add(service);
        }
      };
    }
  }
}
