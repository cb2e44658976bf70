package dev.holdfast.core.diff;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.holdfast.core.AtomicFiles;
import dev.holdfast.core.findings.Finding;
import dev.holdfast.core.findings.FindingsReport;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** What a diff found, for a terminal and as JSON. */
public final class Comparison {
  private static final int MOST_LISTED = 20;

  private final Map<Finding, DiffFinding> differences;
  private final List<Gaps.Method> methods;
  private final List<String> unreached = new ArrayList<>();
  private final List<String> unreachedChanges = new ArrayList<>();
  private final List<String> partlyReached = new ArrayList<>();
  private final List<ListedChange> readResources = new ArrayList<>();
  private final List<ListedChange> unreadResources = new ArrayList<>();
  private final DeclarationChanges declarations;
  private final List<String> inconclusiveReasons = new ArrayList<>();
  private final List<String> notes;
  private final long compared;
  private final String kind;

  /**
   * @param incomplete what the workers could not compare
   * @param tookAll whether unchanged methods were compared too
   */
  Comparison(
      Map<Finding, DiffFinding> differences,
      Gaps gaps,
      DeclarationChanges declarations,
      List<ListedChange> resources,
      List<String> incomplete,
      List<String> notes,
      boolean tookAll) {
    this.differences = differences;
    this.declarations = declarations;
    this.notes = notes;
    kind = tookAll ? "" : "changed ";
    methods = gaps.methods();
    compared = gaps.compared();
    methods.forEach(this::classify);
    resources.forEach(
        resource ->
            (gaps.requestedResources.contains(resource.element()) ? readResources : unreadResources)
                .add(resource));
    inconclusiveReasons.addAll(incomplete);
    addInconclusiveReasons();
  }

  private void classify(Gaps.Method method) {
    Set<Integer> lines = method.openLines();
    if (lines == null) {
      unreached.add(
          method.name()
              + (method.hasEntrance()
                  ? ""
                  : ": no included public method of both builds calls it"));
    } else if (!method.unreachedChanges().isEmpty()) {
      unreachedChanges.add(method.name() + ", " + String.join(" and ", method.unreachedChanges()));
    }
    if (lines != null && !lines.isEmpty()) {
      String known = Gaps.formatLines(lines);
      partlyReached.add(method.name() + (known.isEmpty() ? "" : ", " + known));
    }
  }

  private void addInconclusiveReasons() {
    long neverRun =
        methods.stream()
            .filter(
                method ->
                    method.openLines() == null && (method.isChanged() || method.hasEntrance()))
            .count();
    if (compared == 0 && methods.stream().anyMatch(Gaps.Method::hasEntrance)) {
      inconclusiveReasons.add(
          "No call could be compared. Increase --budget, and add any missing libraries with --class-path.");
    } else {
      addReason(
          neverRun,
          kind + "method",
          "never ran. Increase --budget, suggest inputs in holdfast.toml, or test them another way.");
    }
    addReason(
        unreachedChanges.size(),
        "method",
        "ran without reaching all of the changed code, or gave a result that could not be read whole. Increase --budget, suggest inputs in holdfast.toml, or review those lines.");
    addReason(
        unreadResources.size(),
        "changed resource",
        "went unread. Add --all, or review the changed lines.");
    addReason(
        declarations.annotations.size(),
        "changed annotation",
        "may act only through a framework. Review each.");
    addReason(
        declarations.declarations.size(),
        "changed declaration",
        "may affect only other callers or threads. Review each.");
    addReason(
        declarations.removed.size(),
        "removed declaration",
        "could not be compared. Check that nothing else uses them.");
  }

  private void addReason(long count, String noun, String predicate) {
    if (count > 0) {
      inconclusiveReasons.add(count(count, noun) + " " + predicate);
    }
  }

  /** A call behaved differently, or read a resource that differs. */
  public boolean differs() {
    return !differences.isEmpty() || !readResources.isEmpty();
  }

  /** No difference was found, but some change was not compared. */
  public boolean isInconclusive() {
    return !differs() && !inconclusiveReasons.isEmpty();
  }

  public String toText() {
    StringBuilder text = new StringBuilder();
    differences.forEach(
        (finding, difference) -> text.append(difference.toText(finding.replay())).append('\n'));
    listChanges("Changed resources that the code reads:", readResources, text);
    listChanges("Changed resources that no call read:", unreadResources, text);
    listChanges("Changed annotations:", declarations.annotations, text);
    listChanges("Changed declarations:", declarations.declarations, text);
    list("Gone from the new build, so not compared:", declarations.removed, text);
    list("Not reached:", unreached, text);
    list("Changed code that was not reached:", unreachedChanges, text);
    list("Reached, but with a branch never taken:", partlyReached, text);
    notes.forEach(note -> text.append(note).append('\n'));
    if (methods.isEmpty() && compared == 0 && !differs()) {
      text.append("No method that both builds share has changed.\n");
    } else {
      text.append(
              !differences.isEmpty()
                  ? count(differences.size(), "difference")
                  : differs()
                      ? count(readResources.size(), "changed resource") + ", but no difference"
                      : "No difference")
          .append(" in ")
          .append(count(compared, "compared run"))
          .append(
              methods.isEmpty()
                  ? ".\n"
                  : ", which reached %d of %s.\n"
                      .formatted(
                          methods.size() - unreached.size(),
                          count(methods.size(), kind + "method")));
    }
    inconclusiveReasons.forEach(
        reason ->
            text.append(differs() ? "Not compared: " : "Inconclusive: ")
                .append(reason)
                .append('\n'));
    return text.toString();
  }

  private static String count(long number, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
  }

  private static void listChanges(String heading, List<ListedChange> changes, StringBuilder text) {
    list(heading, changes.stream().map(ListedChange::toText).toList(), text);
  }

  private static void list(String heading, List<String> items, StringBuilder text) {
    if (!items.isEmpty()) {
      text.append(heading).append('\n');
      items.stream()
          .limit(MOST_LISTED)
          .forEach(item -> text.append("  ").append(item).append('\n'));
      text.append(
          items.size() > MOST_LISTED
              ? "  and " + (items.size() - MOST_LISTED) + " more, which --json lists\n\n"
              : "\n");
    }
  }

  public void writeJson(Path file) {
    Map<String, Long> summary = new LinkedHashMap<>();
    summary.put("differences", (long) differences.size());
    summary.put("runsCompared", compared);
    summary.put("methods", (long) methods.size());
    summary.put("methodsReached", (long) methods.size() - unreached.size());
    ObjectNode root =
        new FindingsReport(summary, List.copyOf(differences.keySet()), notes).toJson();
    Iterator<DiffFinding> each = differences.values().iterator();
    for (var entry : (ArrayNode) root.get("findings")) {
      DiffFinding difference = each.next();
      ((ObjectNode) entry)
          .put("method", difference.method())
          .put("old", difference.before())
          .put("new", difference.after());
    }
    ArrayNode resources = root.putArray("resources");
    readResources.forEach(change -> addChange(change, resources).put("read", true));
    unreadResources.forEach(change -> addChange(change, resources).put("read", false));
    ArrayNode annotations = root.putArray("annotations");
    declarations.annotations.forEach(change -> addChange(change, annotations));
    ArrayNode declared = root.putArray("declarations");
    declarations.declarations.forEach(change -> addChange(change, declared));
    declarations.removed.forEach(root.putArray("removed")::add);
    unreached.forEach(root.putArray("unreached")::add);
    unreachedChanges.forEach(root.putArray("unreachedChanges")::add);
    partlyReached.forEach(root.putArray("partlyReached")::add);
    inconclusiveReasons.forEach(root.putArray("inconclusive")::add);
    AtomicFiles.write(file, root.toPrettyString() + "\n");
  }

  private static ObjectNode addChange(ListedChange change, ArrayNode array) {
    return array
        .addObject()
        .put("element", change.element())
        .put("old", change.before())
        .put("new", change.after());
  }
}
