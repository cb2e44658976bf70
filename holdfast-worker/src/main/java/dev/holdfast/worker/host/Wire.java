package dev.holdfast.worker.host;

import dev.holdfast.worker.protocol.Message;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * How controller and worker talk. Both files lie beside the scratch folder, where the guards keep
 * the program from writing; native code and the JVM itself could corrupt standard output. On the
 * worker's standard input, a byte asks it to wind up and the end means that the controller is gone.
 */
public final class Wire {
  /** The Job, then the set of units that earlier workers started. */
  public static final String JOB_FILE = "job";

  public static final String MESSAGE_FILE = "messages";

  /** Exit statuses for what cannot be sent as a message. */
  public static final int CANNOT_GUARD = 81;

  public static final int OUT_OF_MEMORY = 82;

  /** A worker's status when it could not write a message, as on a full disk. */
  public static final int CANNOT_REPORT = 83;

  /** The task itself threw. It is the worker's last message. */
  public static final class Fault implements Message {
    private static final long serialVersionUID = 1L;

    public final String stackTrace;

    Fault(String stackTrace) {
      this.stackTrace = stackTrace;
    }
  }

  private Wire() {}

  /** Writes the object whole, after its length, or not at all. */
  public static void write(OutputStream out, Object object) throws IOException {
    ByteArrayOutputStream buffer = new ByteArrayOutputStream();
    buffer.write(new byte[Integer.BYTES]);
    try (ObjectOutputStream objects = new ObjectOutputStream(buffer)) {
      objects.writeObject(object);
    }
    byte[] frame = buffer.toByteArray();
    ByteBuffer.wrap(frame).putInt(frame.length - Integer.BYTES);
    synchronized (out) {
      out.write(frame);
    }
  }

  /** The next object, or null while none is complete. */
  public static @Nullable Object read(RandomAccessFile in) throws IOException {
    long start = in.getFilePointer();
    long available = in.length() - start - Integer.BYTES;
    if (available < 0) {
      return null;
    }
    int length = in.readInt();
    if (available < length) {
      in.seek(start);
      return null;
    }
    byte[] bytes = new byte[length];
    in.readFully(bytes);
    try (ObjectInputStream objects = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
      return objects.readObject();
    } catch (ClassNotFoundException e) {
      throw new IOException(e);
    }
  }
}
