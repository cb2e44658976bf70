package dev.holdfast.core.verify;

import dev.holdfast.core.project.ModulePath;
import dev.holdfast.core.project.SourceSet;
import dev.holdfast.core.project.TestBed;
import dev.holdfast.core.workers.Jvm;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;

/**
 * How written tests are compiled.
 *
 * @param jvm the JDK whose compiler the build uses
 * @param moduleOptions all of the module's options; empty if there is no module
 */
record CompilerSettings(
    Jvm jvm, int level, boolean preview, List<String> moduleOptions, List<Path> processorPath) {
  private static final Pattern OPTION_WITH_ARGUMENT =
      Pattern.compile("-encoding|--add-(exports|modules)");

  /** The options that decide which sources are accepted. */
  private static final Pattern CHECKING_OPTION =
      Pattern.compile(
          "(?s)-Xlint.*|-Xdoclint.*|-nowarn|-deprecation|-parameters|--add-(exports|modules)=.*");

  private static final Pattern PLUGIN_OPTION =
      Pattern.compile("(?s)-Xplugin:.*|-XD.*|--should-stop.*|-J--add-.*");

  /** For a build that does not fail on warnings yet: all that a test's own code can cause. */
  private static final String ALL_WARNINGS = "-Xlint:all,-classfile,-options,-path,-processing";

  static CompilerSettings of(TestTarget target) {
    int feature = target.program().jvm().feature();
    TestBed bed = target.bed();
    if (bed == null) {
      return new CompilerSettings(
          target.program().jvm(), feature, target.usesPreview(), List.of(), List.of());
    }
    SourceSet tests = bed.module().test();
    Jvm jvm = Jvm.of(bed.module().javaHome());
    int maxLevel = Math.min(feature, jvm.feature());
    int level = Math.max(8, Math.min(tests.sourceLevel().orElse(maxLevel), maxLevel));
    List<String> options = tests.compilerOptions();
    return new CompilerSettings(
        jvm, level, options.contains("--enable-preview"), options, bed.getProcessorPath());
  }

  boolean failsOnWarnings() {
    return moduleOptions.contains("-Werror");
  }

  /** A plugin is the user's code, which the controller never loads. */
  boolean needsFork() {
    int own = Runtime.version().feature();
    boolean needsOlderJavac =
        jvm.feature() < own && (preview || (jvm.feature() > 8 && needsExactApi()));
    return jvm.hasJavac() && (jvm.feature() > own || needsOlderJavac || hasPlugin());
  }

  /** Without -Werror: each warning is traced to its test, as an error is. */
  List<String> toOptions() {
    List<String> options = new ArrayList<>(getLevelOptions());
    for (Iterator<String> arguments = moduleOptions.iterator(); arguments.hasNext(); ) {
      String option = arguments.next();
      if (OPTION_WITH_ARGUMENT.matcher(option).matches() && arguments.hasNext()) {
        options.addAll(List.of(option, arguments.next()));
      } else if (CHECKING_OPTION.matcher(option).matches()
          || (hasPlugin() && PLUGIN_OPTION.matcher(option).matches())) {
        options.add(option);
      }
    }
    if (!failsOnWarnings()) {
      options.removeIf(option -> option.matches("-Xlint.*|-nowarn"));
      options.add(ALL_WARNINGS);
    }
    if (hasPlugin() && !processorPath.isEmpty()) {
      options.addAll(List.of("-processorpath", ModulePath.joinPaths(processorPath)));
    }
    return options;
  }

  private List<String> getLevelOptions() {
    int compiler = needsFork() ? jvm.feature() : Runtime.version().feature();
    String version = Integer.toString(level);
    if (preview) {
      return List.of("--release", Integer.toString(jvm.feature()), "--enable-preview");
    } else if (level == compiler) {
      return List.of();
    }
    return compiler == jvm.feature() && needsExactApi()
        ? List.of("-source", version, "-target", version)
        : List.of("--release", version);
  }

  /**
   * With -source, the JDK's own API decides what is deprecated, and its internals can be exported.
   */
  private boolean needsExactApi() {
    return !moduleOptions.contains("--release")
        && (failsOnWarnings()
            || moduleOptions.stream().anyMatch(option -> option.startsWith("--add-")));
  }

  private boolean hasPlugin() {
    return moduleOptions.stream().anyMatch(option -> option.startsWith("-Xplugin:"));
  }
}
