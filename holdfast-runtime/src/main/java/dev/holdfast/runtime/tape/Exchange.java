package dev.holdfast.runtime.tape;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdfast.runtime.tape.Answer.Kind;
import java.io.ByteArrayOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The response to one HTTP request. While it is noted, it grows as the program reads it. */
public final class Exchange {
  /** The status of a request that got no response. */
  public static final int UNREACHABLE = 0;

  private static final int LARGEST_BODY = 1 << 20;

  private final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final ByteArrayOutputStream body = new ByteArrayOutputStream();
  private int status = UNREACHABLE;

  /** The parts are the status, the body, and then each header's name and value. */
  public static Exchange of(List<? extends @Nullable Object> parts) {
    Exchange exchange = new Exchange();
    exchange.status = (Integer) Objects.requireNonNull(parts.get(0));
    byte[] bytes = Content.bytes(parts.get(1));
    exchange.body.write(bytes, 0, bytes.length);
    for (int i = 2; i < parts.size(); i += 2) {
      exchange.setHeader(String.valueOf(parts.get(i)), (String) parts.get(i + 1));
    }
    return exchange;
  }

  /** What the source holds for a request, which is reported as sent unless it only reads. */
  static Exchange played(String request, byte[] sent) throws IOException {
    Source source = Hub.source();
    Object answer = source == null ? null : source.answer(Kind.HTTP, request, null);
    if (source == null || answer == null) {
      throw new Unanswered("The tape has no response to " + request);
    }
    if (!request.startsWith("GET ") && !request.startsWith("HEAD ")) {
      source.sent(sent.length == 0 ? request : request + ' ' + new String(sent, UTF_8));
    }
    if (((Exchange) answer).status() == UNREACHABLE) {
      throw new ConnectException("Connection refused");
    }
    return (Exchange) answer;
  }

  public synchronized List<@Nullable Object> parts() {
    List<@Nullable Object> parts = new ArrayList<>(Arrays.asList(status, Content.of(body())));
    for (Map.Entry<String, String> header : headers.entrySet()) {
      parts.add(header.getKey());
      parts.add(header.getValue());
    }
    return parts;
  }

  synchronized int status() {
    return status;
  }

  synchronized void setStatus(int status) {
    this.status = status;
  }

  synchronized Map<String, List<String>> headers() {
    Map<String, List<String>> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    headers.forEach((name, value) -> all.put(name, Collections.singletonList(value)));
    return all;
  }

  synchronized void setHeader(String name, @Nullable String value) {
    if (value != null) {
      headers.put(name, value);
    }
  }

  byte[] body() {
    return body.toByteArray();
  }

  void append(byte[] bytes, int offset, int length) {
    if (length > 0 && body.size() < LARGEST_BODY) {
      body.write(bytes, offset, length);
    }
  }

  /** Adds to the body whatever is read from the stream. */
  InputStream noting(InputStream live) {
    return new FilterInputStream(live) {
      @Override
      public int read() throws IOException {
        int next = in.read();
        append(new byte[] {(byte) next}, 0, next < 0 ? 0 : 1);
        return next;
      }

      @Override
      public int read(byte[] buffer, int offset, int length) throws IOException {
        int count = in.read(buffer, offset, length);
        append(buffer, offset, count);
        return count;
      }
    };
  }
}
