package dev.holdfast.core;

import dev.holdfast.core.select.Candidate;
import dev.holdfast.worker.protocol.Draft;
import dev.holdfast.worker.protocol.Statement;
import dev.holdfast.worker.protocol.Statement.Role;
import java.util.List;

/** Builds drafts for tests of the pipeline. */
public final class Drafts {
  private Drafts() {}

  /**
   * A test of shop.Cart. Marks are written in backquotes, and a statement starts with its role: "("
   * for a resource, "!" for the act, "?" for a check, "!?" for both, nothing for an arrangement.
   */
  public static Draft draft(String names, String... statements) {
    Draft draft = new Draft("shop", "shop.Cart", "shop.Cart#" + names.split("[A-Z ]")[0]);
    draft.names.addAll(List.of(names.split(" ")));
    for (String statement : statements) {
      String text = statement.replaceFirst("^(\\(|!\\?|!|\\?)", "");
      Role role =
          switch (statement.substring(0, statement.length() - text.length())) {
            case "(" -> Role.RESOURCE;
            case "!" -> Role.ACT;
            case "?" -> Role.CHECK;
            case "!?" -> Role.ACT_AND_CHECK;
            default -> Role.ARRANGE;
          };
      String marked =
          text.replaceAll("\\bassert\\w+", "`org.junit.jupiter.api.Assertions#$0`")
              .replaceAll("`(.*?)`", Statement.MARK_START + "$1" + Statement.MARK_END);
      draft.statements.add(new Statement(role, marked));
    }
    return draft;
  }

  public static Candidate test(String names, String... statements) {
    return new Candidate(draft(names, statements));
  }
}
