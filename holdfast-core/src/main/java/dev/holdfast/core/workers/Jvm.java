package dev.holdfast.core.workers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.holdfast.core.BadInput;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An installed Java, with its feature version, such as 8 or 17. */
public record Jvm(Path home, int feature) {
  private static final int NEWEST_TESTED_FEATURE = 25;
  private static final String EXE = File.separatorChar == '/' ? "" : ".exe";
  private static final Pattern VERSION =
      Pattern.compile("(?:JAVA_VERSION=| version )\"(?:1\\.)?(\\d+)");
  private static final String NAME_ANOTHER = "Name the folder of a JDK 8 or later with --java.";

  /** The JVM that runs the controller. */
  public static Jvm current() {
    return new Jvm(Path.of(System.getProperty("java.home")), Runtime.version().feature());
  }

  /** Takes a Java home, the jre folder of a JDK 8, or a java executable (or a link to one). */
  public static Jvm of(Path path) {
    try {
      Path home = homeOf(path.toRealPath());
      Matcher version = VERSION.matcher(describe(home));
      if (!Files.isExecutable(tool(home, "java")) || !version.find()) {
        throw new BadInput(path + " is not a Java installation.", NAME_ANOTHER);
      }
      int feature = Integer.parseInt(version.group(1));
      if (feature < 8) {
        throw new BadInput(path + " is Java " + feature + ", which is too old.", NAME_ANOTHER);
      }
      return new Jvm(home, feature);
    } catch (IOException e) {
      throw new BadInput(path + " is not a Java installation.", NAME_ANOTHER, e);
    }
  }

  /** A note for a Java that is newer than any that this release has run on. */
  public Optional<String> describeIfUntested() {
    return feature <= NEWEST_TESTED_FEATURE
        ? Optional.empty()
        : Optional.of(
            ("Java %d is newer than Java %d, the newest that this release is tested on. If tests warn or fail about final"
                    + " fields, start their JVM with --enable-final-field-mutation=ALL-UNNAMED.")
                .formatted(feature, NEWEST_TESTED_FEATURE));
  }

  public Path java() {
    return tool(home, "java");
  }

  public boolean hasJavac() {
    return Files.isExecutable(tool(home, "javac"));
  }

  public Path javac() {
    if (!hasJavac()) {
      throw new BadInput(home + " has no compiler: it is a JRE, not a JDK.", NAME_ANOTHER);
    }
    return tool(home, "javac");
  }

  private static Path homeOf(Path real) {
    Path home = Files.isDirectory(real) ? real : real.resolve("../..").normalize();
    Path above = home.resolve("..").normalize();
    return home.endsWith("jre") && Files.exists(tool(above, "java")) ? above : home;
  }

  /** Debian's and Red Hat's Java 8 have no release file, so those are asked. */
  private static String describe(Path home) throws IOException {
    Path release = home.resolve("release");
    if (Files.exists(release)) {
      return Files.readString(release, ISO_8859_1);
    }
    Process java =
        new ProcessBuilder(tool(home, "java").toString(), "-version")
            .redirectErrorStream(true)
            .start();
    return new String(java.getInputStream().readAllBytes(), ISO_8859_1);
  }

  private static Path tool(Path home, String name) {
    return home.resolve("bin").resolve(name + EXE);
  }
}
