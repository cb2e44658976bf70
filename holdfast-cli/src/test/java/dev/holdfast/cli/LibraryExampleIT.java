package dev.holdfast.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Records the Spring Boot example: on H2, or on the PostgreSQL in HOLDFAST_TEST_POSTGRES. */
class LibraryExampleIT {
  private static final Path EXAMPLE = Cli.ROOT.resolve("examples/library");

  @TempDir Path root;

  @Test
  void givesServiceTestsThatNeedNoDatabaseOrContext() throws IOException {
    Workspace workspace = new Workspace(root);
    for (Map.Entry<String, String> file : new Workspace(EXAMPLE).filesIn("src/main").entrySet()) {
      workspace.write("src/main/" + file.getKey(), file.getValue());
    }
    for (String name : List.of("pom.xml", "record", "requests.txt")) {
      Files.copy(EXAMPLE.resolve(name), root.resolve(name));
    }

    Cli.Result recorded = Cli.run(script());

    assertThat(recorded.status()).as(recorded.out() + recorded.err()).isZero();
    assertThat(
            String.join("", workspace.filesIn("src/test/java/com/acme/library/service").values()))
        .contains(
            "verify(loans).save(loan)", "Wiring.inject(", "thenThrow(new DuplicateKeyException(")
        .containsPattern("Loan [0-9]+ is due on")
        .doesNotContain("private-names", "mail.test", "mock(Loan.class)", "mock(Member.class)");
    String program = classPathWithoutDriversOrBoot();
    List<String> results =
        WrittenTests.compile(workspace, "com.acme.library", program, "--release", "17")
            .run(Workspace.JDK, program);
    assertThat(results).allMatch(line -> line.startsWith("SUCCESSFUL"));
    for (String method :
        List.of("borrow", "renew", "giveBack", "join", "pay", "search", "addCopies")) {
      assertThat(results)
          .anyMatch(line -> line.contains(method + "Returns"))
          .anyMatch(line -> line.contains(method + "Throws"));
    }
  }

  private ProcessBuilder script() {
    ProcessBuilder script = Cli.command(root).command("sh", "record", "--budget", "200s");
    Map<String, String> environment = script.environment();
    environment.put("HOLDFAST", Cli.ROOT.resolve("holdfast").toString());
    environment.put("MVN", Cli.ROOT.resolve("mvnw").toString());
    // The example empties its tables, so it must not find a developer's own database.
    environment.keySet().removeIf(name -> name.startsWith("SPRING_"));
    if (environment.containsKey("HOLDFAST_TEST_POSTGRES")) {
      environment.put("SPRING_DATASOURCE_URL", environment.get("HOLDFAST_TEST_POSTGRES"));
    }
    return script;
  }

  private String classPathWithoutDriversOrBoot() throws IOException {
    List<String> entries = new ArrayList<>(List.of(root.resolve("target/classes").toString()));
    try (FileSystem jar = FileSystems.newFileSystem(root.resolve("target/library.jar"));
        Stream<Path> libraries = Files.list(jar.getPath("BOOT-INF/lib"))) {
      for (Path library : libraries.toList()) {
        String name = library.getFileName().toString();
        if (name.matches("(spring-(?!boot)|slf4j-api).*")) {
          entries.add(Files.copy(library, root.resolve(name)).toString());
        }
      }
    }
    return String.join(File.pathSeparator, entries);
  }
}
