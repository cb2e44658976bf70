package dev.holdfast.cli;

import static java.util.stream.Collectors.joining;

import dev.holdfast.core.workers.Installation;
import java.io.File;
import java.nio.file.Path;
import picocli.CommandLine.Command;

@Command(
    name = "classpath",
    description = "Print, as a class path, the Holdfast jars that generated tests may need.")
final class ClasspathCommand implements Runnable {
  @Override
  public void run() {
    System.out.println(
        Installation.find().runtimeJars().stream()
            .map(Path::toString)
            .collect(joining(File.pathSeparator)));
  }
}
