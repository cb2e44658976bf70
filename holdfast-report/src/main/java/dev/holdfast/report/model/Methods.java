package dev.holdfast.report.model;

import static java.util.stream.Collectors.joining;

import dev.holdfast.core.facts.TestFacts;
import dev.holdfast.report.code.CallGraph;
import dev.holdfast.report.code.ClassCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.objectweb.asm.Type;

/**
 * Puts what is known of methods into words.
 *
 * @param sourcePaths by the binary names of classes
 * @param drops by Class#method
 */
record Methods(
    Evidence evidence,
    CallGraph graph,
    Map<String, String> sourcePaths,
    Map<String, List<Dropped>> drops,
    Masker masker) {
  private static final int MOST_CALLS = 6;
  private static final int MOST_CALLERS = 20;

  FileReport.Method describe(String className, ClassCode.Method method) {
    List<String> declared = new ArrayList<>();
    for (Type type : Type.getArgumentTypes(method.descriptor())) {
      declared.add((simple(type.getClassName()) + " " + nameOf(method, declared.size())).strip());
    }
    String name = label(className, method.name());
    List<TestFacts.Call> calls =
        evidence.callsOf(method.id()).stream()
            .filter(call -> call.types().size() == declared.size())
            .toList();
    List<CallGraph.Caller> callers = graph.callersOf(className, method);
    return new FileReport.Method(
        name,
        method.name().equals("<clinit>") ? name : name + "(" + String.join(", ", declared) + ")",
        method.lines().first(),
        calls.isEmpty() ? List.of() : typesSeen(method, declared, calls),
        calls.stream().map(call -> inWords(call, method)).distinct().limit(MOST_CALLS).toList(),
        callers.stream().limit(MOST_CALLERS).map(this::placeOf).toList(),
        callers.size(),
        drops.getOrDefault(className + "#" + method.name(), List.of()));
  }

  private static List<String> typesSeen(
      ClassCode.Method method, List<String> declared, List<TestFacts.Call> calls) {
    Type[] types = Type.getArgumentTypes(method.descriptor());
    return IntStream.range(0, types.length)
        .filter(i -> types[i].getSort() >= Type.ARRAY)
        .mapToObj(
            i ->
                declared.get(i)
                    + ": "
                    + calls.stream()
                        .map(call -> call.types().get(i))
                        .distinct()
                        .sorted()
                        .collect(joining(", ")))
        .toList();
  }

  private String inWords(TestFacts.Call call, ClassCode.Method method) {
    List<String> arguments =
        IntStream.range(0, call.arguments().size())
            .mapToObj(i -> masker.argument(nameOf(method, i), call.arguments().get(i)))
            .toList();
    boolean mayShowASecret =
        !arguments.equals(call.arguments()) && call.outcome().startsWith("returns");
    return "("
        + String.join(", ", arguments)
        + ") "
        + (mayShowASecret ? "returns" : call.outcome());
  }

  private FileReport.Place placeOf(CallGraph.Caller caller) {
    return new FileReport.Place(
        label(caller.className(), caller.method()),
        sourcePaths.getOrDefault(caller.className(), ""),
        caller.line());
  }

  private static String nameOf(ClassCode.Method method, int parameter) {
    return method.parameterNames().isEmpty() ? "" : method.parameterNames().get(parameter);
  }

  private static String label(String className, String method) {
    String owner = simple(className);
    return switch (method) {
      case "<init>" -> "new " + owner;
      case "<clinit>" -> "static fields of " + owner;
      default -> owner + "." + method.replaceFirst("^lambda\\$(.+)\\$\\d+$", "$1's lambda");
    };
  }

  private static String simple(String binaryName) {
    return binaryName.substring(binaryName.lastIndexOf('.') + 1).replaceAll("\\$(?=\\D)", ".");
  }
}
