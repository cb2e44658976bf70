package dev.holdfast.cli;

import picocli.CommandLine.Option;

/** The option of the commands that write tests from recordings. */
final class VariationOptions {
  @Option(
      names = "--no-variations",
      description = "Write tests of the recorded calls alone, with no small variations of them.")
  private boolean none;

  boolean wanted() {
    return !none;
  }
}
