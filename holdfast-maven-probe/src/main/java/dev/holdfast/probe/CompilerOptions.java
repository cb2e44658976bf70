package dev.holdfast.probe;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Turns the compiler plugin's parameters into javac's options. */
final class CompilerOptions {
  private CompilerOptions() {}

  static List<String> of(MojoSettings plugin) {
    List<String> options = new ArrayList<>();
    String release = plugin.text("testRelease", "release");
    if (release.isEmpty()) {
      add(options, "-source", plugin.text("testSource", "source"));
      add(options, "-target", plugin.text("testTarget", "target"));
    } else {
      add(options, "--release", release);
    }
    add(options, "-encoding", plugin.text("encoding"));
    add(options, "-processor", String.join(",", plugin.list("annotationProcessors")));
    if (!plugin.text("proc").isEmpty()) {
      options.add("-proc:" + plugin.text("proc"));
    }
    if (plugin.isOn("debug")) {
      options.add(plugin.text("debuglevel").isEmpty() ? "-g" : "-g:" + plugin.text("debuglevel"));
    }
    if (plugin.isOn("showDeprecation")) {
      options.add("-deprecation");
    }
    if (plugin.isOn("failOnWarning")) {
      options.add("-Werror");
    } else if (plugin.text("showWarnings").equals("false") && !plugin.isOn("showDeprecation")) {
      options.add("-nowarn");
    }
    if (plugin.isOn("parameters")) {
      options.add("-parameters");
    }
    if (plugin.isOn("enablePreview")) {
      options.add("--enable-preview");
    }
    boolean ownForTests = !plugin.map("testCompilerArguments").isEmpty();
    plugin
        .map(ownForTests ? "testCompilerArguments" : "compilerArguments")
        .forEach((key, value) -> addPair(options, key.startsWith("-") ? key : "-" + key, value));
    options.add(plugin.text("testCompilerArgument", "compilerArgument"));
    options.addAll(plugin.list("compilerArgs"));
    options.removeIf(String::isEmpty);
    return options;
  }

  private static void add(List<String> options, String option, String value) {
    if (!value.isEmpty()) {
      Collections.addAll(options, option, value);
    }
  }

  private static void addPair(List<String> options, String option, String value) {
    if (option.startsWith("-A") && !value.isEmpty()) {
      options.add(option + "=" + value);
    } else {
      Collections.addAll(options, option, value);
    }
  }
}
