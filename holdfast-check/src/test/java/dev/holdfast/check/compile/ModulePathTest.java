package dev.holdfast.check.compile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.core.project.ModuleDeclaration;
import dev.holdfast.core.project.ModulePath;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.ModuleVisitor;
import org.objectweb.asm.Opcodes;

class ModulePathTest {
  @TempDir Path directory;

  @Test
  void splitsDependenciesAsMavenAndAsGradleDo() throws IOException {
    Path source =
        Files.writeString(
            directory.resolve("module-info.java"),
            """
            @Note("module wrong { requires unused; }")
            open module shop . cart {
              requires transitive api; /* requires unused; */
              requires static legacy.tools; // requires unused;
            }
            """);
    Path api =
        writeModule(
            "api",
            module -> {
              module.visitRequire("named", 0, null);
              module.visitUse("api/Rates");
            });
    Path provider = writeModule("provider", module -> module.visitProvide("api/Rates", "p/Fixed"));
    Path unused = writeModule("unused", module -> {});
    Path named = writeJar("other-1.0.jar", "Automatic-Module-Name: named\n");
    Path legacy = writeJar("legacy-tools-2.1-rc1.jar", "");
    Path plain = Files.createDirectory(directory.resolve("plain"));
    List<Path> entries = List.of(api, provider, unused, named, legacy, plain);
    ModuleDeclaration root = ModuleDeclaration.parseSource(source, UTF_8);

    assertThat(ModulePath.resolveRequired(root, entries, 17))
        .isEqualTo(
            new ModulePath(
                "shop.cart", List.of(api, provider, named, legacy), List.of(unused, plain)));
    assertThat(ModulePath.resolveNamed(root, entries, 17))
        .isEqualTo(
            new ModulePath(
                "shop.cart", List.of(api, provider, unused, named), List.of(legacy, plain)));
  }

  private Path writeModule(String name, Consumer<ModuleVisitor> directives) throws IOException {
    ClassWriter writer = new ClassWriter(0);
    writer.visit(Opcodes.V25, Opcodes.ACC_MODULE, "module-info", null, null, null);
    directives.accept(writer.visitModule(name, 0, null));
    Path classes = Files.createDirectory(directory.resolve(name));
    Files.write(classes.resolve("module-info.class"), writer.toByteArray());
    return classes;
  }

  private Path writeJar(String name, String attributes) throws IOException {
    Path jar = directory.resolve(name);
    byte[] manifest = ("Manifest-Version: 1.0\n" + attributes).getBytes(UTF_8);
    new JarOutputStream(
            Files.newOutputStream(jar), new Manifest(new ByteArrayInputStream(manifest)))
        .close();
    return jar;
  }
}
