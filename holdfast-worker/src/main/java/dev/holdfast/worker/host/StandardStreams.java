package dev.holdfast.worker.host;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.RandomAccessFile;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;

/** Cuts the program off from the process's standard streams. */
final class StandardStreams {
  /** Held so that they are never collected, which would close them. */
  private static final List<RandomAccessFile> NULL_DEVICES = new ArrayList<>();

  private StandardStreams() {}

  /** Returns the real standard input. */
  static InputStream detach() throws IOException, ReflectiveOperationException {
    FileDescriptor input = new FileDescriptor();
    copy(FileDescriptor.in, input);
    for (FileDescriptor standard :
        new FileDescriptor[] {FileDescriptor.in, FileDescriptor.out, FileDescriptor.err}) {
      RandomAccessFile nothing =
          new RandomAccessFile(File.separatorChar == '/' ? "/dev/null" : "NUL", "rw");
      NULL_DEVICES.add(nothing);
      copy(nothing.getFD(), standard);
    }
    System.setIn(new ByteArrayInputStream(new byte[0]));
    System.setOut(new PrintStream(new Nowhere()));
    System.setErr(new PrintStream(new Nowhere()));
    return new FileInputStream(input);
  }

  private static void copy(FileDescriptor from, FileDescriptor to) throws IllegalAccessException {
    for (Field field : FileDescriptor.class.getDeclaredFields()) {
      if (field.getName().equals("fd") || field.getName().equals("handle")) {
        field.setAccessible(true);
        field.set(to, field.get(from));
      }
    }
  }

  private static final class Nowhere extends OutputStream {
    @Override
    public void write(int b) {}

    @Override
    public void write(byte[] bytes, int offset, int length) {}
  }
}
