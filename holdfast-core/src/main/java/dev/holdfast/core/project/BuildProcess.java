package dev.holdfast.core.project;

import dev.holdfast.core.AtomicFiles;
import dev.holdfast.core.BadInput;
import dev.holdfast.runtime.secrets.Secrets;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Runs a project's build tool. */
public record BuildProcess(BuildTool tool, Path root, List<String> buildOptions) {
  private static final int MAX_TAIL_LINES = 30;
  private static final int MAX_LOG_CHARACTERS = 1 << 18;

  /** What the JVM says about the build tool itself, and Maven's standing advice. */
  private static final Pattern NOISE =
      Pattern.compile(
          "|WARNING: .*|\\[ERROR] (|To see the full.*|Re-run Maven.*|For more information.*|\\[Help \\d].*)");

  /** How a run ended. {@code output} is the end of what it printed, with secrets masked. */
  public record Outcome(int exitStatus, String output, Path log) {
    public String getTail() {
      List<String> lines = output.lines().filter(NOISE.asMatchPredicate().negate()).toList();
      return String.join(
          "\n", lines.subList(Math.max(0, lines.size() - MAX_TAIL_LINES), lines.size()));
    }
  }

  /** Runs the tests of {@code modules}, and builds all that they need. */
  public Outcome runTests(Project project, List<BuildModule> modules, Path workDirectory)
      throws IOException {
    return run(
        tool.getTestArguments(project, modules, workDirectory), workDirectory.resolve("build.log"));
  }

  /** Runs Maven up to the phase of its last validator, without any test. */
  public Outcome runValidation(Project.Validation validation, Path workDirectory)
      throws IOException {
    List<String> arguments = BuildTool.getMavenArgumentsTesting(List.of(), workDirectory);
    arguments.add(validation.phase());
    return run(arguments, workDirectory.resolve("build.log"));
  }

  /** Compiles and post-processes the main classes, even if the tests no longer compile. */
  public void buildMainClasses(Path workDirectory) throws IOException {
    List<String> arguments = tool.compiling();
    if (tool == BuildTool.MAVEN) {
      arguments = BuildTool.getMavenArgumentsTesting(List.of(), workDirectory);
      arguments.add("process-classes");
    }
    runOrThrow(arguments, "compile", workDirectory.resolve("build.log"));
  }

  /** Compiles the program into the build's own directories. */
  void compile(Path log) throws IOException {
    runOrThrow(tool.compiling(), "compile", log);
  }

  void runOrThrow(List<String> arguments, String purpose, Path log) throws IOException {
    Outcome outcome = run(arguments, log);
    if (outcome.exitStatus() != 0) {
      throw createError(outcome, purpose);
    }
  }

  /** The error for a run that failed to do {@code purpose}, such as "compile". */
  public BadInput createError(Outcome outcome, String purpose) {
    return new BadInput(
        "%s could not %s the project:\n".formatted(tool.title, purpose) + outcome.getTail(),
        "Fix the build. Its output is in " + outcome.log() + ".");
  }

  private Outcome run(List<String> arguments, Path log) throws IOException {
    List<String> command = new ArrayList<>(tool.command(root));
    command.addAll(buildOptions);
    command.addAll(arguments);
    // Not a pipe, which a daemon would keep open, and not the log, which is written masked.
    Path rawOutput = Files.createTempFile("holdfast-build", ".log");
    try {
      ProcessBuilder builder = new ProcessBuilder(command).directory(root.toFile());
      int exitStatus =
          awaitExit(builder.redirectErrorStream(true).redirectOutput(rawOutput.toFile()));
      String output = mask(new String(Files.readAllBytes(rawOutput), Charset.defaultCharset()));
      AtomicFiles.write(log, output);
      return new Outcome(exitStatus, output, log);
    } finally {
      Files.deleteIfExists(rawOutput);
    }
  }

  private static String mask(String output) {
    int start = Math.max(0, output.lastIndexOf('\n', output.length() - MAX_LOG_CHARACTERS));
    Secrets secrets = new Secrets(List.of(), List.of());
    secrets.follow(System.getenv());
    return secrets.maskText(output.substring(start).replaceAll("\033\\[[\\d;]*m", ""));
  }

  private int awaitExit(ProcessBuilder builder) throws IOException {
    Process process;
    try {
      process = builder.start();
    } catch (IOException e) {
      throw new BadInput(
          "Cannot run " + builder.command().get(0) + " for the build in " + root + ".",
          "Put "
              + tool.title
              + " on the PATH or its wrapper in the project, or give the paths by hand.",
          e);
    }
    try {
      process.getOutputStream().close();
      return process.waitFor();
    } catch (InterruptedException e) {
      process.destroy();
      throw new InterruptedIOException();
    }
  }
}
