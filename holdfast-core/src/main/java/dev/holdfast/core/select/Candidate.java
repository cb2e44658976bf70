package dev.holdfast.core.select;

import static java.util.stream.Collectors.joining;

import dev.holdfast.worker.protocol.Draft;
import dev.holdfast.worker.protocol.Draft.Trait;
import dev.holdfast.worker.protocol.Statement;
import dev.holdfast.worker.protocol.Statement.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** A draft on its way to being a test, with the statements that it still has. */
public final class Candidate {
  private final Draft draft;
  private final List<Statement> statements;
  private final Set<String> suppressedWarnings = new TreeSet<>();
  private final Set<String> avoidedImports = new TreeSet<>();

  public Candidate(Draft draft) {
    this(draft, draft.statements);
  }

  private Candidate(Draft draft, List<Statement> statements) {
    this.draft = draft;
    this.statements = List.copyOf(statements);
  }

  public Draft draft() {
    return draft;
  }

  public List<Statement> statements() {
    return statements;
  }

  public boolean has(Trait trait) {
    return draft.traits.contains(trait);
  }

  /** The name of the method under test, without its class. */
  public String methodName() {
    return draft.method.substring(draft.method.indexOf('#') + 1);
  }

  /**
   * The lint categories that the compiler has reported for this test. The compiling stage adds to
   * it.
   */
  public Set<String> getSuppressedWarnings() {
    return suppressedWarnings;
  }

  /** The imports that the compiler has warned about. The compiling stage adds to it. */
  public Set<String> getAvoidedImports() {
    return avoidedImports;
  }

  public Candidate withStatements(List<Statement> replacement) {
    return new Candidate(draft, replacement);
  }

  public boolean isRevised() {
    return !statements.equals(draft.statements);
  }

  public String text() {
    return statements.stream().map(statement -> statement.text).collect(joining("\n"));
  }

  /**
   * This test without a statement that failed, if it can do without. A run shows only a test's
   * first failure, so a test that fails again also loses the checks that never got their turn.
   */
  public Optional<Candidate> without(int failed) {
    if (failed < 0 || statements.get(failed).role != Role.CHECK) {
      return Optional.empty();
    }
    List<Statement> kept = new ArrayList<>();
    for (int i = 0; i < statements.size(); i++) {
      boolean untried = i > failed && statements.get(i).role == Role.CHECK;
      if (i != failed && !(isRevised() && untried)) {
        kept.add(statements.get(i));
      }
    }
    boolean asserts =
        kept.stream().anyMatch(s -> s.role == Role.CHECK || s.role == Role.ACT_AND_CHECK);
    return asserts ? Optional.of(new Candidate(draft, kept)) : Optional.empty();
  }

  /** This test with a raw type in place of each diamond that the compiler could not fill in. */
  public Optional<Candidate> withoutDiamonds(int failed) {
    Statement statement = failed < 0 ? null : statements.get(failed);
    String diamond = Statement.MARK_END + "<>(";
    if (statement == null || !statement.text.contains(diamond)) {
      return Optional.empty();
    }
    List<Statement> raw = new ArrayList<>(statements);
    raw.set(
        failed,
        new Statement(statement.role, statement.text.replace(diamond, Statement.MARK_END + "(")));
    draft.traits.add(Trait.UNCHECKED);
    return Optional.of(new Candidate(draft, raw));
  }

  /** Roughly the lines that a reviewer must read, with data files counted at a discount. */
  double cost() {
    double lines = 2;
    for (Statement statement : statements) {
      lines += (statement.role == Role.CHECK ? 0.1 : 1) + statement.text.length() / 300.0;
    }
    for (byte[] resource : draft.resources.values()) {
      lines += 2 + resource.length / 2000.0;
    }
    return has(Trait.CHANGES_STATICS) ? lines * 1.5 : lines;
  }
}
