package dev.holdfast.core.verify;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;

import dev.holdfast.worker.verify.Session;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;

/** Plans the runs that tests must pass: in which JVM, in what order, and after which others. */
final class Trials {
  /** One JVM's share. */
  record Trial(List<String> jvmOptions, List<Session> sessions) {}

  private static final List<String> ELSEWHERE =
      List.of(
          "-ea",
          "-Duser.language=tr",
          "-Duser.country=TR",
          "-Duser.timezone=Pacific/Kiritimati",
          "-Dfile.encoding=ISO-8859-1",
          "-Dline.separator=" + (System.lineSeparator().equals("\n") ? "\r\n" : "\n"),
          // Identity hashes that count up, and so are also shorter than the usual ones.
          "-XX:+UnlockExperimentalVMOptions",
          "-XX:hashCode=3");

  private static final int SESSIONS_WORTH_A_JVM = 50;
  private static final int MOST_WITNESSES = 12;
  private static final long NO_LIMIT = Long.MAX_VALUE;

  private Trials() {}

  /**
   * @param unproven the tests on trial, most valuable first
   * @param company they and the tests that could disturb them, or be disturbed
   * @param changers those of the company that may leave static state changed
   * @param deadline after which no more tests get a class loader of their own
   */
  static List<Trial> plan(
      List<String> unproven,
      List<String> company,
      Set<String> changers,
      int jobs,
      Random random,
      long deadline) {
    List<String> shuffled = shuffle(company, random);
    // Each pair runs in both orders, and each test runs once after all the others.
    List<String> backAndForth = new ArrayList<>(shuffled);
    Collections.reverse(backAndForth);
    backAndForth.addAll(shuffled);
    List<Trial> trials = new ArrayList<>();
    trials.add(new Trial(List.of(), new ArrayList<>(List.of(new Session(shuffled, NO_LIMIT)))));
    trials.add(new Trial(ELSEWHERE, new ArrayList<>(List.of(new Session(backAndForth, NO_LIMIT)))));

    // Tests that change no static state are alone even when they share a class loader.
    List<String> harmless = unproven.stream().filter(test -> !changers.contains(test)).toList();
    Session alone = new Session(shuffle(harmless, random), NO_LIMIT);
    alone.renewsLoaderAfterDenial = true;
    trials.get(0).sessions.add(alone);
    List<String> solitary = unproven.stream().filter(changers::contains).toList();
    while (trials.size() < Math.min(jobs, solitary.size() / SESSIONS_WORTH_A_JVM)) {
      trials.add(new Trial(List.of(), new ArrayList<>()));
    }
    for (int i = 0; i < solitary.size(); i++) {
      long latestStart = i < SESSIONS_WORTH_A_JVM ? NO_LIMIT : deadline;
      Session session = new Session(List.of(solitary.get(i)), latestStart);
      session.witnesses.addAll(witnessesOf(solitary.get(i), shuffled));
      trials.get(i % trials.size()).sessions.add(session);
    }
    return trials;
  }

  /** A test may spoil what is made on first use, and so do harm only when it runs first. */
  private static List<String> witnessesOf(String test, List<String> all) {
    return all.stream()
        .filter(other -> !other.equals(test) && classOf(other).equals(classOf(test)))
        .limit(MOST_WITNESSES)
        .toList();
  }

  private static String classOf(String test) {
    return test.substring(0, test.indexOf('#'));
  }

  /** Shuffles as JUnit would: the classes, and the methods within each. */
  private static List<String> shuffle(List<String> tests, Random random) {
    List<List<String>> classes =
        new ArrayList<>(
            tests.stream()
                .collect(groupingBy(Trials::classOf, TreeMap::new, toCollection(ArrayList::new)))
                .values());
    Collections.shuffle(classes, random);
    classes.forEach(methods -> Collections.shuffle(methods, random));
    return classes.stream().flatMap(List::stream).toList();
  }
}
