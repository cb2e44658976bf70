package dev.holdfast.maven;

import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugins.annotations.Mojo;
import org.eclipse.aether.RepositorySystem;

/** Writes the HTML report. */
@Mojo(name = "report", aggregator = true, threadSafe = true)
public final class ReportMojo extends HoldfastMojo {
  @Inject
  public ReportMojo(MavenSession session, RepositorySystem repositories) {
    super("report", session, repositories);
  }

  @Override
  boolean readsTheBuild() {
    return false;
  }
}
