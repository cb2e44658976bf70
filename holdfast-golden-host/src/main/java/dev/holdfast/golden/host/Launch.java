package dev.holdfast.golden.host;

import dev.holdfast.worker.guard.Guards;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** One run of a main method, ended as the java launcher would end it. */
final class Launch {
  /** The JDK's own buffer: what a program never flushes is lost in a real process too. */
  private static final int STREAM_BUFFER = 128;

  private static final long DENIAL_POLL_NANOS = 50_000_000;

  private final Program program;
  private final Request request;
  private final Capture out = new Capture();
  private final Capture err = new Capture();
  private final CompletableFuture<Reply> ending = new CompletableFuture<>();
  private final CompletableFuture<Boolean> mainReturned = new CompletableFuture<>();
  private volatile @Nullable Thread exiter;
  private volatile int status;

  Launch(Program program, Request request) {
    this.program = program;
    this.request = request;
  }

  Reply run(JvmState fresh) throws IOException {
    try (CaseLoader loader = new CaseLoader(program);
        InputStream in =
            request.input.isEmpty()
                ? new ByteArrayInputStream(new byte[0])
                : new FileInputStream(request.input)) {
      System.setIn(new BufferedInputStream(in));
      System.setOut(stream(out, "stdout"));
      System.setErr(stream(err, "stderr"));
      System.setProperty("java.class.path", String.join(File.pathSeparator, request.classPath));
      Hooks.current = this;
      Thread main = new Thread(() -> callMain(loader), "main");
      main.setContextClassLoader(loader);
      main.start();
      Reply reply = awaitEnd(fresh);
      String obstacle = reply.obstacle.isEmpty() ? fresh.restore(exiter) : reply.obstacle;
      // Checked last: the program may have caught the denial, on any thread.
      if (Guards.denials() > 0) {
        return Reply.unfit("it tries to " + Guards.lastDenial());
      }
      return obstacle.isEmpty() ? reply : Reply.unfit(obstacle);
    }
  }

  void exit(int status) {
    exiter = Thread.currentThread();
    ending.complete(reply(status));
  }

  void giveUp(String obstacle) {
    ending.complete(Reply.unfit(obstacle));
  }

  private Reply reply(int status) {
    return new Reply("", status & 0xff, out.bytes.toByteArray(), err.bytes.toByteArray());
  }

  /** A JVM ends at the first exit, or when its last thread that is no daemon does. */
  private Reply awaitEnd(JvmState fresh) {
    Thread hostThread = Thread.currentThread();
    CompletableFuture<?> mainEnded =
        CompletableFuture.anyOf(ending, mainReturned).thenRun(() -> LockSupport.unpark(hostThread));
    while (!ending.isDone()) {
      if (Guards.denials() > 0) {
        // A program that retries the denied operation would otherwise run until its timeout.
        giveUp(Guards.lastDenial());
      } else if (!mainReturned.isDone()) {
        LockSupport.parkNanos(mainEnded, DENIAL_POLL_NANOS);
      } else {
        Thread running = fresh.anyNewUserThread();
        if (running == null) {
          ending.complete(reply(status));
        } else {
          JvmState.awaitBriefly(running);
        }
      }
    }
    return ending.join();
  }

  private void callMain(ClassLoader loader) {
    try {
      String name = request.mainClass.isEmpty() ? program.mainClassOfJar() : request.mainClass;
      Method main = Class.forName(name, false, loader).getMethod("main", String[].class);
      if (!Modifier.isStatic(main.getModifiers()) || main.getReturnType() != void.class) {
        throw new NoSuchMethodException("static void main");
      }
      main.setAccessible(true);
      Class.forName(name, true, loader);
      main.invoke(null, (Object) request.arguments.toArray(new String[0]));
    } catch (InvocationTargetException e) {
      reportUncaught(e.getTargetException());
    } catch (Throwable e) {
      giveUp("its main method cannot be started plainly (" + e.getClass().getSimpleName() + ")");
    } finally {
      mainReturned.complete(true);
    }
  }

  private void reportUncaught(Throwable thrown) {
    if (thrown instanceof VirtualMachineError || thrown instanceof LinkageError) {
      giveUp("it ended with " + thrown.getClass().getName());
      return;
    }
    status = 1;
    hideHostFrames(thrown, Collections.newSetFromMap(new IdentityHashMap<>()));
    Thread thread = Thread.currentThread();
    thread.getUncaughtExceptionHandler().uncaughtException(thread, thrown);
  }

  private static void hideHostFrames(@Nullable Throwable thrown, Set<Throwable> seen) {
    if (thrown == null || !seen.add(thrown)) {
      return;
    }
    StackTraceElement[] frames = thrown.getStackTrace();
    for (int end = 0; end < frames.length; end++) {
      if (frames[end].getClassName().equals(Launch.class.getName())) {
        int kept = end;
        while (kept > 0 && frames[kept - 1].getClassName().contains(".reflect.")) {
          kept--;
        }
        thrown.setStackTrace(Arrays.copyOf(frames, kept));
        break;
      }
    }
    hideHostFrames(thrown.getCause(), seen);
    for (Throwable suppressed : thrown.getSuppressed()) {
      hideHostFrames(suppressed, seen);
    }
  }

  /** The host's own streams are pipes like a forked program's, so they have the same encoding. */
  private static PrintStream stream(OutputStream sink, String name) throws IOException {
    String encoding =
        System.getProperty(
            name + ".encoding",
            System.getProperty("native.encoding", Charset.defaultCharset().name()));
    return new PrintStream(new BufferedOutputStream(sink, STREAM_BUFFER), true, encoding);
  }

  private final class Capture extends OutputStream {
    final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

    @Override
    public void write(int b) {
      write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] chunk, int offset, int length) {
      if (length > request.outputLimit - bytes.size()) {
        giveUp("it printed more than the limit");
      } else {
        bytes.write(chunk, offset, length);
      }
    }
  }
}
