package dev.holdfast.core.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.explore.diff.CoverageGoal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ChangedStatementsTest {
  @TempDir Path directory;

  static Stream<Arguments> listBodies() {
    return Stream.of(
        Arguments.of(
            "a new local renumbers the others",
            "<< ==> int c = 1;>>\nint d = a;\nif (d > b) {\nreturn d; }\nreturn 0;",
            List.of("1 STATEMENT")),
        Arguments.of(
            "swapped operands",
            "if (a > 0) {\nreturn <<a - b ==> b - a>>; }\nreturn 0;",
            List.of("2 STATEMENT")),
        Arguments.of(
            "a changed condition",
            "if (a > <<7 ==> 8>>) {\nreturn 1; }\nreturn 0;",
            List.of("1 JUMP_TAKEN", "1 JUMP_NOT_TAKEN")),
        Arguments.of(
            "a condition on a changed constant",
            "int c = <<7 ==> 8>>;\nif (a > c) {\nreturn 1; }\nreturn 0;",
            List.of("2 JUMP_TAKEN", "2 JUMP_NOT_TAKEN")),
        Arguments.of(
            "a statement moved into a branch",
            "if (a > 0) {\na++; <<} b--; ==> b--; }>>\nreturn a + b;",
            List.of("1 JUMP_TAKEN", "1 JUMP_NOT_TAKEN")),
        Arguments.of(
            "an added case",
            "switch (a) {\ncase 1: return 7;\n<< ==> case 2: return 8;>>\ndefault: return 9; }",
            List.of("3 STATEMENT")),
        Arguments.of(
            "a wider catch",
            "try { return a / b; }\ncatch (<<ArithmeticException ==> RuntimeException>> e) { return 0; }",
            List.of("2 STATEMENT")),
        Arguments.of(
            "an assertion",
            "if (b > 0) { b--; }\n<< ==> assert\n a > 0;>> return b;",
            List.of("2 STATEMENT")));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("listBodies")
  void setsGoalsOnlyInChangedCode(String description, String body, List<String> expectedGoals)
      throws IOException {
    Changes changes =
        new BuildPair(directory)
            .add("A.java", "class A { static int f(int a, int b) { " + body + " } }")
            .compare("new", "old");

    List<CoverageGoal> goals =
        new ChangedStatements(changes).createGoals(new MethodId("A", "f", "(II)I"), () -> 0);

    assertThat(goals.stream().skip(1).map(goal -> goal.line + " " + goal.kind))
        .as(description)
        .containsExactlyElementsOf(expectedGoals);
  }

  @Test
  void findsTheStaticFieldsThatDependOnAChange() throws IOException {
    String source =
        "class A { static int[] a = {1, <<2 ==> 3>>}; static int[] b = {4}; static int c = a[1]; }";

    Changes changes = new BuildPair(directory).add("A.java", source).compare("new", "old");

    assertThat(new ChangedStatements(changes).findChangedStatics("A")).containsExactly("a", "c");
  }
}
