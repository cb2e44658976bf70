package dev.holdfast.agent.recording;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.holdfast.agent.rules.Rules;
import dev.holdfast.runtime.state.Call;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What the agent wrote down in one JVM. */
public final class Recording {
  public static final String EXTENSION = ".hfr";

  private Launch launch = new Launch();
  private Rules rules = Rules.builder().build();
  private Counts counts = new Counts();
  private final List<String> codeSources = new ArrayList<>();
  private final SortedSet<String> classes = new TreeSet<>();
  private final List<String> failures = new ArrayList<>();
  private final List<byte[]> captures = new ArrayList<>();
  private final Map<String, MethodCoverage> coverage = new TreeMap<>();
  private byte @Nullable [] mainAnswers;
  private boolean mainEnded;
  private long millis;
  private long workMillis;
  private int version = Format.VERSION;
  private boolean finished;

  private Recording() {}

  /** The recordings in a folder, oldest first; none if the folder is missing. */
  public static List<Path> filesIn(Path folder) throws IOException {
    List<Path> files = new ArrayList<>();
    if (Files.isDirectory(folder)) {
      try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, "*" + EXTENSION)) {
        entries.forEach(files::add);
      }
    }
    Collections.sort(files);
    return files;
  }

  /** Reads every whole record. A file that ends in the middle of one was killed, not damaged. */
  public static Recording read(Path file) throws Unreadable {
    Recording recording = new Recording();
    try (DataInputStream in =
        new DataInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
      if (Files.size(file) > 2L * Format.MAX_FILE_BYTES) {
        throw new Unreadable(file, "is larger than any recording can be");
      }
      // A JVM that was killed, or met a full disk, may have left only the file's name.
      if (Files.size(file) > 0) {
        recording.version = readVersion(file, in);
        recording.readRecords(file, in);
      }
    } catch (Unreadable e) {
      throw e;
    } catch (IOException e) {
      throw new Unreadable(file, "cannot be read: " + e);
    } catch (BufferUnderflowException | IllegalArgumentException e) {
      throw new Unreadable(file, "is damaged: a record is malformed");
    }
    recording.launch.mainEnded = recording.mainEnded;
    recording.launch.millis = recording.millis;
    recording.launch.workMillis = recording.workMillis;
    recording.counts.captures = recording.captures.size();
    return recording;
  }

  /** Reads as {@link #read} does, and decodes every capture, so that no later use can fail. */
  public static Recording readChecked(Path file) throws Unreadable {
    Recording recording = read(file);
    try {
      recording.mainAnswers();
      recording.captures().forEach(Objects::requireNonNull);
    } catch (BufferUnderflowException
        | ClassCastException
        | IllegalArgumentException
        | NoSuchElementException e) {
      throw new Unreadable(file, "is damaged: a capture is malformed");
    }
    return recording;
  }

  public Launch launch() {
    return launch;
  }

  /** URLs of the jars and folders that classes were loaded from, in order of first use. */
  public List<String> codeSources() {
    return Collections.unmodifiableList(codeSources);
  }

  /** The rules that the agent followed, with those that it found in {@code @Recorded}. */
  public Rules rules() {
    return rules;
  }

  /** In the order that the calls ended. Each {@code get} decodes afresh; the size costs nothing. */
  public List<Capture> captures() {
    return new AbstractList<Capture>() {
      @Override
      public Capture get(int index) {
        return CaptureCodec.read(new Payload.Reader(captures.get(index)));
      }

      @Override
      public int size() {
        return captures.size();
      }
    };
  }

  /**
   * What the outside world told main's thread, as {@link Capture#answers} has it. Empty if main was
   * not seen to end, or if it was too much to keep.
   */
  public List<Call> mainAnswers() {
    return mainAnswers == null
        ? Collections.<Call>emptyList()
        : CaptureCodec.read(new Payload.Reader(mainAnswers)).answers;
  }

  /** False for format 1, which does not store the branches and methods that ran. */
  public boolean hasCoverage() {
    return version >= Format.COVERAGE_VERSION;
  }

  /** The included methods that ran, sorted by name. */
  public Collection<MethodCoverage> getCoverage() {
    return Collections.unmodifiableCollection(coverage.values());
  }

  public Counts counts() {
    return counts;
  }

  /** The binary names of the included classes that the program loaded. */
  public SortedSet<String> includedClasses() {
    return Collections.unmodifiableSortedSet(classes);
  }

  /** One line for each class or method that was left without probes, and for each fault. */
  public List<String> failures() {
    return Collections.unmodifiableList(failures);
  }

  /** False while the JVM still runs, and if it was killed. */
  public boolean isFinished() {
    return finished;
  }

  private static int readVersion(Path file, DataInputStream in) throws IOException {
    byte[] magic = new byte[Format.MAGIC.length()];
    int version;
    try {
      in.readFully(magic);
      version = in.readInt();
    } catch (EOFException e) {
      throw new Unreadable(file, "is too short to be a recording");
    }
    if (!Format.MAGIC.equals(new String(magic, US_ASCII)) || version < 1) {
      throw new Unreadable(file, "is not a recording");
    }
    if (version > Format.VERSION) {
      throw new Unreadable(file, "was written by a newer Holdfast (format " + version + ")");
    }
    return version;
  }

  private void readRecords(Path file, DataInputStream in) throws IOException {
    byte[] head = new byte[Format.RECORD_HEAD];
    for (int number = 1; readWhole(in, head); number++) {
      ByteBuffer fields = ByteBuffer.wrap(head);
      int kind = fields.get();
      int length = fields.getInt();
      int checksum = fields.getInt();
      if (fields.getInt() != Format.checksum(head, Format.RECORD_HEAD - 4)
          || length < 0
          || length > Format.MAX_RECORD_BYTES) {
        throw new Unreadable(file, "is damaged: record " + number + " has a broken head");
      }
      byte[] payload = new byte[length];
      if (!readWhole(in, payload)) {
        return;
      }
      if (checksum != Format.checksum(payload, length)) {
        throw new Unreadable(file, "is damaged: record " + number + " fails its checksum");
      }
      take(kind, payload);
    }
  }

  private static boolean readWhole(DataInputStream in, byte[] bytes) throws IOException {
    try {
      in.readFully(bytes);
      return true;
    } catch (EOFException e) {
      return false;
    }
  }

  private void addCoverage(MethodCoverage method) {
    // Two class loaders may define different versions of a class.
    String key = method.getLabel() + method.descriptor + ' ' + method.layout;
    MethodCoverage earlier = coverage.putIfAbsent(key, method);
    if (earlier != null) {
      earlier.merge(method);
    }
  }

  private void take(int kind, byte[] payload) {
    Payload.Reader in = new Payload.Reader(payload);
    switch (kind) {
      case Format.LAUNCH:
        launch = Launch.readFrom(in);
        break;
      case Format.RULES:
        rules = Rules.parse(in.text());
        break;
      case Format.CODE_SOURCES:
        codeSources.addAll(in.texts());
        break;
      case Format.CLASSES:
        classes.addAll(in.texts());
        break;
      case Format.FAILURES:
        failures.addAll(in.texts());
        break;
      case Format.PROGRESS:
        counts = Counts.readFrom(in);
        millis = in.number();
        mainEnded = in.flag();
        finished = in.flag();
        workMillis = hasCoverage() ? in.number() : millis;
        break;
      case Format.COVERAGE:
        addCoverage(MethodCoverage.readFrom(in));
        break;
      case Format.MAIN_ANSWERS:
        mainAnswers = payload;
        break;
      case Format.CAPTURE:
        captures.add(payload);
        break;
      default:
        throw new IllegalArgumentException("unknown kind of record");
    }
  }

  /** A file is damaged, newer, or no recording. The message names the file and the cause. */
  public static final class Unreadable extends IOException {
    private static final long serialVersionUID = 1L;

    Unreadable(Path file, String cause) {
      super(file + " " + cause);
    }
  }
}
