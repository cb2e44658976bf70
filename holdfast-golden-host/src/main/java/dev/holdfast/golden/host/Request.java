package dev.holdfast.golden.host;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** One {@code java} command for the host to carry out. */
public final class Request {
  /** Absolute paths. */
  final List<String> classPath;

  /** Empty when the class path is one jar whose manifest names the class. */
  final String mainClass;

  final List<String> arguments;

  /** The file to read standard input from, or empty for none. */
  final String input;

  final int outputLimit;

  public Request(
      List<String> classPath,
      String mainClass,
      List<String> arguments,
      String input,
      int outputLimit) {
    this.classPath = classPath;
    this.mainClass = mainClass;
    this.arguments = arguments;
    this.input = input;
    this.outputLimit = outputLimit;
  }

  public void writeTo(DataOutputStream out) throws IOException {
    write(classPath, out);
    out.writeUTF(mainClass);
    write(arguments, out);
    out.writeUTF(input);
    out.writeInt(outputLimit);
    out.flush();
  }

  static Request readFrom(DataInputStream in) throws IOException {
    return new Request(read(in), in.readUTF(), read(in), in.readUTF(), in.readInt());
  }

  private static void write(List<String> words, DataOutputStream out) throws IOException {
    out.writeInt(words.size());
    for (String word : words) {
      out.writeUTF(word);
    }
  }

  private static List<String> read(DataInputStream in) throws IOException {
    List<String> words = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      words.add(in.readUTF());
    }
    return words;
  }
}
