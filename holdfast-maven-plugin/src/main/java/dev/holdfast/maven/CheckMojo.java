package dev.holdfast.maven;

import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugins.annotations.Mojo;
import org.eclipse.aether.RepositorySystem;

/** Compiles afresh, runs the tests, and shows what changed. */
@Mojo(name = "check", aggregator = true, threadSafe = true)
public final class CheckMojo extends HoldfastMojo {
  @Inject
  public CheckMojo(MavenSession session, RepositorySystem repositories) {
    super("check", session, repositories);
  }
}
