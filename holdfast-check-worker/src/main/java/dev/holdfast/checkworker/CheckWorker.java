package dev.holdfast.checkworker;

import dev.holdfast.checkworker.protocol.Compile;
import dev.holdfast.checkworker.protocol.Line;
import dev.holdfast.checkworker.protocol.RunClass;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** The worker's entry point. It answers one request at a time, and ends when the line closes. */
public final class CheckWorker {
  private static final long SHUTDOWN_HOOK_MILLIS = 2000;
  private static final long BYTES_PER_THREAD = 1 << 20;

  private CheckWorker() {}

  /** Standard input holds the controller's address, its port, and a password to greet it with. */
  public static void main(String[] args) throws IOException, InterruptedException {
    DataInputStream invitation = new DataInputStream(System.in);
    Socket socket = new Socket(Proxy.NO_PROXY);
    socket.connect(
        new InetSocketAddress(InetAddress.getByName(invitation.readUTF()), invitation.readInt()));
    new DataOutputStream(socket.getOutputStream()).writeUTF(invitation.readUTF());
    Line line = new Line(socket);
    BlockingQueue<Object> requests = new LinkedBlockingQueue<>();
    daemon("holdfast line", () -> listen(line, requests));
    Compiling compiling = null;
    Testing testing = null;
    while (true) {
      Object request = requests.take();
      if (request instanceof Compile) {
        compiling = compiling == null ? new Compiling() : compiling;
        line.send(compiling.compile((Compile) request));
      } else if (request instanceof RunClass) {
        testing = testing == null ? new Testing(line) : testing;
        testing.run((RunClass) request);
      } else {
        line.send(weigh());
      }
    }
  }

  private static void listen(Line line, BlockingQueue<Object> requests) {
    try {
      while (true) {
        requests.add(line.receive());
      }
    } catch (IOException controllerIsDone) {
      daemon("holdfast exit", () -> System.exit(0));
      pause(SHUTDOWN_HOOK_MILLIS);
      Runtime.getRuntime().halt(0);
    }
  }

  private static long weigh() {
    System.gc();
    long bytes = Thread.activeCount() * BYTES_PER_THREAD;
    for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
      bytes += pool.getUsage().getUsed();
    }
    return Testing.leftAThreadRunning() ? Long.MAX_VALUE : bytes;
  }

  static void daemon(String name, Runnable work) {
    Thread thread = new Thread(work, name);
    thread.setDaemon(true);
    thread.start();
  }

  static void pause(long millis) {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException aTestInterruptedEveryThread) {
      // The callers loop or are about to halt.
    }
  }
}
