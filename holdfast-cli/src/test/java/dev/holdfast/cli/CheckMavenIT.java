package dev.holdfast.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The edits after which an incremental Maven build passes a test that ought to fail. */
@Tag("slow")
class CheckMavenIT {
  private static final String CART = "cart/src/main/java/shop/Cart.java";
  private static final String WRAPPER_SETTINGS = ".mvn/wrapper/maven-wrapper.properties";

  private static UserProject project;

  @BeforeAll
  static void passesAtFirstWithJUnit4And5And6(@TempDir Path folder) throws IOException {
    project = withWrapper(UserProject.copyOf("maven", folder));
    buildRatesJar(19);

    Cli.Result result = project.holdfast("check");

    assertThat(result.out()).as(result.err()).isEqualTo("9 passed, 0 failed\n");
    assertThat(result.err()).contains("Asking Maven");
    assertThat(result.status()).isZero();
  }

  @Test
  void constantInlinedInATest() throws IOException {
    project.edit(CART, "DEPOSIT = 25", "DEPOSIT = 30");

    Cli.Result result = check("cart", "CartTest#deposit");

    assertThat(result.out())
        .contains("Changed: Cart.DEPOSIT in src/main/java/shop/Cart.java\n")
        .contains("FAIL shop.CartTest/deposit: Cart.DEPOSIT was 25, is now 30");
    assertThat(result.err()).doesNotContain("Asking Maven");
  }

  @Test
  void constantFromAnotherModule() throws IOException {
    project.edit("limits/src/main/java/shop/Limits.java", "10", "12");

    assertThat(check("cart", "CartTest#capacity").out())
        .isEqualTo(
            """
            Changed: Cart.capacity() in src/main/java/shop/Cart.java:8
            FAIL shop.CartTest/capacity: new Cart().capacity() was 10, is now 12
                at src/test/java/shop/CartTest.java:22

            0 passed, 1 failed
            """);
  }

  @Test
  void constantAfterASeparateMavenCompile() throws IOException {
    project.edit(CART, "490", "590");
    ProcessBuilder maven =
        new ProcessBuilder("sh", "mvnw", "-q", "-B", "compile", "-pl", "cart", "-am");
    Cli.Result compiled = Cli.run(maven.directory(project.root().toFile()));
    assertThat(compiled.status()).as(compiled.out()).isZero();

    assertThat(check("cart", "CartTest#postage").out()).contains("was 490, is now 590");
  }

  @Test
  void constantInARebuiltJar() throws IOException {
    buildRatesJar(21);

    assertThat(check("cart", "CartTest#tax").out()).contains("taxPercent() was 19, is now 21");
  }

  @Test
  void outputOfAChangedProcessor() throws IOException {
    project.edit("labeller/src/main/java/shop/Labeller.java", "\\\"round", "\\\"ovoid");

    assertThat(check("labels", "LabelTest#shape").out())
        .contains("was \"round\", is now \"ovoid\"");
  }

  @Test
  void fileThatAProcessorReads() throws IOException {
    project.edit("labels/motto.txt", "fresh", "local");

    assertThat(check("labels", "LabelTest#motto").out())
        .contains("was \"fresh\", is now \"local\"");
  }

  @Test
  void optionOfAProcessor() throws IOException {
    project.edit("labels/pom.xml", "colour=red", "colour=tan");

    assertThat(check("labels", "LabelTest#colour").out()).contains("was \"red\", is now \"tan\"");
  }

  @Test
  void settingOfLombok() {
    project.write("customers/lombok.config", "lombok.toString.includeFieldNames = false\n");

    assertThat(check("customers", "CustomerTest").out()).contains("is now \"Customer(Ada)\"");
  }

  static UserProject withWrapper(UserProject maven) throws IOException {
    return maven
        .write("mvnw", Files.readString(Cli.ROOT.resolve("mvnw")))
        .write(WRAPPER_SETTINGS, Files.readString(Cli.ROOT.resolve(WRAPPER_SETTINGS)))
        .write(".mvn/jvm.config", "-XX:TieredStopAtLevel=1");
  }

  private static Cli.Result check(String module, String test) {
    Cli.Result result = Cli.run(project.root().resolve(module), "check", test);
    assertThat(result.status()).as(result.out() + result.err()).isEqualTo(1);
    return result;
  }

  private static void buildRatesJar(int tax) throws IOException {
    project.write(
        "rates/Rates.java", "package rates; public interface Rates { int TAX = " + tax + "; }");
    String folder = project.root().resolve("rates").toString();
    Path jar = project.root().resolve("cart/rates.jar");
    tool("javac", "--release", "11", "-d", folder, folder + "/Rates.java");
    tool("jar", "cf", jar.toString(), "-C", folder, "rates");
    Files.setLastModifiedTime(jar, FileTime.fromMillis(0));
  }

  private static void tool(String name, String... words) {
    assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, words))
        .isZero();
  }
}
