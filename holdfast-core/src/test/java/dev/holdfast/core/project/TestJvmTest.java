package dev.holdfast.core.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.agent.rules.Rules;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class TestJvmTest {
  private static final Path ROOT = Path.of("project").toAbsolutePath();

  private final TestJvm jvm =
      new TestJvm(
          TestRun.ofAllTests(List.of(), List.of(), ROOT, ROOT)
              .withJvm(
                  ROOT,
                  List.of(
                      "-ea",
                      "--add-opens",
                      "java.base/java.util=ALL-UNNAMED",
                      "-javaagent:/m2/org.jacoco.agent-runtime.jar=destfile=jacoco.exec",
                      "-javaagent:/m2/aspectjweaver.jar",
                      "-Xlog:gc:file=gc.log",
                      "-Duser.language=de",
                      "-Duser.home=/elsewhere",
                      "-Dregion=eu",
                      "-Ddb.password=hunter2hunter2",
                      "-Ddb.url=jdbc:sqlite:shop.db",
                      "-Dbasedir=" + ROOT)),
          ROOT);

  @Test
  void passesNoOptionThatActsOutsideTheSandbox() {
    assertThat(jvm.getWorkerOptions(17))
        .containsExactly("--add-opens=java.base/java.util=ALL-UNNAMED", "-Duser.language=de");
    assertThat(jvm.getWorkerOptions(8)).containsExactly("-Duser.language=de");
    assertThat(jvm.getBuildOnlyOptions()).containsExactly("-ea");
    assertThat(jvm.getOmittedAgents()).containsExactly("aspectjweaver.jar");
  }

  @Test
  void withholdsSecretsDatabasesAndLocalPaths() {
    assertThat(jvm.getPortableSettings(Rules.builder().build()).properties)
        .hasToString("{basedir=null, db.password=null, db.url=null, region=eu}");
    assertThat(jvm.getAllSettings().properties).containsEntry("db.url", "jdbc:sqlite:shop.db");
  }
}
