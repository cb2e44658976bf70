package dev.holdfast.core.record;

import dev.holdfast.agent.AgentOptions;
import dev.holdfast.agent.recording.Launch;
import dev.holdfast.agent.recording.Recording;
import dev.holdfast.agent.rules.Rules;
import dev.holdfast.core.BadInput;
import dev.holdfast.core.WorkFolder;
import dev.holdfast.core.program.ClassPathBuilder;
import dev.holdfast.core.workers.Jvm;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Recordings taken together, newest first. Where they differ, the newest decides. */
public final class Recordings {
  /** Others, such as a JMX port or a log file, would act before a worker's guards could. */
  private static final Pattern WORKER_OPTION =
      Pattern.compile(
          "--add-(opens|exports)=.*=ALL-UNNAMED|--enable-preview"
              + "|-D(user\\.(language|country|timezone)|file\\.encoding)=.*");

  private final Map<Path, Recording> byFile = new LinkedHashMap<>();

  private Recordings() {}

  public static Path folderIn(WorkFolder work) {
    return work.root().resolve(AgentOptions.RECORDINGS_FOLDER);
  }

  public static List<Path> filesIn(WorkFolder work) throws IOException {
    return Recording.filesIn(folderIn(work));
  }

  /** Reads files that are given oldest first. */
  public static Recordings read(List<Path> files) {
    List<Path> newestFirst = new ArrayList<>(files);
    Collections.reverse(newestFirst);
    Recordings recordings = new Recordings();
    for (Path file : newestFirst) {
      try {
        recordings.byFile.put(file, Recording.readChecked(file));
      } catch (Recording.Unreadable e) {
        throw new BadInput(
            e.getMessage() + ".",
            "Move that file away, or use the Holdfast that wrote it; then run `holdfast generate`.",
            e);
      }
    }
    return recordings;
  }

  /** Without the runs that loaded no included class, such as a build tool's or a mistyped one. */
  public Recordings relevant() {
    Recordings relevant = new Recordings();
    relevant.byFile.putAll(byFile);
    relevant.byFile.values().removeIf(recording -> recording.includedClasses().isEmpty());
    return relevant;
  }

  public boolean isEmpty() {
    return byFile.isEmpty();
  }

  public Collection<Recording> all() {
    return byFile.values();
  }

  /** The included classes that the runs loaded. */
  public List<String> includedClasses() {
    return all().stream().flatMap(recording -> recording.includedClasses().stream()).toList();
  }

  public List<String> files() {
    return byFile.keySet().stream().map(Path::toString).toList();
  }

  /** What any of the runs included, pinned as the newest says, or the current rules. */
  public Rules rulesWith(Rules current) {
    Rules.Builder rules = Rules.builder();
    all().forEach(recording -> recording.rules().includes().forEach(rules::include));
    all().stream().limit(1).forEach(newest -> rules.addAll(newest.rules()));
    // Only the present settings can relax the sandbox.
    return rules.denyNativeCode().addAll(current).build();
  }

  public ClassPathBuilder addClassesTo(ClassPathBuilder builder) throws IOException {
    for (Recording recording : all()) {
      for (String entry : recording.launch().modulePath) {
        builder.addModules(Path.of(entry));
      }
      for (String entry : recording.launch().classPath) {
        builder.add(Path.of(entry));
      }
      for (String url : recording.codeSources()) {
        builder.addCodeSource(url);
      }
    }
    return builder;
  }

  public Jvm jvm() {
    return Jvm.of(Path.of(newestLaunch().javaHome));
  }

  /** Those of the program's options that a worker on this JVM should have too. */
  public List<String> workerOptions(Jvm jvm) {
    Predicate<String> understood = option -> jvm.feature() > 8 || !option.startsWith("--");
    return newestLaunch().options.stream()
        .filter(WORKER_OPTION.asMatchPredicate().and(understood))
        .toList();
  }

  private Launch newestLaunch() {
    return all().iterator().next().launch();
  }
}
