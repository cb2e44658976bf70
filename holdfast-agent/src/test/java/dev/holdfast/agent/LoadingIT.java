package dev.holdfast.agent;

import static dev.holdfast.agent.Program.OWN_JDK;
import static dev.holdfast.agent.Program.captureOf;
import static dev.holdfast.agent.Program.capturesOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.holdfast.agent.recording.Recording;
import dev.holdfast.agent.rules.MethodRules;
import dev.holdfast.agent.rules.Nesting;
import dev.holdfast.agent.rules.Rules;
import dev.holdfast.runtime.state.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

/** The ways in which a program's classes reach the JVM, and the agent learns what to record. */
class LoadingIT {
  private static final String MAIN = "com.acme.app.Main";
  private static final String METER =
      """
      package com.acme.meter;
      public class Meter {
        private int rate = 3;
        public int cost(int units) {
          switch (units) {
            case 0: return 0;
            default: try { return units > 9 ? 9 : rate * units; } catch (Error e) { return -1; }
          }
        }
        %s
      }
      """;

  @TempDir Path folder;

  @Test
  void jarHoldsNothingThatCouldCollideWithTheProgram() throws IOException {
    try (JarFile jar = new JarFile(Program.AGENT.toFile())) {
      assertThat(jar.stream().filter(entry -> !entry.isDirectory()).map(JarEntry::getName))
          .allMatch(
              name ->
                  name.startsWith("dev/holdfast/agent/")
                      || name.startsWith("java/lang/Holdfast")
                      || name.equals(JarFile.MANIFEST_NAME));
    }
  }

  @Test
  void readsPrivateFieldsOnTheModulePath() throws Exception {
    Program program = meter("").source("module-info.java", "module acme {}").compile("17");
    tool(program, "jar", "--create", "--file", "acme.jar", "-e", MAIN, "-C", "classes", ".");

    Recording recording = program.recordUndisturbed(OWN_JDK, "", "-p", "acme.jar", "-m", "acme");

    assertRecordsMeter(recording);
    assertThat(recording.launch().mainClass).isEqualTo(MAIN);
    assertThat(recording.launch().modulePath).singleElement().asString().endsWith("acme.jar");
  }

  @Test
  void bareAgentRecordsTheTopPackageOfASignedJar() throws Exception {
    Program program = meter("").compile("8");
    tool(program, "jar", "--create", "--file", "my app.jar", "-e", MAIN, "-C", "classes", ".");
    tool(
        program,
        "keytool",
        "-genkeypair",
        "-keyalg",
        "EC",
        "-dname",
        "CN=test",
        "-alias",
        "test",
        "-keystore",
        "keys",
        "-storepass",
        "testing");
    tool(program, "jarsigner", "-keystore", "keys", "-storepass", "testing", "my app.jar", "test");

    for (Path jdk : Program.jdks().toList()) {
      Recording recording = program.recordUndisturbed(jdk, "", "-jar", "my app.jar");

      assertRecordsMeter(recording);
      assertThat(recording.rules().includes()).containsExactly("com.acme");
      assertThat(recording.launch().mainClass).isEqualTo(MAIN);
    }
  }

  @ParameterizedTest
  @MethodSource("dev.holdfast.agent.Program#jdks")
  void reachesALoaderThatSharesOnlyTheJavaPackages(Path jdk) throws Exception {
    Program program =
        meter("")
            .source(
                "Container.java",
                """
                import java.net.*;
                public class Container extends URLClassLoader {
                  Container() throws Exception {
                    super(new URL[] {new java.io.File("app").toURI().toURL()}, null);
                  }
                  protected Class<?> loadClass(String name, boolean resolve)
                      throws ClassNotFoundException {
                    return name.startsWith("java.") ? super.loadClass(name, false) : findClass(name);
                  }
                  public static void main(String[] args) throws Exception {
                    new Container().loadClass("com.acme.app.Main")
                        .getMethod("main", String[].class).invoke(null, (Object) args);
                  }
                }
                """)
            .compile("8");
    Files.move(
        program.classes.resolve("com"),
        Files.createDirectory(folder.resolve("app")).resolve("com"));

    Recording recording =
        program.recordUndisturbed(jdk, "include=com.acme", "-cp", "classes", "Container");

    assertRecordsMeter(recording);
    assertThat(recording.codeSources()).anyMatch(url -> url.endsWith("/app/"));
  }

  @Test
  void takesOldClassFilesAndLeavesAHugeMethodAlone() throws Exception {
    String huge = "int huge(int x) {" + "if (x > 7) x--;".repeat(6_000) + "return x; }";
    Program program = meter(huge).compile("8");
    Path file = program.classes.resolve("com/acme/meter/Meter.class");
    Files.write(file, asJava5(Files.readAllBytes(file)));

    Recording recording = program.recordUndisturbed(OWN_JDK, "", "-cp", "classes", MAIN);

    assertRecordsMeter(recording);
    assertThat(recording.failures())
        .containsExactly("com.acme.meter.Meter#huge has no probes: it would pass 64 KB");
  }

  @Test
  void annotationsReplaceTheGuessAndCarryTheirSettings() throws Exception {
    String annotated =
        """
        @dev.holdfast.runtime.Recorded(
            nesting = dev.holdfast.runtime.Recorded.Nesting.ALL, maxTests = 3, tolerance = 0.5,
            exceptions = IllegalStateException.class, ignoreFields = {"a", "b"})
        void reset() {}
        """;
    Program program = meter(annotated).compile("8");

    Rules rules = program.recordUndisturbed(OWN_JDK, "", "-cp", "classes", MAIN).rules();

    assertThat(rules.includes()).containsExactly("com.acme.meter.Meter#reset");
    MethodRules reset = rules.forMethod("com.acme.meter.Meter", "reset");
    assertThat(reset.nesting).isEqualTo(Nesting.ALL);
    assertThat(reset.maxTests).isEqualTo(3);
    assertThat(reset.tolerance).isEqualTo(0.5);
    assertThat(reset.exceptions).containsExactly("java.lang.IllegalStateException");
    assertThat(reset.ignoreFields).containsExactly("a", "b");
  }

  @Test
  void bareAgentFollowsTheRulesLastWritten() throws Exception {
    Program program = meter("").compile("8");
    Files.writeString(
        Files.createDirectory(folder.resolve(".holdfast")).resolve(AgentOptions.RULES_FILE),
        Rules.builder().include("*.Meter#cost").build().toText());

    Recording recording = program.recordUndisturbed(OWN_JDK, "", "-cp", "classes", MAIN);

    assertRecordsMeter(recording);
    assertThat(capturesOf(recording, "#<init>")).isEmpty();
  }

  @Test
  void badOptionsCostTheRecordingButNotTheRun() throws Exception {
    Program program = meter("").compile("8");
    Files.writeString(folder.resolve("file"), "");

    for (String options : new String[] {"inclde=com", "rules=missing", "recordings=file/below"}) {
      Program.Run run =
          program.run(program.command(OWN_JDK, Program.agent(options), "-cp", "classes", MAIN));

      assertThat(run.status()).isZero();
      assertThat(run.out()).isEqualToIgnoringNewLines("6");
      assertThat(run.err())
          .startsWith("holdfast: not recording: ")
          .contains(options.substring(options.indexOf('=') + 1))
          .hasLineCount(1);
    }
  }

  @ParameterizedTest
  @MethodSource("dev.holdfast.agent.Program#jdks")
  void capturesOnVirtualThreads(Path jdk) throws Exception {
    assumeTrue(Files.exists(jdk.resolve("bin/jwebserver")), "needs a recent JDK");
    Program program =
        meter("")
            .source(
                "Many.java",
                """
                import java.util.concurrent.*;
                public class Many {
                  public static void main(String[] args) throws Exception {
                    ExecutorService threads = (ExecutorService)
                        Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
                    Callable<Integer> task = () -> new com.acme.meter.Meter().cost(2);
                    int sum = 0;
                    for (Future<Integer> cost :
                        threads.invokeAll(java.util.Collections.nCopies(5000, task))) {
                      sum += cost.get();
                    }
                    System.out.println(sum);
                  }
                }
                """)
            .compile("8");

    assertRecordsMeter(program.recordUndisturbed(jdk, "include=com", "-cp", "classes", "Many"));
  }

  private Program meter(String moreMembers) throws IOException {
    return new Program(folder)
        .source("com/acme/meter/Meter.java", METER.formatted(moreMembers))
        .source(
            "com/acme/app/Main.java",
            """
            package com.acme.app;
            public class Main {
              public static void main(String[] args) {
                System.out.println(new com.acme.meter.Meter().cost(2));
              }
            }
            """);
  }

  private static void assertRecordsMeter(Recording recording) {
    assertThat(((Node) captureOf(recording, "Meter#cost").receiver).fields)
        .containsEntry("rate", 3);
    assertThat(captureOf(recording, "Meter#cost").outcome.value).isEqualTo(6);
  }

  private static void tool(Program program, String name, String... words) throws Exception {
    ProcessBuilder command = program.command(OWN_JDK, words);
    command.command().set(0, OWN_JDK.resolve("bin").resolve(name).toString());
    Program.Run run = program.run(command);
    assertThat(run.status()).as("%s", run).isZero();
  }

  private static byte[] asJava5(byte[] classFile) {
    ClassWriter writer = new ClassWriter(0);
    ClassVisitor older =
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public void visit(
              int version, int access, String name, String signature, String parent, String[] all) {
            super.visit(Opcodes.V1_5, access, name, signature, parent, all);
          }
        };
    new ClassReader(classFile).accept(older, ClassReader.SKIP_FRAMES);
    return writer.toByteArray();
  }
}
