package dev.holdfast.maven;

import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugins.annotations.Mojo;
import org.eclipse.aether.RepositorySystem;

/** Compares a program's output and errors with files. */
@Mojo(name = "golden", aggregator = true, threadSafe = true)
public final class GoldenMojo extends HoldfastMojo {
  @Inject
  public GoldenMojo(MavenSession session, RepositorySystem repositories) {
    super("golden", session, repositories);
  }

  @Override
  boolean readsTheBuild() {
    return false;
  }
}
