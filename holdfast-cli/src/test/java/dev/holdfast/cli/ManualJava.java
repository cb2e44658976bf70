package dev.holdfast.cli;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.partitioningBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.cli.Manual.Block;
import dev.holdfast.core.Version;
import dev.holdfast.core.project.FileSet;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Compiles the manual's Java, and runs it on plain JUnit against the stand-ins in resources. */
final class ManualJava {
  private static final Workspace RESOURCES =
      new Workspace(Cli.ROOT.resolve("holdfast-cli/src/test/resources"));
  private static final Pattern CLASS = Pattern.compile("(?m)^(?:\\w+ )*class (\\w+)");
  private static final Pattern TEST = Pattern.compile("(?m)^@Test|check\\(\"");

  /** The README's test is of the real example, and so is in its package. */
  private static final String HEAD =
      """
      package com.acme.invoicing;
      import static dev.holdfast.runtime.Sent.*;
      import static dev.holdfast.suite.Suite.group;
      import static org.junit.jupiter.api.Assertions.*;
      import static org.mockito.Mockito.*;
      import dev.holdfast.golden.*;
      import dev.holdfast.runtime.*;
      import dev.holdfast.suite.*;
      import dev.holdfast.suite.launch.*;
      import java.nio.file.*;
      import java.time.*;
      import java.util.*;
      import java.util.stream.*;
      import manual.Money;
      import manual.StandIns.*;
      import org.junit.jupiter.api.*;
      """;

  private ManualJava() {}

  static void run(List<Block> blocks, Workspace workspace) throws IOException {
    Map<String, String> sources = RESOURCES.filesIn("manual");
    long tests = 0;
    for (Block block : blocks) {
      Map<Boolean, String> parts =
          block
              .text()
              .lines()
              .collect(partitioningBy(line -> line.startsWith("import "), joining("\n")));
      String code = parts.get(false);
      Matcher declared = CLASS.matcher(code);
      String name = block.toString().replaceAll("\\W", "_");
      if (declared.find()) {
        name = declared.group(1);
      } else {
        String member =
            code.startsWith("@") ? code : "@Test void runs() throws Exception {\n" + code + "\n}";
        code = "class " + name + " extends Fixture {\n" + member + "\n}";
      }
      tests += TEST.matcher(code).results().count();
      sources.put(name + ".java", HEAD + parts.get(true) + "\n" + code);
    }
    String libraries = libraries();
    String example = Cli.ROOT.resolve("examples/invoicing/src/main/java").toString();
    Path classes =
        workspace.compile(
            "target/classes", sources, "--release", "17", "-cp", libraries, "-sourcepath", example);
    workspace.write("src/test/cases/tea.txt", "tea\n");
    workspace.write("src/test/cases/tea.expected", "TEA\n");

    String classPath = classes + File.pathSeparator + libraries;
    Cli.Result run =
        Cli.run(
            new ProcessBuilder(
                    Workspace.JAVA, "-XX:TieredStopAtLevel=1", "-cp", classPath, "manual.Launch")
                .directory(workspace.root().toFile()));

    assertThat(run.out().lines()).as(run.err()).endsWith(tests + " passed, 0 failed");
  }

  /** The runtime as users get it comes before the controller's own copy. */
  private static String libraries() throws IOException {
    Path installation = Cli.ROOT.resolve("holdfast-cli/target/holdfast");
    List<String> jars = new ArrayList<>();
    jars.add(installation + "/jars/holdfast-runtime-" + Version.OF_HOLDFAST + "-all.jar");
    for (String folder : List.of("lib", "test/junit5", "test/platform")) {
      FileSet.of(installation.resolve(folder)).files().forEach(jar -> jars.add(jar.toString()));
    }
    return String.join(File.pathSeparator, jars);
  }
}
