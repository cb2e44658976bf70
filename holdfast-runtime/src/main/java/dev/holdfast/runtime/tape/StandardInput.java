package dev.holdfast.runtime.tape;

import dev.holdfast.runtime.tape.Answer.Kind;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** {@code System.in} as rewritten code sees it: each read asks the source of that moment. */
final class StandardInput extends FilterInputStream {
  private static @Nullable StandardInput latest;

  private StandardInput(InputStream live) {
    super(live);
  }

  static synchronized @Nullable InputStream around(@Nullable InputStream live) {
    if (live == null || live instanceof StandardInput) {
      return live;
    }
    if (latest == null || latest.in != live) {
      latest = new StandardInput(live);
    }
    return latest;
  }

  @Override
  public int read() throws IOException {
    Source source = Hub.source();
    if (source == null) {
      return in.read();
    }
    byte[] one = new byte[1];
    return source.read(in, one, 0, 1) < 1 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    Source source = Hub.source();
    return (source == null ? Source.LIVE : source).read(in, buffer, offset, length);
  }

  @Override
  public int available() throws IOException {
    return isPlayed() ? 0 : in.available();
  }

  @Override
  public void close() throws IOException {
    if (!isPlayed()) {
      in.close();
    }
  }

  private static boolean isPlayed() {
    Source source = Hub.source();
    return source != null && source.plays(Kind.INPUT);
  }
}
