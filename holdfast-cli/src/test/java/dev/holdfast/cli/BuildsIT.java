package dev.holdfast.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.core.Version;
import dev.holdfast.core.project.Setup;
import dev.holdfast.core.settings.Settings;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BuildsIT {
  private static final Path SHARED_REPOSITORY = Path.of(System.getProperty("local.repository"));

  @TempDir Path folder;
  @TempDir Path repository;

  @Test
  @Tag("slow")
  void eachModuleGetsItsOwnTestsWhichPassWithoutHoldfast() throws IOException {
    UserProject project = UserProject.copyOf("modules", folder);
    installPlugin();

    Cli.Result explored =
        maven(
            "dev.holdfast:holdfast-maven-plugin:" + Version.OF_HOLDFAST + ":explore",
            "-Dholdfast.home=" + Cli.ROOT,
            "-Dholdfast.args=--steps 300 --jobs 1");

    assertThat(explored.status()).as(explored.out() + explored.err()).isZero();
    assertThat(project.read("prices/src/test/java/shop/prices/DiscountTest.java"))
        .contains("import org.junit.Test;");
    assertThat(project.read("till/src/test/java/shop/till/TillTest.java"))
        .contains("import org.junit.jupiter.api.Test;");
    assertThat(explored.out())
        .contains("The tests of till need dev.holdfast:holdfast-runtime. Add to till/pom.xml:")
        .doesNotContain("The tests of prices need");

    String advice = Cli.run(withMaven(Cli.command(folder, "init", "--runtime"))).out();
    String forTill = advice.substring(advice.indexOf("till/pom.xml"));
    project.edit(
        "till/pom.xml",
        "</dependencies>",
        lineWith("holdfast-runtime", forTill)
            + "</dependencies><repositories>"
            + lineWith("<repository>", forTill)
            + "</repositories>");
    Cli.Result tested = maven("test");

    assertThat(Settings.find(folder).record().include())
        .containsExactly("shop.prices", "shop.till");
    assertThat(tested.out())
        .contains(
            "Running shop.prices.DiscountTest", "Running shop.till.TillTest", "BUILD SUCCESS");
  }

  @Test
  void initProvidesTheRuntimeToABuildThatCannotBeAskedWithoutIt() throws IOException {
    new UserProject(folder).write("pom.xml", "<project>");

    Cli.Result result = Cli.run(withMaven(Cli.command(folder, "init", "--runtime")));

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.out()).contains("<repository>");
    assertThat(result.err()).contains("Maven could not describe").doesNotContain("Re-run Maven");
    assertThat(folder.resolve("holdfast-repository/dev/holdfast/holdfast-runtime"))
        .isNotEmptyDirectory();
  }

  @Test
  void initKeepsExistingSettings() throws IOException {
    UserProject project = new UserProject(folder).write("holdfast.toml", "logs = true\n");

    assertThat(project.holdfast("init").out()).startsWith("Kept ");
    assertThat(project.read("holdfast.toml")).isEqualTo("logs = true\n");
  }

  @Test
  void everyExampleInTheFirstSettingsIsValid() {
    String uncommented = Setup.settings(List.of()).replaceAll("(?m)^# (?=[a-z\\[])", "");
    new UserProject(folder).write("holdfast.toml", uncommented);

    assertThat(
            Settings.find(folder)
                .rules(List.of(), List.of())
                .excludesClass("com.acme.generated.Lexer"))
        .isTrue();
  }

  private static String lineWith(String text, String lines) {
    return lines.lines().filter(line -> line.contains(text)).findFirst().orElseThrow();
  }

  private void installPlugin() throws IOException {
    String version = Version.OF_HOLDFAST;
    install("holdfast-parent", "pom", "pom.xml");
    install("holdfast-maven-plugin", "pom", "holdfast-maven-plugin/pom.xml");
    install(
        "holdfast-maven-plugin",
        "jar",
        "holdfast-maven-plugin/target/holdfast-maven-plugin-" + version + ".jar");
  }

  private void install(String artifact, String type, String file) throws IOException {
    Path place = repository.resolve("dev/holdfast/" + artifact + "/" + Version.OF_HOLDFAST);
    Files.copy(
        Cli.ROOT.resolve(file),
        Files.createDirectories(place).resolve(artifact + "-" + Version.OF_HOLDFAST + "." + type));
  }

  /** Holdfast's artifacts stay in a repository of the test's own. */
  private Cli.Result maven(String... words) {
    ProcessBuilder builder =
        Cli.command(folder)
            .command(
                Cli.ROOT.resolve("mvnw").toString(),
                "-B",
                "-Dmaven.repo.local=" + repository,
                "-Dmaven.repo.local.tail=" + SHARED_REPOSITORY);
    builder.command().addAll(List.of(words));
    return Cli.run(withMaven(builder));
  }

  static ProcessBuilder withMaven(ProcessBuilder builder) {
    builder
        .environment()
        .merge(
            "PATH", System.getProperty("maven.bin"), (old, bin) -> bin + File.pathSeparator + old);
    builder.environment().put("MAVEN_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
    return builder;
  }
}
