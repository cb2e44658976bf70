package dev.holdfast.core.workers;

import dev.holdfast.core.AtomicFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** A file of workers' messages or other plain data, behind a header that says what it is for. */
public final class StoredMessages {
  private static final ObjectInputFilter ONLY_DATA =
      ObjectInputFilter.Config.createFilter(
          "maxdepth=200;maxarray=50000000;dev.holdfast.**;java.lang.*;java.util.*;!*");

  private StoredMessages() {}

  /** Empty if the file has another header. */
  public static <T> Optional<T> read(Path file, String header, Class<T> type) throws IOException {
    try (InputStream bytes = Files.newInputStream(file);
        ObjectInputStream in = new ObjectInputStream(new GZIPInputStream(bytes))) {
      in.setObjectInputFilter(ONLY_DATA);
      return in.readUTF().equals(header)
          ? Optional.of(type.cast(in.readObject()))
          : Optional.empty();
    } catch (ClassNotFoundException | ClassCastException e) {
      throw new IOException(e);
    }
  }

  public static void write(Path file, String header, Serializable content) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(new GZIPOutputStream(bytes))) {
      out.writeUTF(header);
      out.writeObject(content);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    AtomicFiles.write(file, bytes.toByteArray());
  }
}
