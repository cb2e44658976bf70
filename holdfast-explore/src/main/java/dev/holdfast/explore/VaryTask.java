package dev.holdfast.explore;

import dev.holdfast.explore.search.Brief;
import dev.holdfast.explore.search.Search;
import dev.holdfast.explore.search.Vicinity;
import dev.holdfast.explore.search.Workshop;
import dev.holdfast.worker.carve.HardCodedSecrets;
import dev.holdfast.worker.generate.GenerateTask;
import dev.holdfast.worker.generate.Pinned;
import dev.holdfast.worker.generate.RecordedTests;
import dev.holdfast.worker.guard.Guards;
import dev.holdfast.worker.host.Host;
import dev.holdfast.worker.protocol.Job;
import dev.holdfast.worker.protocol.Message;
import dev.holdfast.worker.protocol.Task;
import java.io.IOException;
import java.util.Collections;
import java.util.function.Consumer;

/**
 * Offers the tests of recorded calls, then of small variations that catch what those would miss.
 */
public final class VaryTask implements Task {
  private static final long serialVersionUID = 1L;

  /**
   * Each new worker must pin the recorded calls again, which variations alone are soon not worth.
   */
  private static final int MOST_LOSSES = 2;

  private final Brief brief;

  public VaryTask(Brief brief) {
    this.brief = brief;
  }

  @Override
  public void run(Job job, Consumer<Message> controller) throws IOException {
    Sentinel sentinel = new Sentinel(job, controller);
    if (job.lost.size() > MOST_LOSSES
        && brief.classNames.stream().anyMatch(sentinel::wasSearched)) {
      return;
    }
    Pinned pinned = new GenerateTask(brief.recordingFiles).pin(job, controller);
    // A fresh copy of the program: the recorded calls' own may hold what it read from real files.

    Workshop shop = new Workshop(job, brief, sentinel.banned, controller);
    shop.setHardCodedSecrets(HardCodedSecrets.findIn(job.classPath, shop.rules));
    shop.keepOut(pinned.holdsSecret);
    sentinel.watch(shop);
    Guards.confineReads(Collections.emptyList());
    brief
        .subjects(shop.rules)
        .forEach(
            (name, classNames) -> {
              RecordedTests tests = pinned.byClass.get(name);
              if (tests != null
                  && !tests.scenarios.isEmpty()
                  && !sentinel.wasSearched(name)
                  && !Host.stopRequested()) {
                sentinel.begin(name);

                try {
                  Search.vary(name, classNames, new Vicinity(tests, pinned.entered), shop);
                } catch (RuntimeException | LinkageError | StackOverflowError e) {
                  controller.accept(Schedule.failureOf(name, e));
                }
              }
            });
  }
}
