package dev.holdfast.core.project;

import dev.holdfast.core.Version;
import dev.holdfast.worker.protocol.Framework;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** A library that written tests may need, and the lines that add it to a build. */
public enum TestLibrary {
  JUNIT5("org.junit.jupiter", "junit-jupiter", "5.14.4", "junit-jupiter-api-.*"),
  JUNIT4("junit", "junit", "4.13.2", "junit-4\\..*"),
  /** The last Mockito that runs on Java 8. */
  MOCKITO("org.mockito", "mockito-core", "4.11.0", "mockito-core-(?!1\\.).*"),
  /** Tests are verified with this release's, and may need what an earlier one lacks. */
  RUNTIME(
      "dev.holdfast",
      "holdfast-runtime",
      Version.OF_HOLDFAST,
      "holdfast-runtime-" + Pattern.quote(Version.OF_HOLDFAST) + "\\b.*");

  public final String group;
  public final String artifact;
  public final String version;
  final String jarName;

  TestLibrary(String group, String artifact, String version, String jarName) {
    this.group = group;
    this.artifact = artifact;
    this.version = version;
    this.jarName = jarName;
  }

  public static TestLibrary of(Framework framework) {
    return framework == Framework.JUNIT4 ? JUNIT4 : JUNIT5;
  }

  /** What a test with this text needs. */
  public static Set<TestLibrary> neededBy(String text, Framework framework) {
    Set<TestLibrary> needed = EnumSet.of(of(framework));
    if (text.contains("org.mockito")) {
      needed.add(MOCKITO);
    }
    if (text.contains("dev.holdfast.runtime")) {
      needed.add(RUNTIME);
    }
    return needed;
  }

  public String coordinates() {
    return group + ":" + artifact;
  }

  List<String> linesFor(BuildTool tool) {
    if (tool == BuildTool.MAVEN) {
      return List.of(
          "<dependency><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version><scope>test</scope></dependency>"
              .formatted(group, artifact, version));
    }
    String line =
        "dependencies { testImplementation(\"%s:%s\") }".formatted(coordinates(), version);
    return this == JUNIT5
        ? List.of(
            line,
            "dependencies { testRuntimeOnly(\"org.junit.platform:junit-platform-launcher\") }",
            "tasks.test { useJUnitPlatform() }")
        : List.of(line);
  }
}
