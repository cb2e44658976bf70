package dev.holdfast.check.tell;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutdatedTestsTest {
  @Test
  void onlyAClassThatNamesPrivateMembersCanBeOutdated(@TempDir Path root) throws IOException {
    Path directory = Files.createDirectory(root.resolve("shop"));
    Files.writeString(directory.resolve("CartTest.java"), "import dev.holdfast.runtime.Restore;");
    Files.writeString(directory.resolve("TaxTest.java"), "import dev.holdfast.runtime.Tape;");

    assertThat(OutdatedTests.canBeOutdated("shop.CartTest$Nested", List.of(root))).isTrue();
    assertThat(OutdatedTests.canBeOutdated("shop.TaxTest", List.of(root))).isFalse();
    assertThat(OutdatedTests.canBeOutdated("shop.AbsentTest", List.of(root))).isFalse();
  }
}
