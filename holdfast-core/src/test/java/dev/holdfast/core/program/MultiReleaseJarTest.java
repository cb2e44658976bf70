package dev.holdfast.core.program;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.core.WorkFolder;
import dev.holdfast.core.workers.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MultiReleaseJarTest {
  @TempDir Path directory;

  @Test
  void readsTheEntriesForTheProgramsJavaVersion() throws IOException {
    Path jar = directory.resolve("app.jar");
    Map<String, String> entries = new LinkedHashMap<>();
    entries.put("META-INF/MANIFEST.MF", "Multi-Release: true\n");
    entries.put("shop/Fee.class", "base");
    entries.put("META-INF/versions/11/shop/Fee.class", "11");
    entries.put("META-INF/versions/99/shop/Fee.class", "99");
    entries.put("META-INF/versions/99/shop/Helper.class", "helper");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
      for (Map.Entry<String, String> entry : entries.entrySet()) {
        zip.putNextEntry(new ZipEntry(entry.getKey()));
        zip.write(entry.getValue().getBytes(UTF_8));
      }
    }
    ClassIndex index = new ClassPathBuilder(WorkFolder.in(directory)).add(jar).build();

    for (var expected : Map.of(8, "base", 21, "11", 99, "99").entrySet()) {
      ClassIndex classes =
          new Program(new Jvm(directory, expected.getKey()), index, List.of()).classes();
      try (ClassFiles files = new ClassFiles(classes)) {
        assertThat(files.read("shop.Fee")).asString(UTF_8).isEqualTo(expected.getValue());
      }
      assertThat(classes.names().contains("shop.Helper")).isEqualTo(expected.getKey() == 99);
    }
    long knownChecksum = ClassFiles.checksum("11".getBytes(UTF_8));
    try (ClassFiles files = new ClassFiles(index)) {
      assertThat(files.readMatching("shop.Fee", checksum -> checksum == knownChecksum))
          .asString(UTF_8)
          .isEqualTo("11");
    }
  }
}
