package dev.holdfast.core.record;

import dev.holdfast.agent.recording.MethodCoverage;
import dev.holdfast.agent.recording.Recording;
import dev.holdfast.core.pipeline.Memory;
import dev.holdfast.core.program.ClassFiles;
import dev.holdfast.core.program.ClassIndex;
import dev.holdfast.worker.protocol.Message;
import dev.holdfast.worker.trace.RecordedSlots;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.objectweb.asm.tree.ClassNode;

/** The methods and branches that the agent's probes saw in the real runs, by their stable ids. */
final class RunCoverage implements Memory {
  final Map<Long, MethodCoverage> methodsByEntry = new LinkedHashMap<>();
  final Set<Long> branches = new HashSet<>();

  /** All branches of the methods whose recorded coverage does not fit their class file. */
  final Set<Long> branchesOfChangedMethods = new HashSet<>();

  /** Class#method of those methods, and of methods that no longer exist. */
  final Set<String> changedMethods = new TreeSet<>();

  final Set<String> missingClasses = new HashSet<>();

  /** Whether some recording stores no coverage, so that only its replay can tell what ran. */
  boolean hasUnmeasuredRun;

  RunCoverage(Collection<Recording> recordings, ClassIndex classes, Predicate<String> isIncluded)
      throws IOException {
    Map<String, ClassNode> parsedClasses = new HashMap<>();
    try (ClassFiles files = new ClassFiles(classes)) {
      for (Recording recording : recordings) {
        hasUnmeasuredRun |= !recording.hasCoverage();
        for (MethodCoverage method : recording.getCoverage()) {
          if (method.hits.isEmpty() || !isIncluded.test(method.owner)) {
            continue;
          }
          if (!classes.names().contains(method.owner)) {
            addWithoutClass(method);
            continue;
          }
          ClassNode type = parsedClasses.get(method.owner);
          if (type == null) {
            type = RecordedSlots.parseClass(files.read(method.owner));
            parsedClasses.put(method.owner, type);
          }
          add(method, new RecordedSlots(type, method));
        }
      }
    }
  }

  /** Tells the pipeline what ran, so that the report shows it too. */
  @Override
  public List<Message> recalled() {
    return List.of(
        new Message.Reached(toArray(branches)),
        new Message.Entered(toArray(methodsByEntry.keySet())));
  }

  private static long[] toArray(Set<Long> ids) {
    return ids.stream().mapToLong(id -> id).sorted().toArray();
  }

  private void add(MethodCoverage method, RecordedSlots slots) {
    switch (slots.status) {
      case SAME_BRANCHES -> {
        methodsByEntry.putIfAbsent(slots.entryId, method);
        slots.getSlotIds(method.hits).filter(id -> id != slots.entryId).forEach(branches::add);
      }
      case CHANGED_BRANCHES -> {
        methodsByEntry.putIfAbsent(slots.entryId, method);
        changedMethods.add(method.getLabel());
        slots.getAllBranchIds().forEach(branchesOfChangedMethods::add);
      }
      case REMOVED -> changedMethods.add(method.getLabel());
      case GENERATED -> {}
    }
  }

  /** No test can reach these branches, so their ids need only be distinct. */
  private void addWithoutClass(MethodCoverage method) {
    long entryId = RecordedSlots.getEntryId(method);
    missingClasses.add(method.owner);
    methodsByEntry.putIfAbsent(entryId, method);
    method.hits.stream()
        .filter(index -> index != MethodCoverage.ENTRY_INDEX)
        .forEach(index -> branches.add(entryId + index));
  }
}
