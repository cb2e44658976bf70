package dev.holdfast.core.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.core.WorkFolder;
import dev.holdfast.core.program.ClassIndex;
import dev.holdfast.core.program.ClassPathBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;

/** Two builds on disk, from texts in which {@code <<a ==> b>>} marks each change. */
record BuildPair(Path directory) {
  private static final Pattern CHANGE = Pattern.compile("(?s)<<(.*?) ==> (.*?)>>");

  /** Writes a resource, or writes and compiles a source file. */
  BuildPair add(String name, String text) throws IOException {
    for (String build : List.of("old", "new")) {
      Path root = directory.resolve(build);
      Path file = root.resolve(name);
      Files.createDirectories(file.getParent());
      Files.writeString(file, CHANGE.matcher(text).replaceAll(build.equals("old") ? "$1" : "$2"));
      if (name.endsWith(".java")) {
        assertThat(
                ToolProvider.getSystemJavaCompiler()
                    .run(
                        null,
                        null,
                        null,
                        "-proc:none",
                        "-nowarn",
                        "-cp",
                        root.toString(),
                        file.toString()))
            .isZero();
      }
    }
    return this;
  }

  ClassIndex index(String build) throws IOException {
    return new ClassPathBuilder(WorkFolder.in(directory)).add(directory.resolve(build)).build();
  }

  Changes compare(String ours, String theirs) throws IOException {
    return new Changes(new Bytecode(index(ours)), new Bytecode(index(theirs)));
  }
}
