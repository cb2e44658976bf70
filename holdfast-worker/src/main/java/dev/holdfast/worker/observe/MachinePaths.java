package dev.holdfast.worker.observe;

import dev.holdfast.runtime.tape.Places;
import dev.holdfast.worker.host.Scratch;
import dev.holdfast.worker.protocol.Draft;
import dev.holdfast.worker.trace.ClassPath;
import java.io.File;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The folders of this worker, its JDK and the program. A test that names one fails elsewhere. */
public final class MachinePaths {
  private final List<String> folders = new ArrayList<>();

  MachinePaths(ClassPath program) {
    folders.add(String.valueOf(Scratch.folder().getParent()));
    folders.add(System.getProperty("java.home"));
    folders.addAll(Arrays.asList(System.getProperty("java.class.path").split(File.pathSeparator)));
    folders.addAll(program.paths());
  }

  public boolean areIn(String text) {
    return text.indexOf('/') >= 0
        && folders.stream().anyMatch(folder -> Places.indexOf(folder, text, 0) >= 0);
  }

  public boolean areIn(Draft draft) {
    return draft.statements.stream().anyMatch(statement -> areIn(statement.text))
        || draft.resources.values().stream()
            .anyMatch(data -> areIn(new String(data, StandardCharsets.UTF_8)));
  }
}
