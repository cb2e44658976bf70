package dev.holdfast.maven;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.eclipse.aether.RepositorySystem;
import org.jspecify.annotations.Nullable;

/** Records a program, or else the build's own tests, and writes tests from what it saw. */
@Mojo(name = "record", aggregator = true, threadSafe = true)
public final class RecordMojo extends HoldfastMojo {
  /** The command that starts the program. By default, this build's {@code mvn verify}. */
  @Parameter(property = "holdfast.command")
  private @Nullable String program;

  @Inject
  public RecordMojo(MavenSession session, RepositorySystem repositories) {
    super("record", session, repositories);
  }

  @Override
  List<String> lastWords() throws MojoExecutionException {
    List<String> words = new ArrayList<>(Collections.singletonList("--"));
    if (program == null) {
      words.add(maven().getPath());
      words.addAll(buildOptions());
      words.addAll(Arrays.asList("--batch-mode", "verify"));
    } else {
      words.addAll(split(program));
    }
    return words;
  }
}
