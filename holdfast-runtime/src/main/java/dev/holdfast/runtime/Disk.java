package dev.holdfast.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdfast.runtime.tape.Answer;
import dev.holdfast.runtime.tape.Answer.Kind;
import dev.holdfast.runtime.tape.FixtureFiles;
import dev.holdfast.runtime.tape.Places;
import dev.holdfast.runtime.tape.Redirect;
import dev.holdfast.runtime.tape.TapeAgent;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collections;
import java.util.List;

/**
 * Sends every file that the code under test uses into a temporary folder, until it is closed.
 *
 * <pre>{@code
 * try (Disk disk = Disk.in(tempDir).file("orders.csv", "tea,2\n")) {
 *   Report.write("orders.csv", "/var/reports/today.txt");
 *   assertEquals("2 items\n", disk.read("/var/reports/today.txt"));
 * }
 * }</pre>
 *
 * <p>Paths are written as the code writes them. The working folder also goes by {@code /project},
 * the home folder by {@code /home/user} and the temporary folder by {@code /tmp}.
 */
public final class Disk implements AutoCloseable {
  private final Redirect redirect;

  private Disk(Path folder) {
    TapeAgent.ensureInstalled();
    redirect = new Redirect(folder, Places.own(), Collections.emptyList());
  }

  /** Starts with no files, in an empty folder such as JUnit's {@code @TempDir}. */
  public static Disk in(Path folder) {
    return new Disk(folder);
  }

  /** Adds a file with this text in UTF-8, and the folders above it. */
  public Disk file(String path, String text) {
    return add(new Answer(Kind.FILE, path, text));
  }

  public Disk file(String path, byte[] bytes) {
    return add(new Answer(Kind.FILE, path, bytes));
  }

  /**
   * Adds a file with the content of a resource beside a class. One that Holdfast wrote keeps its
   * recorded line ends, whatever Git has made of them.
   */
  public Disk file(String path, Class<?> neighbour, String resource) {
    try (InputStream content = neighbour.getResourceAsStream(resource)) {
      if (content == null) {
        throw new FileNotFoundException(
            "No resource " + resource + " beside " + neighbour.getName());
      }
      file(path, "");
      Path file = redirect.locate(path);
      Files.copy(content, file, StandardCopyOption.REPLACE_EXISTING);
      Files.write(file, FixtureFiles.decode(resource, Files.readAllBytes(file)));
      return this;
    } catch (IOException e) {
      close();
      throw new UncheckedIOException(e);
    }
  }

  public Disk folder(String path) {
    return add(new Answer(Kind.FOLDER, path, null));
  }

  /** A file's text, read as UTF-8, with the platform's line ends as {@code \n}. */
  public String read(String path) {
    return new String(bytes(path), UTF_8).replace(System.lineSeparator(), "\n");
  }

  public byte[] bytes(String path) {
    if (!exists(path)) {
      throw new AssertionError("There is no file " + path + " among " + files());
    }
    try {
      return Files.readAllBytes(redirect.locate(path));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public boolean exists(String path) {
    return Files.exists(redirect.locate(path));
  }

  /** The paths of all files, and of empty folders with a slash at the end, in order. */
  public List<String> files() {
    return redirect.names();
  }

  @Override
  public void close() {
    redirect.close();
  }

  private Disk add(Answer fixture) {
    try {
      redirect.add(fixture);
      return this;
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }
}
