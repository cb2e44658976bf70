package dev.holdfast.check.run;

import dev.holdfast.check.compile.Build;
import dev.holdfast.check.compile.Unit;
import dev.holdfast.core.project.BuildModule;
import dev.holdfast.core.project.TestRun;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * A class that may hold tests.
 *
 * @param name its binary name
 * @param methods a regular expression for the test methods to run
 */
public record TestClass(Unit unit, String name, String methods) {
  /** Those that the build would run, narrowed by the user's patterns. */
  public static List<TestClass> allIn(Build build, TestPatterns wanted) {
    Set<TestClass> found = new LinkedHashSet<>();
    for (BuildModule module : build.modules()) {
      for (TestRun run : module.listTestRuns()) {
        Predicate<String> included = run.createClassFilter();
        for (Unit unit : build.unitsOn(run.testClassDirectories())) {
          unit.classes()
              .forEach(
                  (internalName, compiled) -> {
                    String name = internalName.replace('/', '.');
                    if (compiled.standsAlone() && included.test(internalName)) {
                      wanted
                          .methodsOf(name)
                          .ifPresent(methods -> found.add(new TestClass(unit, name, methods)));
                    }
                  });
        }
      }
    }
    return List.copyOf(found);
  }

  /** Those of {@code classes} that {@code run} includes. */
  static List<TestClass> selectFor(TestRun run, Build build, List<TestClass> classes) {
    Predicate<String> included = run.createClassFilter();
    List<Unit> units = build.unitsOn(run.testClassDirectories());
    return classes.stream()
        .filter(each -> units.contains(each.unit) && included.test(each.name.replace('.', '/')))
        .toList();
  }
}
