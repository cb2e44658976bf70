package dev.holdfast.check.compile;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.holdfast.core.AtomicFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** What a unit's class folder was made from. Without it, the unit is compiled from nothing. */
final class UnitState {
  private static final int FORMAT = 1;
  private static final ObjectMapper JSON = new ObjectMapper();

  public int format = FORMAT;

  /** A fingerprint of the JDK, the options, the libraries and the processors. */
  public long setup;

  /** Whether some of the output came from inputs that are not known, as a processor's does. */
  public boolean hasUnknownInputs;

  /** The fingerprint of each source that is compiled. */
  public Map<String, Long> sources = new HashMap<>();

  public Map<String, CompiledClass> classes = new TreeMap<>();

  /** The API of every project class in sight, when the unit last compiled with no errors. */
  public Map<String, Long> apiSeen = new HashMap<>();

  public Set<String> resources = new HashSet<>();

  static UnitState read(Path file) throws IOException {
    try {
      UnitState state = Files.exists(file) ? JSON.readValue(file.toFile(), UnitState.class) : null;
      return state != null && state.format == FORMAT ? state : new UnitState();
    } catch (JacksonException ofAnotherVersion) {
      return new UnitState();
    }
  }

  void write(Path file) throws IOException {
    AtomicFiles.write(file, JSON.writeValueAsBytes(this));
  }
}
