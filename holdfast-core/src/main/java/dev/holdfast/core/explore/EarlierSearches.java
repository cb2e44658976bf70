package dev.holdfast.core.explore;

import static java.util.Objects.requireNonNull;

import dev.holdfast.core.WorkFolder;
import dev.holdfast.core.pipeline.Memory;
import dev.holdfast.core.project.Fingerprint;
import dev.holdfast.core.workers.Assignment;
import dev.holdfast.core.workers.StoredMessages;
import dev.holdfast.core.workers.UnitFailed;
import dev.holdfast.explore.search.Lookup;
import dev.holdfast.explore.search.Settled;
import dev.holdfast.explore.search.Standing;
import dev.holdfast.worker.protocol.Message;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * The folder .holdfast/searches: for each class, the messages of its last search. They stand in for
 * a new search, and their drafts are verified like any others.
 */
final class EarlierSearches implements Memory {
  /** Stands for the replay of the recordings, which belongs to no one class. */
  private static final String REPLAY = "";

  private final Path folder;
  private final long budgetMillis;
  private final Map<String, Long> inputs = new TreeMap<>();
  private final List<Message> recalled = new ArrayList<>();
  private final Map<String, List<Message>> heard = new HashMap<>();
  private final IdentityHashMap<Assignment, String> searching = new IdentityHashMap<>();
  private final Set<String> settled = new HashSet<>();
  private final Set<String> lost = new HashSet<>();
  private final Map<String, CodeFingerprints> codeBySubject = new HashMap<>();

  /** A worker's classes share static state, so each may depend on what any of them looked up. */
  private final IdentityHashMap<Assignment, List<Lookup>> lookupsByWorker = new IdentityHashMap<>();

  /** For each class and worker, how many of those lookups came before its latest message. */
  private final Map<String, IdentityHashMap<Assignment, Integer>> lookupCounts = new HashMap<>();

  private int unchanged;

  /**
   * What a search found. It serves later runs that have no more than this budget, and in which its
   * lookups have the same results.
   */
  private record Stored(
      long budgetMillis, List<Message> messages, List<Lookup> lookups, long lookupFingerprint)
      implements Serializable {}

  EarlierSearches(WorkFolder work, Duration budget) throws IOException {
    folder = work.folder("searches");
    budgetMillis = budget.toMillis();
  }

  /** Notes a fingerprint of all that the search of a class is known to depend on beforehand. */
  void expect(String subject, long fingerprint, CodeFingerprints code) {
    codeBySubject.put(subject, code);
    inputs.put(subject, fingerprint);
  }

  /** Takes up the last search of an expected class. False if it has to be searched. */
  boolean recall(String subject) {
    boolean found = load(subject);
    unchanged += found ? 1 : 0;
    if (unchanged == inputs.size()) {
      load(REPLAY);
    }
    return found;
  }

  int unchanged() {
    return unchanged;
  }

  @Override
  public List<Message> recalled() {
    return recalled;
  }

  @Override
  public void hear(Assignment from, Message message) {
    String subject = searching.get(from);
    if (message instanceof Message.Started unit) {
      if (inputs.containsKey(unit.activity)) {
        searching.put(from, unit.activity);
      }
    } else if (message instanceof Lookup lookup) {
      getLookups(from).add(lookup);
    } else if (message instanceof Message.Reached || message instanceof Message.Masked) {
      messagesOf(REPLAY).add(message);
    } else if (message instanceof Settled done) {
      // At once, so that a run which is killed keeps the classes that it has finished.
      settled.add(done.className);
      save(done.className);
    } else if (subject != null && !(message instanceof Message.Done)) {
      messagesOf(subject).add(message);
      lookupCounts
          .computeIfAbsent(subject, none -> new IdentityHashMap<>())
          .put(from, getLookups(from).size());
      if (message instanceof UnitFailed) {
        lost.add(subject);
      }
    }
  }

  @Override
  public void complete() {
    settled.add(REPLAY);
    heard.forEach(
        (subject, messages) -> {
          boolean hadItsTurn = messages.stream().anyMatch(Standing.class::isInstance);
          if (settled.contains(subject) || (hadItsTurn && !lost.contains(subject))) {
            save(subject);
          }
        });
  }

  private List<Message> messagesOf(String subject) {
    return heard.computeIfAbsent(subject, none -> new ArrayList<>());
  }

  private List<Lookup> getLookups(Assignment worker) {
    return lookupsByWorker.computeIfAbsent(worker, none -> new ArrayList<>());
  }

  private long fingerprintLookups(String subject, List<Lookup> lookups) {
    return lookups.isEmpty() ? 0 : requireNonNull(codeBySubject.get(subject)).ofLookups(lookups);
  }

  private boolean load(String subject) {
    try {
      Optional<Stored> stored =
          StoredMessages.read(fileOf(subject), headerOf(subject), Stored.class)
              .filter(earlier -> earlier.budgetMillis() >= budgetMillis)
              .filter(
                  earlier ->
                      earlier.lookupFingerprint()
                          == fingerprintLookups(subject, earlier.lookups()));
      stored.ifPresent(earlier -> recalled.addAll(earlier.messages()));
      return stored.isPresent();
    } catch (IOException absentOrDamaged) {
      return false;
    }
  }

  private void save(String subject) {
    long serves = settled.contains(subject) ? Long.MAX_VALUE : budgetMillis;
    List<Lookup> lookups =
        lookupCounts.getOrDefault(subject, new IdentityHashMap<>()).entrySet().stream()
            .flatMap(count -> getLookups(count.getKey()).stream().limit(count.getValue()))
            .filter(lookup -> requireNonNull(codeBySubject.get(subject)).isDynamic(lookup))
            .toList();
    StoredMessages.write(
        fileOf(subject),
        headerOf(subject),
        new Stored(serves, messagesOf(subject), lookups, fingerprintLookups(subject, lookups)));
  }

  private String headerOf(String subject) {
    long fingerprint = inputs.getOrDefault(subject, (long) inputs.hashCode());
    return "holdfast search 2, " + subject + ", " + fingerprint;
  }

  /** Not the class's name, which the file system may find too long or the same as another. */
  private Path fileOf(String subject) {
    return folder.resolve(Long.toHexString(new Fingerprint().add(subject).value()));
  }
}
