package dev.holdfast.agent.probe;

import org.objectweb.asm.ClassReader;

/** Facts that are cheaper to read straight from a class file than by visiting it. */
final class ClassFiles {
  private static final int UTF8_TAG = 1;

  private ClassFiles() {}

  /** Whether the constant pool holds exactly this ASCII text. */
  static boolean mentions(ClassReader reader, String text) {
    int length = text.length();
    for (int item = reader.getItemCount() - 1; item > 0; item--) {
      int offset = reader.getItem(item);
      if (offset > 0
          && reader.readByte(offset - 1) == UTF8_TAG
          && reader.readUnsignedShort(offset) == length) {
        int same = 0;
        while (same < length && reader.readByte(offset + 2 + same) == text.charAt(same)) {
          same++;
        }
        if (same == length) {
          return true;
        }
      }
    }
    return false;
  }

  /** By method, in the file's order. A visitor learns this only after the method's code. */
  static int[] maxLocals(ClassReader reader) {
    char[] buffer = new char[reader.getMaxStringLength()];
    int offset = reader.header + 6;
    offset += 2 + 2 * reader.readUnsignedShort(offset);
    int fields = reader.readUnsignedShort(offset);
    int[] maxLocals = new int[0];
    offset += 2;
    for (int member = -fields; member <= maxLocals.length; member++) {
      if (member == 0) {
        maxLocals = new int[reader.readUnsignedShort(offset)];
        offset += 2;
        continue;
      }
      int attributes = reader.readUnsignedShort(offset + 6);
      for (offset += 8; attributes > 0; attributes--) {
        if (member > 0 && reader.readUTF8(offset, buffer).equals("Code")) {
          maxLocals[member - 1] = reader.readUnsignedShort(offset + 8);
        }
        offset += 6 + reader.readInt(offset + 2);
      }
    }
    return maxLocals;
  }
}
