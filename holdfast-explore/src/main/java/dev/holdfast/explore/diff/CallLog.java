package dev.holdfast.explore.diff;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The calls that collaborators received in one run. Commands are compared as a sequence. Queries
 * may be reordered, repeated, cached, added or dropped, so only a changed argument counts.
 */
final class CallLog implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final int MAX_CALLS = 500;

  /** Queries whose answer is expected to change from one call to the next. */
  private static final Pattern STATEFUL_QUERY =
      Pattern.compile(
          "(next|hasNext|hasMore|poll|take|pop|read|receive|try|acquire|generate|new|now|current|increment|decrement|getAnd|isReady|isDone)([A-Z].*)?");

  final List<CollaboratorCall> calls = new ArrayList<>();

  /** The calls of the same Scenario under other answers, which short-circuit differently. */
  final List<CollaboratorCall> alternativeCalls = new ArrayList<>();

  /** The methods for which the Scenario gives a stub several answers in turn. */
  final Set<String> methodsWithVaryingAnswers = new HashSet<>();

  boolean endsInNullPointer;

  /** The index of the last step that called a collaborator; -1 if none did. */
  int findLastStep() {
    return calls.isEmpty() ? -1 : calls.get(calls.size() - 1).step;
  }

  boolean isFull() {
    return calls.size() >= MAX_CALLS;
  }

  /** Null if the logs agree. */
  @Nullable Contrast compareCommands(CallLog other) {
    Set<String> names = findCommandNames(other);
    List<CollaboratorCall> ours = select(calls, call -> names.contains(call.methodName));
    List<CollaboratorCall> theirs = select(other.calls, call -> names.contains(call.methodName));
    int commonCount = Math.min(ours.size(), theirs.size());
    boolean isTruncated = (ours.size() < theirs.size() ? this : other).isFull();
    return (ours.size() == theirs.size() || isTruncated)
            && IntStream.range(0, commonCount).allMatch(i -> ours.get(i).matches(theirs.get(i)))
        ? null
        : new Contrast(render(ours, theirs), render(theirs, ours));
  }

  /**
   * Null unless a query that both builds make has an argument in one that it lacks in the other.
   */
  @Nullable Contrast compareQueries(CallLog other) {
    if (isFull() || other.isFull()) {
      return null;
    }
    Set<String> names =
        calls.stream()
            .map(call -> call.methodName)
            .collect(Collectors.toCollection(LinkedHashSet::new));
    for (String name : names) {
      List<CollaboratorCall> ours = select(calls, call -> call.methodName.equals(name));
      List<CollaboratorCall> theirs = select(other.calls, call -> call.methodName.equals(name));
      List<CollaboratorCall> onlyOurs = select(ours, call -> !other.contains(call));
      List<CollaboratorCall> onlyTheirs = select(theirs, call -> !contains(call));
      if (!onlyOurs.isEmpty() && !onlyTheirs.isEmpty()) {
        return new Contrast(render(onlyOurs, onlyTheirs), render(onlyTheirs, onlyOurs));
      } else if (ours.size() == theirs.size() && onlyOurs.size() + onlyTheirs.size() > 0) {
        return new Contrast(render(ours, theirs), render(theirs, ours));
      }
    }
    return null;
  }

  /**
   * Whether the runs may differ only because a stub's query was not pure, while the builds make it
   * in another order or another number of times.
   */
  boolean dependsOnQueryOrder(CallLog other) {
    if (failsOnQuerySkippedIn(other) || other.failsOnQuerySkippedIn(this)) {
      return true;
    } else if (methodsWithVaryingAnswers.isEmpty()
        && Stream.concat(calls.stream(), other.calls.stream()).noneMatch(call -> call.threw)) {
      return false;
    }
    Set<String> commandNames = findCommandNames(other);
    for (String name : methodsWithVaryingAnswers) {
      List<CollaboratorCall> ours = select(calls, call -> call.methodName.equals(name));
      List<CollaboratorCall> theirs = select(other.calls, call -> call.methodName.equals(name));
      // Where both builds repeat a query, they poll or retry, and the number of attempts counts.
      if (!commandNames.contains(name)
          && !STATEFUL_QUERY.matcher(name).matches()
          && !areEqual(ours, theirs)
          && !(hasRepetition(ours) && hasRepetition(theirs))
          && !(startsWithFailure(ours) && startsWithFailure(theirs))) {
        return true;
      }
    }
    return !areEqual(listUpToFailedQuery(commandNames), other.listUpToFailedQuery(commandNames));
  }

  /** The queries that {@code other} did not make, and whose null answer may have ended this run. */
  List<CollaboratorCall> findFatalQueriesMissingIn(CallLog other) {
    return select(
        calls,
        call ->
            endsInNullPointer
                && !call.isCommand
                && call.returnedNull
                && other.calls.stream().noneMatch(call::matches));
  }

  /** Whether {@code other} makes such a query too, if its earlier ones are answered otherwise. */
  private boolean failsOnQuerySkippedIn(CallLog other) {
    return findFatalQueriesMissingIn(other).stream().anyMatch(other::contains);
  }

  /** The first query that threw, after the commands that precede it; empty if none threw. */
  private List<CollaboratorCall> listUpToFailedQuery(Set<String> commandNames) {
    List<CollaboratorCall> prefix = new ArrayList<>();
    for (CollaboratorCall call : calls) {
      boolean isCommand = commandNames.contains(call.methodName);
      if (isCommand || call.threw) {
        prefix.add(call);
      }
      if (!isCommand && call.threw) {
        return prefix;
      }
    }
    return new ArrayList<>();
  }

  private static boolean startsWithFailure(List<CollaboratorCall> calls) {
    return !calls.isEmpty() && calls.get(0).threw;
  }

  private static boolean hasRepetition(List<CollaboratorCall> calls) {
    return IntStream.range(1, calls.size())
        .anyMatch(
            i ->
                calls.get(i).step == calls.get(i - 1).step
                    && calls.get(i).matches(calls.get(i - 1)));
  }

  private static boolean areEqual(List<CollaboratorCall> ours, List<CollaboratorCall> theirs) {
    return ours.size() == theirs.size()
        && IntStream.range(0, ours.size()).allMatch(i -> ours.get(i).matches(theirs.get(i)));
  }

  /** Records the commands under accessor paths, as a part of a lambda's {@link Content}. */
  void addCommandsTo(Map<String, String> textsByPath, String path) {
    List<CollaboratorCall> commands = select(calls, call -> call.isCommand);
    StringJoiner summary = new StringJoiner("; ").setEmptyValue("none");
    for (int i = 0; i < commands.size(); i++) {
      CollaboratorCall call = commands.get(i);
      summary.add(
          call.arguments.stream()
              .map(argument -> argument.text)
              .collect(Collectors.joining(", ", call.methodName + "(", ")")));
      for (int j = 0; j < call.arguments.size(); j++) {
        String prefix = path + "[" + i + "] argument " + j + ".";
        call.arguments
            .get(j)
            .textsByPath
            .forEach((member, text) -> textsByPath.put(prefix + member, text));
      }
    }
    textsByPath.put(path, summary.toString());
  }

  private boolean contains(CollaboratorCall call) {
    return calls.stream().anyMatch(call::matches)
        || alternativeCalls.stream().anyMatch(call::matches);
  }

  private Set<String> findCommandNames(CallLog other) {
    return Stream.concat(calls.stream(), other.calls.stream())
        .filter(call -> call.isCommand)
        .map(call -> call.methodName)
        .collect(Collectors.toSet());
  }

  private static List<CollaboratorCall> select(
      List<CollaboratorCall> calls, Predicate<CollaboratorCall> filter) {
    return calls.stream().filter(filter).collect(Collectors.toList());
  }

  private static String render(List<CollaboratorCall> calls, List<CollaboratorCall> others) {
    StringJoiner text = new StringJoiner("; ").setEmptyValue("none");
    for (int i = 0; i < calls.size(); i++) {
      text.add(calls.get(i).render((i < others.size() ? others : calls).get(i)));
    }
    return text.toString();
  }
}
