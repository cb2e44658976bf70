package dev.holdfast.maven;

import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugins.annotations.Mojo;
import org.eclipse.aether.RepositorySystem;

/** Writes tests from the recordings in .holdfast. */
@Mojo(name = "generate", aggregator = true, threadSafe = true)
public final class GenerateMojo extends HoldfastMojo {
  @Inject
  public GenerateMojo(MavenSession session, RepositorySystem repositories) {
    super("generate", session, repositories);
  }
}
