package dev.holdfast.core.project;

import dev.holdfast.core.AtomicFiles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;

/** Prepares a project for Holdfast: its settings file, and the runtime for those who lack it. */
public final class Setup {
  /** Relative to the top of the build. */
  public static final String REPOSITORY = "holdfast-repository";

  private Setup() {}

  /** The text of a first holdfast.toml. With no packages, include is left as an example. */
  public static String settings(List<String> packages) {
    String include =
        packages.isEmpty()
            ? "# include = [\"com.acme\"]"
            : packages.stream().collect(Collectors.joining("\", \"", "include = [\"", "\"]"));
    return """
        # The code to pin: packages, classes, Class#method or globs.
        %s

        # Code to leave out, in the same forms.
        # exclude = ["*.generated.*"]

        # Collaborators to replace with stubs, besides those that Holdfast recognises.
        # stub = ["com.acme.PaymentGateway"]

        # Further names of fields and parameters whose values must stay out of tests.
        # [secrets]
        # names = ["customerNumber"]
        """
        .formatted(include);
  }

  /** Puts the runtime's jar, which has its libraries inside, in a Maven repository. */
  public static void publishRuntime(Path jar, Path repository) throws IOException {
    TestLibrary runtime = TestLibrary.RUNTIME;
    Path folder =
        repository
            .resolve(runtime.group.replace('.', '/'))
            .resolve(runtime.artifact)
            .resolve(runtime.version);
    String stem = runtime.artifact + "-" + runtime.version;
    String pom =
        "<project><modelVersion>4.0.0</modelVersion><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version></project>"
            .formatted(runtime.group, runtime.artifact, runtime.version);
    publish(folder.resolve(stem + ".jar"), Files.readAllBytes(jar));
    // No line ending, so that a checkout on Windows keeps the checksum true.
    publish(folder.resolve(stem + ".pom"), pom.getBytes(StandardCharsets.UTF_8));
    AtomicFiles.write(repository.resolve(".gitignore"), "# Many projects ignore jars.\n!*.jar\n");
  }

  private static void publish(Path file, byte[] content) {
    try {
      byte[] checksum = MessageDigest.getInstance("SHA-1").digest(content);
      AtomicFiles.write(file, content);
      AtomicFiles.write(Path.of(file + ".sha1"), HexFormat.of().formatHex(checksum));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
