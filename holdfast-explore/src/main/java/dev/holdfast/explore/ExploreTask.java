package dev.holdfast.explore;

import dev.holdfast.agent.rules.Rules;
import dev.holdfast.explore.search.Brief;
import dev.holdfast.explore.search.Search;
import dev.holdfast.explore.search.Workshop;
import dev.holdfast.worker.carve.HardCodedSecrets;
import dev.holdfast.worker.carve.ResourceSecrets;
import dev.holdfast.worker.generate.GenerateTask;
import dev.holdfast.worker.generate.Seeder;
import dev.holdfast.worker.guard.Guards;
import dev.holdfast.worker.protocol.Job;
import dev.holdfast.worker.protocol.Message;
import dev.holdfast.worker.protocol.Task;
import dev.holdfast.worker.scenario.Scenario;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Searches this worker's share of the included classes, and offers a draft for each gain. */
public final class ExploreTask implements Task {
  private static final long serialVersionUID = 1L;

  /** What verifying takes before its first test: starting the compiler and the JVMs. */
  public static final long VERIFYING_MILLIS = 5_000;

  /** The most of the time that goes to finding Scenarios in recordings. */
  private static final double RECORDINGS_SHARE = 0.4;

  private final Brief brief;

  public ExploreTask(Brief brief) {
    this.brief = brief;
  }

  @Override
  public void run(Job job, Consumer<Message> controller) throws IOException {
    Sentinel sentinel = new Sentinel(job, controller);
    // Before lookups are recorded, or a cached search would depend on every class.
    HardCodedSecrets secrets = HardCodedSecrets.findIn(job.classPath, Rules.parse(job.rules));
    LookupRecorder lookups = new LookupRecorder();
    Guards.onLookup(lookups);
    // The controller may store a search after any message, and needs its lookups by then.
    Consumer<Message> controllerWithLookups =
        message -> {
          lookups.sendLookups(controller);
          controller.accept(message);
        };
    Workshop shop = new Workshop(job, brief, sentinel.banned, controllerWithLookups);
    shop.setHardCodedSecrets(secrets);
    shop.keepOut(ResourceSecrets.createCredentialTest(shop.rules, job.classPath));

    Map<String, List<String>> subjects = brief.subjects(shop.rules);
    subjects.keySet().retainAll(brief.chosen);
    // With more workers than classes, several search one class, each from a seed of its own.
    long seed = job.seed + ((long) (job.shard / subjects.size()) << 32);
    keepShare(subjects, job);
    sentinel.watch(shop);
    Map<String, List<Scenario>> recorded =
        job.skip.isEmpty() ? recorded(subjects, shop, sentinel) : new HashMap<>();
    Guards.confineReads(Collections.emptyList());
    Schedule schedule = new Schedule(shop, sentinel);
    subjects.forEach(
        (name, classNames) -> {
          if (!sentinel.wasFatal(name)) {
            schedule.add(
                name,
                () ->
                    new Search(name, classNames, seed, shop)
                        .seededWith(recorded.getOrDefault(name, Collections.emptyList())));
          }
        });
    if (brief.steps > 0) {
      schedule.runEachFor(brief.steps);
    } else {
      schedule.runUntilDeadline();
    }
  }

  private static void keepShare(Map<String, List<String>> subjects, Job job) {
    List<String> names = new ArrayList<>(subjects.keySet());
    int groups = Math.min(job.shards, names.size());
    for (int i = 0; i < names.size(); i++) {
      if (i % groups != job.shard % groups) {
        subjects.remove(names.get(i));
      }
    }
  }

  /** By subject, the Scenarios that repeat its recorded calls. */
  private Map<String, List<Scenario>> recorded(
      Map<String, List<String>> subjects, Workshop shop, Sentinel sentinel) throws IOException {
    Map<String, List<Scenario>> found = new HashMap<>();
    if (brief.recordingFiles.isEmpty()) {
      return found;
    }
    Map<String, String> subjectOf = new HashMap<>();
    subjects.forEach(
        (name, classNames) -> classNames.forEach(className -> subjectOf.put(className, name)));
    Job part = new Job(this);
    part.classPath.addAll(shop.job.classPath);
    part.closedPackages.addAll(shop.job.closedPackages);
    part.rules = shop.job.rules;
    long now = System.currentTimeMillis();
    part.deadline = now + (long) ((shop.job.deadline - now) * RECORDINGS_SHARE);
    Seeder seeder = new Seeder(new GenerateTask(brief.recordingFiles), part, sentinel::relay);
    shop.keepOut(seeder.holdsSecret());
    seeder.plan(
        shop.lab,
        subjectOf::containsKey,
        (className, scenario) ->
            found
                .computeIfAbsent(subjectOf.get(className), none -> new ArrayList<>())
                .add(scenario));
    return found;
  }
}
