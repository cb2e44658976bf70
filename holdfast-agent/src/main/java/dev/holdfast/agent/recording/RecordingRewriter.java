package dev.holdfast.agent.recording;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/** Copies a recording that this JVM wrote, with some of its launches and captures edited. */
public final class RecordingRewriter {
  /** Each method edits its argument in place, and returns whether that changed it. */
  public interface Editor {
    boolean edit(Launch launch);

    boolean edit(Capture capture);
  }

  private final File source;
  private final Map<Integer, byte[]> editedPayloads = new HashMap<>();
  private long remainingBytes;
  private int kind;

  RecordingRewriter(File source) {
    this.source = source;
  }

  /** Returns whether any record changed. */
  boolean applyEditor(Editor editor) throws IOException {
    try (DataInputStream in = openAtFirstRecord()) {
      for (int index = 0; remainingBytes > 0; index++) {
        Payload.Reader payload = new Payload.Reader(readRecord(in));
        Payload.Writer edited = new Payload.Writer();
        if (kind == Format.LAUNCH) {
          Launch launch = Launch.readFrom(payload);
          if (editor.edit(launch)) {
            launch.writeTo(edited);
            editedPayloads.put(index, edited.toBytes());
          }
        } else if (kind == Format.CAPTURE || kind == Format.MAIN_ANSWERS) {
          Capture capture = CaptureCodec.read(payload);
          if (editor.edit(capture)) {
            CaptureCodec.write(capture, edited);
            editedPayloads.put(index, edited.toBytes());
          }
        }
      }
    }
    return !editedPayloads.isEmpty();
  }

  void writeCopy(File target) throws IOException {
    try (DataInputStream in = openAtFirstRecord();
        RecordingWriter out = new RecordingWriter(target)) {
      for (int index = 0; remainingBytes > 0; index++) {
        byte[] payload = readRecord(in);
        out.add(kind, editedPayloads.getOrDefault(index, payload));
        out.flush();
      }
    }
  }

  private DataInputStream openAtFirstRecord() throws IOException {
    DataInputStream in = new DataInputStream(new BufferedInputStream(new FileInputStream(source)));
    byte[] header = new byte[Format.MAGIC.length() + Integer.BYTES];
    in.readFully(header);
    remainingBytes = source.length() - header.length;
    return in;
  }

  private byte[] readRecord(DataInputStream in) throws IOException {
    byte[] head = new byte[Format.RECORD_HEAD];
    in.readFully(head);
    kind = head[0];
    byte[] payload = new byte[ByteBuffer.wrap(head).getInt(1)];
    in.readFully(payload);
    remainingBytes -= head.length + payload.length;
    return payload;
  }
}
