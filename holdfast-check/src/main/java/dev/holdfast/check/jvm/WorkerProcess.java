package dev.holdfast.check.jvm;

import static java.util.stream.Collectors.joining;

import dev.holdfast.checkworker.CheckWorker;
import dev.holdfast.checkworker.protocol.Line;
import dev.holdfast.checkworker.protocol.Weigh;
import dev.holdfast.core.BadInput;
import dev.holdfast.core.workers.Jvm;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** One running worker. It ends by itself when the controller does. */
public final class WorkerProcess implements AutoCloseable {
  public static final Path JAR =
      Path.of(
          URI.create(
              CheckWorker.class.getProtectionDomain().getCodeSource().getLocation().toString()));

  private static final long ROOM_TO_GROW = 64L << 20;
  private static final int GREETING_MILLIS = 10_000;

  /** How to start one. What it prints goes to the log. */
  public record Launch(
      Jvm jvm,
      List<String> options,
      List<Path> classPath,
      Path folder,
      Map<String, String> environment,
      Path log) {}

  private final Launch launch;
  private final Process process;
  private final Line line;
  private long firstWeight;

  public WorkerProcess(Launch launch) throws IOException {
    this.launch = launch;
    ProcessBuilder builder =
        new ProcessBuilder(command(launch)).directory(launch.folder().toFile());
    builder.environment().putAll(launch.environment());
    try (ServerSocket door = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      process = builder.redirectErrorStream(true).redirectOutput(launch.log().toFile()).start();
      line = admit(door);
    }
  }

  private static List<String> command(Launch launch) throws IOException {
    List<String> command = new ArrayList<>(List.of(launch.jvm().java().toString()));
    command.addAll(launch.options());
    String classPath = join(Stream.concat(launch.classPath().stream(), Stream.of(JAR)).toList());
    if (launch.jvm().feature() == 8) {
      command.addAll(List.of("-cp", classPath));
    } else {
      // A large project's class path is longer than a command line may be.
      Path file = Path.of(launch.log() + ".args");
      String quoted = classPath.replace("\\", "\\\\").replace("\"", "\\\"");
      Files.writeString(
          file, "-cp \"" + quoted + "\"", Charset.forName(System.getProperty("native.encoding")));
      command.add("@" + file);
    }
    command.add(CheckWorker.class.getName());
    return command;
  }

  public static String join(List<Path> classPath) {
    return classPath.stream().map(Path::toString).collect(joining(File.pathSeparator));
  }

  /** Any local user can reach the port, so the worker proves itself with a password first. */
  private Line admit(ServerSocket door) throws IOException {
    String password = UUID.randomUUID().toString();
    var closing = process.onExit().thenRun(() -> hangUp(door));
    try {
      try (DataOutputStream invitation = new DataOutputStream(process.getOutputStream())) {
        invitation.writeUTF(door.getInetAddress().getHostAddress());
        invitation.writeInt(door.getLocalPort());
        invitation.writeUTF(password);
      }
      while (true) {
        Socket socket = door.accept();
        if (greets(socket, password)) {
          return new Line(socket);
        }
        socket.close();
      }
    } catch (IOException e) {
      throw new BadInput(
          launch.jvm().java() + " " + lastWords(),
          "Check the JVM options: " + String.join(" ", launch.options()),
          e);
    } finally {
      closing.cancel(false);
    }
  }

  private static boolean greets(Socket socket, String password) {
    try {
      socket.setSoTimeout(GREETING_MILLIS);
      boolean known = new DataInputStream(socket.getInputStream()).readUTF().equals(password);
      socket.setSoTimeout(0);
      return known;
    } catch (IOException stranger) {
      return false;
    }
  }

  /** Throws IOException if the worker ends instead of answering. */
  public <T> T ask(Object request, Class<T> answer) throws IOException {
    line.send(request);
    return answer.cast(line.receive());
  }

  /** Whether the user's code has leaked so much into it that a new worker would be better. */
  public boolean isWornOut() {
    try {
      long weight = ask(Weigh.NOW, Long.class);
      firstWeight = firstWeight == 0 ? weight : firstWeight;
      return weight == Long.MAX_VALUE || weight > firstWeight * 3 / 2 + ROOM_TO_GROW;
    } catch (IOException ended) {
      return true;
    }
  }

  /** How a worker that stopped answering ended, with the last that it printed. */
  public String lastWords() throws IOException {
    awaitEnd();
    List<String> lines =
        new String(Files.readAllBytes(launch.log()), Charset.defaultCharset()).lines().toList();
    String tail = String.join("\n", lines.subList(Math.max(0, lines.size() - 15), lines.size()));
    return ("ended with status " + process.onExit().join().exitValue() + "\n" + tail).strip();
  }

  public void kill() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly();
  }

  @Override
  public void close() {
    hangUp(line);
    awaitEnd();
  }

  private void awaitEnd() {
    try {
      if (!process.waitFor(5, TimeUnit.SECONDS)) {
        kill();
      }
    } catch (InterruptedException e) {
      kill();
      Thread.currentThread().interrupt();
    }
  }

  private static void hangUp(Closeable socket) {
    try {
      socket.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
