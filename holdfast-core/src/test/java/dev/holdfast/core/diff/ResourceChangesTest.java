package dev.holdfast.core.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.core.settings.SecretMasker;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResourceChangesTest {
  @TempDir Path directory;

  @Test
  void listsTheDifferingLines() throws IOException {
    ResourceChanges resources =
        compare(
            new BuildPair(directory)
                .add("shop/tax_de.properties", "name=VAT\nrate=<<19 ==> 25>>")
                .add("shop/order.txt", "<<a\nb ==> b\na>>")
                .add("META-INF/MANIFEST.MF", "Main-Class: shop.<<A ==> B>>\n"));

    assertThat(resources.changes)
        .containsExactly(
            new ListedChange("META-INF/MANIFEST.MF", "Main-Class: shop.A", "Main-Class: shop.B"),
            new ListedChange("shop/order.txt", "a", "b"),
            new ListedChange("shop/tax_de.properties", "rate=19", "rate=25"));
    assertThat(resources.isNamedBy("shop.tax")).isTrue();
    assertThat(resources.isNamedBy("classpath:/shop/order.txt")).isTrue();
    assertThat(resources.isNamedBy("shop.order")).isFalse();
  }

  @Test
  void ignoresFormattingAndBuildRecords() throws IOException {
    ResourceChanges resources =
        compare(
            new BuildPair(directory)
                .add("tax.properties", "<<# Monday\na=1\nb=2 ==> # Tuesday\nb : 2\r\na=1>>")
                .add("beans.xml", "<a>\n<<<!-- old --> ==>    >><b/>\n</a>")
                .add("META-INF/services/shop.Plugin", "shop.A << ==> # default>>")
                .add("META-INF/MANIFEST.MF", "Build-Time: <<1 ==> 2>>\n")
                .add("META-INF/maven/shop/shop/pom.properties", "version=<<1 ==> 2>>")
                .add("META-INF/NOTICE.txt", "<<2023 ==> 2024>>")
                .add("git.properties", "commit=<<a ==> b>>"));

    assertThat(resources.changes).isEmpty();
  }

  private ResourceChanges compare(BuildPair builds) throws IOException {
    return new ResourceChanges(
        builds.index("old"), builds.index("new"), SecretMasker.forDirectory(directory));
  }
}
