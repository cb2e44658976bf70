package dev.holdfast.golden.host;

import dev.holdfast.worker.guard.Guards;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The warm JVM: answers {@link Request}s on standard input until it closes. */
public final class Host {
  private static final long MAX_HELD_BYTES = 512L << 20;

  private Host() {}

  public static void main(String[] args) throws IOException {
    DataInputStream requests = new DataInputStream(System.in);
    DataOutputStream replies =
        new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));
    JvmState fresh = new JvmState();
    Map<List<String>, Program> programs = new HashMap<>();
    try {
      Reply reply;
      do {
        Request request = Request.readFrom(requests);
        Program program = programs.get(request.classPath);
        if (program == null) {
          program = new Program(request.classPath);
          programs.put(request.classPath, program);
          Guards.addClassPath(request.classPath);
        }
        reply =
            holdsTooMuch()
                ? Reply.unfit("earlier cases still hold much memory")
                : new Launch(program, request).run(fresh);
        reply.writeTo(replies);
      } while (reply.obstacle.isEmpty());
    } finally {
      // Threads that wait in System.exit would keep the JVM alive.
      Guards.halt(0);
    }
  }

  /** A thread that waits in System.exit keeps all that its case had built. */
  private static boolean holdsTooMuch() {
    Runtime runtime = Runtime.getRuntime();
    if (runtime.totalMemory() - runtime.freeMemory() < 2 * MAX_HELD_BYTES) {
      return false;
    }
    runtime.gc();
    return runtime.totalMemory() - runtime.freeMemory() > MAX_HELD_BYTES;
  }
}
