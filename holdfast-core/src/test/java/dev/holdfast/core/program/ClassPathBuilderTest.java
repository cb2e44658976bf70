package dev.holdfast.core.program;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdfast.core.WorkFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClassPathBuilderTest {
  private static final String MANIFEST = "META-INF/MANIFEST.MF";
  private static final byte[] EMPTY = {};

  @TempDir Path root;

  private ClassPathBuilder builder() {
    return new ClassPathBuilder(WorkFolder.in(root));
  }

  private Path jar(String name, Map<String, byte[]> entries) throws IOException {
    Path jar = root.resolve(name);
    Files.createDirectories(jar.getParent());
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
      for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
        zip.putNextEntry(new ZipEntry(entry.getKey()));
        zip.write(entry.getValue());
      }
    }
    return jar;
  }

  @Test
  void followsAManifestsClassPathEvenInACircle() throws IOException {
    Path library =
        jar("my lib/a+b.jar", Map.of(MANIFEST, "Class-Path: ../app.jar\n".getBytes(UTF_8)));
    Path app =
        jar("app.jar", Map.of(MANIFEST, "Class-Path: my%20lib/a+b.jar gone.jar\n".getBytes(UTF_8)));

    assertThat(builder().add(app).build().classPath()).containsExactly(app, library);
    assertThat(ClassPathBuilder.entriesOf(root + "/my lib/*")).containsExactly(library);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "jar:file:%s!/BOOT-INF/classes!/",
        "jar:nested:%s/!BOOT-INF/lib/a.jar!/",
        "jar:war:file:%s*/WEB-INF/lib/a.jar!/",
        "file://%s"
      })
  void unpacksAFatJarThatACodeSourceNames(String url) throws IOException {
    byte[] library = Files.readAllBytes(jar("a.jar", Map.of("lib/A.class", EMPTY)));
    Path fat =
        jar(
            "app.jar",
            Map.of(
                "BOOT-INF/classes/shop/Cart.class", EMPTY,
                "WEB-INF/lib/a.jar", library,
                "BOOT-INF/classes/../../../../../escaped", EMPTY));

    ClassIndex classes = builder().addCodeSource(url.formatted(fat.toUri().getRawPath())).build();

    assertThat(classes.names()).containsOnly("shop.Cart", "lib.A");
    assertThat(root.resolve("escaped")).doesNotExist();
  }

  @Test
  void anUnpackedWarBringsAllItsLibraries() throws IOException {
    Path library = jar("shop/WEB-INF/lib/a.jar", Map.of("lib/A.class", EMPTY));
    Path classes = Files.createDirectory(root.resolve("shop/WEB-INF/classes"));

    assertThat(builder().addCodeSource(classes.toUri().toString()).build().classPath())
        .containsExactly(classes, library);
  }

  @Test
  void signedSealedAndModularPackagesAreClosed() throws IOException {
    byte[] sealing =
        "Manifest-Version: 1.0\nSealed: true\n\nName: open/\nSealed: false\n".getBytes(UTF_8);
    jar("modules/m.jar", Map.of("modular/A.class", EMPTY));

    ClassIndex classes =
        builder()
            .add(jar("signed.jar", Map.of("META-INF/KEY.SF", EMPTY, "signed/A.class", EMPTY)))
            .add(
                jar(
                    "s.jar",
                    Map.of(MANIFEST, sealing, "sealed/A.class", EMPTY, "open/A.class", EMPTY)))
            .addModules(root.resolve("modules"))
            .build();

    assertThat(classes.closedPackages()).containsExactly("modular", "sealed", "signed");
  }

  @ParameterizedTest
  @ValueSource(strings = {"com.acme.shpo", "shop", "com.acme.Shop.*"})
  void aPatternThatMatchesNothingGetsTheNearName(String pattern) throws IOException {
    ClassIndex classes =
        builder().add(jar("a.jar", Map.of("com/acme/shop/Cart.class", EMPTY))).build();

    assertThatThrownBy(() -> IncludeCheck.require(List.of("com.acme", pattern), classes))
        .hasMessageContainingAll(pattern + " matches no class", "Did you mean com.acme.shop");
  }
}
