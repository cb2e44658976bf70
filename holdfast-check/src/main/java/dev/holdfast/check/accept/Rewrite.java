package dev.holdfast.check.accept;

import com.github.difflib.DiffUtils;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import dev.holdfast.check.run.TestClass;
import dev.holdfast.check.tell.Assertion;
import dev.holdfast.check.tell.JavaSource;
import dev.holdfast.checkworker.protocol.Failure;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The new text of one test method. It grows by one assertion a run, until the test passes. */
final class Rewrite {
  final String id;
  final TestClass testClass;
  final TestFile file;
  final int methodIndex;
  final Set<String> imports = new HashSet<>();
  private final Set<String> rewritten = new HashSet<>();
  String text = "";

  Rewrite(String id, TestClass testClass, TestFile file, int methodIndex) {
    this.id = id;
    this.testClass = testClass;
    this.file = file;
    this.methodIndex = methodIndex;
  }

  /** Takes in a failure at a line of the draft that was run. */
  void answer(
      Failure failure, JavaSource draft, int line, CompiledTest compiled, SecretGuard secrets)
      throws CannotAccept, IOException {
    MethodTree method = TestFile.methodsOf(draft).get(methodIndex);
    Assertion assertion = AssertionEdits.locate(draft, line, failure);
    long position =
        draft.find(MethodInvocationTree.class, method).stream()
            .filter(
                call ->
                    Assertion.nameOf(call).matches("assert.*|verify")
                        && draft.start(call) < draft.start(assertion.call()))
            .count();
    // A mock can be wrong about a call's arguments, and then about its count.
    String aspect = assertion.name().equals("verify") ? failure.chain.get(0).type : "";
    // A condition can become assertEquals, which then gets its value.
    aspect = assertion.name().matches("assert(True|False)") ? "condition" : aspect;
    if (!rewritten.add(position + aspect)) {
      throw new CannotAccept("line " + line + " does not get the same value every time");
    }
    Spelling spelling = new Spelling(draft);
    List<Edit> edits =
        new AssertionEdits(draft, method, assertion, failure, spelling, compiled, secrets).edits();
    if (edits.isEmpty()) {
      throw new CannotAccept("the difference at line " + line + " is not in a literal");
    }
    String edited = Edit.apply(draft.text(), edits);
    text =
        edited.substring(
            draft.start(method), draft.end(method) + edited.length() - draft.text().length());
    imports.addAll(spelling.imports);
  }

  /** The lines that differ, marked as in a diff. */
  List<String> difference() {
    List<String> before =
        file.original().text(TestFile.methodsOf(file.original()).get(methodIndex)).lines().toList();
    List<String> lines = new ArrayList<>();
    for (var delta : DiffUtils.diff(before, text.lines().toList()).getDeltas()) {
      delta.getSource().getLines().forEach(line -> lines.add("- " + line.strip()));
      delta.getTarget().getLines().forEach(line -> lines.add("+ " + line.strip()));
    }
    return lines;
  }
}
