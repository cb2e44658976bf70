package dev.holdfast.runtime.tape;

import dev.holdfast.runtime.tape.Answer.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where a thread's answers come from. This one is the real world; subclasses change that. */
public class Source {
  public static final Source LIVE = new Source();

  private @Nullable Map<Object, Object> connections;
  private volatile @Nullable TestScope scope;

  public final void limitTo(TestScope threads) {
    scope = threads;
  }

  final boolean servesCurrentThread() {
    TestScope threads = scope;
    return threads == null || threads.includesCurrentThread();
  }

  /**
   * Gives what the program is told.
   *
   * @param live the real world's answer, or null for a kind that this source {@link #plays}
   */
  public @Nullable Object answer(Kind kind, String key, @Nullable Object live) {
    return live;
  }

  /** Whether the real world is not even asked, for SLEEP, HTTP or DATABASE. */
  public boolean plays(Kind kind) {
    return false;
  }

  /** Reads standard input. */
  public int read(InputStream live, byte[] buffer, int offset, int length) throws IOException {
    return live.read(buffer, offset, length);
  }

  /** Hears that the program takes hold of {@code System.in}. */
  public void takingInput() {}

  /** Hears of a request or an SQL command that went to a played connection. */
  public void sent(String command) {}

  /** Hears of a file that the program is about to use, and where it really is. */
  void touching(Path named, Path real, FileUse use) {}

  /** When false, the source is passed over. */
  boolean isListening() {
    return true;
  }

  /** What is being noted about each real connection, statement and result set. */
  final synchronized Map<Object, Object> connections() {
    if (connections == null) {
      connections = Collections.synchronizedMap(new IdentityHashMap<>());
    }
    return connections;
  }

  /** An initializer runs once, in whichever test comes first, so it takes no turn in a sequence. */
  protected boolean inStaticInitializer() {
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      if (frame.getMethodName().equals("<clinit>")) {
        return true;
      }
    }
    return false;
  }
}
