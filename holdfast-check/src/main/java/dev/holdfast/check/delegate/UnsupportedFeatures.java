package dev.holdfast.check.delegate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.holdfast.check.compile.Build;
import dev.holdfast.check.compile.Unit;
import dev.holdfast.core.project.BuildModule;
import dev.holdfast.core.project.BuildTool;
import dev.holdfast.core.project.FileSet;
import dev.holdfast.core.project.SourceSet;
import dev.holdfast.core.project.TestRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds the parts of a build that Holdfast's own compiling and testing would not reproduce. */
public final class UnsupportedFeatures {
  private static final List<String> OTHER_LANGUAGES = List.of("kotlin", "groovy", "scala");
  private static final String CLASS_ORDERER = "junit.jupiter.testclass.order.default";

  /** A string literal with target/classes or the like, whole or as arguments of Path.of. */
  private static final Pattern BUILD_OUTPUT_PATH =
      Pattern.compile(
          "\"(?:[^\"\\n]*[/\\\\:])?(?:target(?:[/\\\\]+|\"\\s*,\\s*\")(?:test-)?classes"
              + "|build(?:[/\\\\]+|\"\\s*,\\s*\")(?:classes|resources))[\"/\\\\]");

  /** Which of such a class's tests a filter selects depends on the version of the build tool. */
  private static final Pattern COMPOSITE_TEST =
      Pattern.compile(
          "@(?:[\\w.]*\\.)?(?:Nested|Suite)\\b|(?:Parameterized|Suite|Enclosed)\\.class");

  private static final Pattern ROOT_STORE = Pattern.compile("getRoot\\(\\)\\s*\\.getStore");
  private static final Pattern MODULE_OPTION =
      Pattern.compile("-p|--(module-path|patch-module|module-source-path)(=.*)?");

  private UnsupportedFeatures() {}

  /** What would make Holdfast's class files differ from the build's. */
  public static List<String> findInCompilation(Build build) throws IOException {
    Set<String> found = new LinkedHashSet<>(build.project().unsupportedSteps());
    for (Unit unit : build.units()) {
      found.addAll(unit.module().unsupported().buildSteps());
      if (build.project().tool() == null) {
        found.addAll(findOtherLanguages(unit));
      } else if (declaresModule(unit) && dependsOnUnnamedModule(build, unit)) {
        found.add("the automatic module that " + unit.module().name() + " needs from this build");
      }
      if (build.project().tool() != null
          && unit.set().compilerOptions().stream().anyMatch(MODULE_OPTION.asMatchPredicate())) {
        found.add("the compiler's own module path in " + unit.module().name());
      }
    }
    return List.copyOf(found);
  }

  /** The same, and what would make Holdfast run the tests differently. */
  public static List<String> findAll(Build build) throws IOException {
    Set<String> found = new LinkedHashSet<>(findInCompilation(build));
    for (BuildModule module : build.modules()) {
      found.addAll(module.unsupported().testSettings());
      for (TestRun run : module.listTestRuns()) {
        if (build.project().tool() == null) {
          found.addAll(findTestNg(build.testsOf(module)));
        } else {
          found.addAll(findInTestRun(build, module, run));
        }
      }
    }
    return List.copyOf(found);
  }

  private static List<String> findInTestRun(Build build, BuildModule module, TestRun run)
      throws IOException {
    List<String> found = new ArrayList<>();
    List<Path> ownOutputs =
        module.sourceSets().stream().flatMap(set -> set.outputs().stream()).toList();
    if (!ownOutputs.containsAll(run.testClassDirectories())) {
      found.add("the test classes that " + module.name() + " takes from elsewhere");
    }
    if (run.jvmOptions().stream().anyMatch(MODULE_OPTION.asMatchPredicate())) {
      found.add("the tests' own module path in " + module.name());
    }
    if (ordersClasses(build, run)) {
      found.add("the class orderer of " + module.name());
    }
    boolean hasJUnit = run.classPath().stream().anyMatch(jar -> jar.toString().contains("junit"));
    for (Unit unit : build.unitsOn(run.testClassDirectories())) {
      if (declaresModule(unit)) {
        found.add("the module-info.java of the tests of " + module.name());
      }
      for (Path source : unit.listSourceFiles()) {
        String text = Files.readString(source, ISO_8859_1);
        if (mentionsOutput(text) && BUILD_OUTPUT_PATH.matcher(text).find()) {
          found.add("the path into the build's output in " + source.getFileName());
        }
        if (text.contains("getRoot") && ROOT_STORE.matcher(text).find()) {
          found.add("the root store that " + source.getFileName() + " shares between test classes");
        }
        if (run.filter().selectsByName() && COMPOSITE_TEST.matcher(text).find()) {
          found.add("the filter on the nested or parameterized tests in " + source.getFileName());
        }
        if (!hasJUnit && build.project().tool() == BuildTool.MAVEN && text.contains("void test")) {
          found.add("the tests without JUnit in " + module.name());
        }
      }
    }
    return found;
  }

  private static boolean mentionsOutput(String text) {
    return text.contains("classes") || text.contains("resources");
  }

  private static boolean ordersClasses(Build build, TestRun run) throws IOException {
    for (Unit unit : build.unitsOn(run.classPath())) {
      for (FileSet resources : unit.set().resources()) {
        Path file = resources.root().resolve("junit-platform.properties");
        if (Files.exists(file) && Files.readString(file, ISO_8859_1).contains(CLASS_ORDERER)) {
          return true;
        }
      }
    }
    return run.jvmOptions().stream().anyMatch(option -> option.contains(CLASS_ORDERER));
  }

  private static boolean declaresModule(Unit unit) {
    return unit.set().compilerRuns().stream()
        .filter(run -> run.outputSubdirectory().isEmpty())
        .flatMap(run -> run.sources().stream())
        .anyMatch(files -> Files.exists(files.root().resolve("module-info.java")));
  }

  /** Such a module gets its name from a jar's manifest, which Holdfast does not build. */
  private static boolean dependsOnUnnamedModule(Build build, Unit unit) {
    return !build.unitsOn(unit.set().classPath()).stream()
        .allMatch(UnsupportedFeatures::declaresModule);
  }

  /** With no build file, only the files themselves tell. */
  private static List<String> findOtherLanguages(Unit unit) throws IOException {
    SourceSet set = unit.set();
    List<FileSet> candidates = new ArrayList<>();
    for (FileSet sources : set.sources()) {
      List<String> includes = List.of("**/*.kt", "**/*.groovy", "**/*.scala", "**/*.aj");
      candidates.add(new FileSet(sources.root(), includes, sources.excludes(), null));
      if (sources.root().endsWith("java")) {
        OTHER_LANGUAGES.forEach(
            name ->
                candidates.add(
                    new FileSet(sources.root().resolveSibling(name), includes, List.of(), null)));
      }
    }
    List<String> found = new ArrayList<>();
    for (FileSet files : candidates) {
      if (!files.files().isEmpty()) {
        found.add("the sources in another language than Java in " + files.root());
      }
    }
    return found;
  }

  private static List<String> findTestNg(Unit tests) throws IOException {
    for (Path source : tests.listSourceFiles()) {
      if (Files.readString(source, ISO_8859_1).contains("org.testng.annotations.")) {
        return List.of("the TestNG tests in " + source.getFileName());
      }
    }
    return List.of();
  }
}
