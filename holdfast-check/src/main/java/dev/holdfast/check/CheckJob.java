package dev.holdfast.check;

import dev.holdfast.check.run.TestPatterns;
import dev.holdfast.core.Progress;
import java.io.PrintStream;
import java.nio.file.Path;

/**
 * What check, watch and accept are all given.
 *
 * @param here the working folder, with links resolved
 * @param settingsFolder the project's folder, if it has no build file
 * @param out where results go
 */
public record CheckJob(
    CheckSettings settings,
    TestPatterns patterns,
    Path here,
    Path settingsFolder,
    PrintStream out,
    Progress progress) {}
