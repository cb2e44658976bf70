package dev.holdfast.maven;

import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugins.annotations.Mojo;
import org.eclipse.aether.RepositorySystem;

/** Searches for inputs, then writes tests. */
@Mojo(name = "explore", aggregator = true, threadSafe = true)
public final class ExploreMojo extends HoldfastMojo {
  @Inject
  public ExploreMojo(MavenSession session, RepositorySystem repositories) {
    super("explore", session, repositories);
  }
}
