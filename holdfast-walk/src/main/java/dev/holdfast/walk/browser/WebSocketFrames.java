package dev.holdfast.walk.browser;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Filters the frames that a WebSocket client sends (RFC 6455, section 5.2). */
final class WebSocketFrames {
  private static final int CONTINUATION_OPCODE = 0;
  private static final int FIRST_CONTROL_OPCODE = 8;
  private static final int MASK_BYTES = 4;

  private WebSocketFrames() {}

  /** Forwards ping, pong and close until the input ends, and drops every message. */
  static void forwardControlFrames(DataInputStream input, OutputStream output, Runnable onDropped)
      throws IOException {
    for (int first = input.read(); first >= 0; first = input.read()) {
      int opcode = first & 0x0f;
      int second = input.readUnsignedByte();
      int shortLength = second & 0x7f;
      if (opcode >= FIRST_CONTROL_OPCODE) {
        output.write(new byte[] {(byte) first, (byte) second});
        output.write(input.readNBytes(MASK_BYTES + shortLength));
        continue;
      }
      if (opcode != CONTINUATION_OPCODE) {
        onDropped.run();
      }
      long length =
          switch (shortLength) {
            case 126 -> input.readUnsignedShort();
            case 127 -> input.readLong();
            default -> shortLength;
          };
      input.skipNBytes(MASK_BYTES + length);
    }
  }
}
