package dev.holdfast.golden.host;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;

/** What the program did, or why only a real process can tell. */
public final class Reply {
  private static final long MARK = 0x486f6c6466617374L;

  /** Empty if the other fields can be trusted. Otherwise the host ends after this reply. */
  public final String obstacle;

  public final int status;
  public final byte[] out;
  public final byte[] err;

  Reply(String obstacle, int status, byte[] out, byte[] err) {
    this.obstacle = obstacle;
    this.status = status;
    this.out = out;
    this.err = err;
  }

  public static Reply unfit(String obstacle) {
    return new Reply(obstacle, 0, new byte[0], new byte[0]);
  }

  void writeTo(DataOutputStream stream) throws IOException {
    stream.writeLong(MARK);
    stream.writeUTF(obstacle);
    stream.writeInt(status);
    stream.writeInt(out.length);
    stream.write(out);
    stream.writeInt(err.length);
    stream.write(err);
    stream.flush();
  }

  public static Reply readFrom(DataInputStream stream) throws IOException {
    if (stream.readLong() != MARK) {
      return unfit("the JVM itself printed something");
    }
    return new Reply(stream.readUTF(), stream.readInt(), bytes(stream), bytes(stream));
  }

  private static byte[] bytes(DataInputStream stream) throws IOException {
    byte[] bytes = new byte[stream.readInt()];
    stream.readFully(bytes);
    return bytes;
  }
}
