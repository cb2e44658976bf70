package dev.holdfast.runtime.state;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;

/** Finds what a stream over a regular file has still to give, without moving the stream. */
final class FileSources {
  private FileSources() {}

  static boolean is(Object stream) {
    return stream.getClass() == FileInputStream.class
        || stream.getClass().getName().equals("sun.nio.ch.ChannelInputStream");
  }

  static byte[] rest(Object stream, int room) {
    boolean hasChannel = !(stream instanceof FileInputStream);
    Object path = Internals.find(hasChannel ? Internals.get(stream, "ch") : stream, "path");
    // Asking a channel anything on an interrupted thread would close it.
    if (!is(stream)
        || path == null
        || !new File((String) path).isFile()
        || (hasChannel && Thread.currentThread().isInterrupted())) {
      throw new Unreadable("it is an open socket, pipe or device");
    }
    try {
      int left = ((InputStream) stream).available();
      Contents.checkRoom(left / 8, room);
      try (RandomAccessFile file = new RandomAccessFile((String) path, "r")) {
        byte[] rest = new byte[left];
        file.seek(file.length() - left);
        file.readFully(rest);
        return rest;
      }
    } catch (IOException e) {
      throw new Unreadable("it is closed");
    }
  }
}
