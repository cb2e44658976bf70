package dev.holdfast.agent.recording;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.holdfast.agent.rules.Rules;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.Collection;

/** Appends records to a recording. They reach the file on {@link #flush()}. Not thread-safe. */
public final class RecordingWriter implements Closeable {
  // Not a channel: an interrupt of the program's thread would close one.
  private FileOutputStream file;
  private final File target;
  private final ByteArrayOutputStream pending = new ByteArrayOutputStream(8192);
  private long written;
  private boolean failed;

  public RecordingWriter(File target) throws IOException {
    this.target = target;
    file = new FileOutputStream(target);
    byte[] version = new byte[4];
    putInt(version, 0, Format.VERSION);
    pending.write(Format.MAGIC.getBytes(US_ASCII));
    pending.write(version);
    flush();
  }

  /** Replaces any earlier launch. */
  public void launch(Launch launch) {
    Payload.Writer out = new Payload.Writer();
    launch.writeTo(out);
    add(Format.LAUNCH, out);
  }

  /** Replaces any earlier rules. */
  public void rules(Rules rules) {
    add(Format.RULES, new Payload.Writer().text(rules.toText()));
  }

  public void codeSources(Collection<String> urls) {
    addTexts(Format.CODE_SOURCES, urls);
  }

  public void classes(Collection<String> binaryNames) {
    addTexts(Format.CLASSES, binaryNames);
  }

  public void failures(Collection<String> lines) {
    addTexts(Format.FAILURES, lines);
  }

  /** Replaces any earlier progress. */
  public void progress(
      Counts counts, long millis, long workMillis, boolean mainEnded, boolean finished) {
    Payload.Writer out = new Payload.Writer();
    counts.writeTo(out);
    add(Format.PROGRESS, out.number(millis).flag(mainEnded).flag(finished).number(workMillis));
  }

  /** Adds to any earlier coverage of the method. */
  public void addCoverage(MethodCoverage method) {
    Payload.Writer out = new Payload.Writer();
    method.writeTo(out);
    add(Format.COVERAGE, out);
  }

  /** Returns false if the capture is too large for a record, or the file is full. */
  public boolean capture(Capture capture) {
    if (isFull()) {
      return false;
    }
    Payload.Writer out = new Payload.Writer();
    CaptureCodec.write(capture, out);
    return add(Format.CAPTURE, out);
  }

  /** Only the capture's answers are read back. */
  public void mainAnswers(Capture main) {
    Payload.Writer out = new Payload.Writer();
    CaptureCodec.write(main, out);
    add(Format.MAIN_ANSWERS, out);
  }

  /** Edits the records that were written, and replaces the file atomically if any changed. */
  public void rewrite(RecordingRewriter.Editor editor) throws IOException {
    flush();
    RecordingRewriter rewriter = new RecordingRewriter(target);
    if (failed || !rewriter.applyEditor(editor)) {
      return;
    }
    File copy = new File(target.getPath().concat(".tmp"));
    try {
      rewriter.writeCopy(copy);
      // Windows replaces no open file.
      file.close();
      Files.move(copy.toPath(), target.toPath(), StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(copy.toPath());
      file.close();
      file = new FileOutputStream(target, true);
      written = target.length();
    }
  }

  public long size() {
    return written + pending.size();
  }

  public boolean isFull() {
    return size() >= Format.MAX_FILE_BYTES;
  }

  /** After one failure nothing more is written, so that the file ends as a killed run's does. */
  public void flush() throws IOException {
    written += pending.size();
    try {
      if (!failed) {
        failed = true;
        pending.writeTo(file);
        failed = false;
      }
    } finally {
      pending.reset();
    }
  }

  @Override
  public void close() throws IOException {
    try {
      flush();
    } finally {
      file.close();
    }
  }

  private void addTexts(int kind, Collection<String> texts) {
    if (!texts.isEmpty()) {
      add(kind, new Payload.Writer().texts(texts));
    }
  }

  private boolean add(int kind, Payload.Writer content) {
    return add(kind, content.toBytes());
  }

  boolean add(int kind, byte[] payload) {
    if (payload.length > Format.MAX_RECORD_BYTES) {
      return false;
    }
    byte[] head = new byte[Format.RECORD_HEAD];
    head[0] = (byte) kind;
    putInt(head, 1, payload.length);
    putInt(head, 5, Format.checksum(payload, payload.length));
    putInt(head, 9, Format.checksum(head, 9));
    // In one piece, in case the program's thread runs out of stack or memory in between.
    byte[] whole = Arrays.copyOf(head, head.length + payload.length);
    System.arraycopy(payload, 0, whole, head.length, payload.length);
    pending.write(whole, 0, whole.length);
    return true;
  }

  private static void putInt(byte[] bytes, int offset, int value) {
    for (int i = 0; i < 4; i++) {
      bytes[offset + i] = (byte) (value >>> (24 - 8 * i));
    }
  }
}
