package dev.holdfast.maven;

import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugins.annotations.Mojo;
import org.eclipse.aether.RepositorySystem;

/** Rewrites the failing tests' expected values. */
@Mojo(name = "accept", aggregator = true, threadSafe = true)
public final class AcceptMojo extends HoldfastMojo {
  @Inject
  public AcceptMojo(MavenSession session, RepositorySystem repositories) {
    super("accept", session, repositories);
  }
}
