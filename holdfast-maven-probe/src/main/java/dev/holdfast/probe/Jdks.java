package dev.holdfast.probe;

import java.io.File;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.toolchain.Toolchain;
import org.apache.maven.toolchain.ToolchainManager;
import org.jspecify.annotations.Nullable;

/** Finds the JDKs that compile and test a module. */
final class Jdks {
  private final ToolchainManager known;
  private final MavenSession session;
  private @Nullable Toolchain chosen;

  Jdks(ToolchainManager known, MavenSession session) {
    this.known = known;
    this.session = session;
  }

  /** Call it during a step of the build: at any other time, Maven 4 refuses the question. */
  void noteChoice() {
    chosen = known.getToolchainFromBuildContext("jdk", session);
  }

  /** The first that one of the plugins asks for, or else the build's toolchain, or Maven's own. */
  File homeFor(List<MojoSettings> plugins) {
    for (MojoSettings plugin : plugins) {
      File requested = findRequestedHome(plugin);
      if (requested != null) {
        return requested;
      }
    }
    return chosen == null ? new File(System.getProperty("java.home")) : homeOf(chosen);
  }

  File getHome(MojoSettings plugin) {
    return homeFor(Collections.singletonList(plugin));
  }

  /** False if the plugin asks for a Java that is not known as a JDK. */
  boolean isResolvable(MojoSettings plugin) {
    return findRequestedHome(plugin) != null
        || (plugin.text("jvm").isEmpty() && plugin.map("jdkToolchain").isEmpty());
  }

  private @Nullable File findRequestedHome(MojoSettings plugin) {
    File java = new File(plugin.text("jvm"));
    File javac = new File(java.getParentFile(), java.getName().replace("java", "javac"));
    if (java.isAbsolute() && javac.isFile()) {
      return homeOf(javac);
    }
    Map<String, String> requirements = plugin.map("jdkToolchain");
    List<Toolchain> matching =
        requirements.isEmpty()
            ? Collections.emptyList()
            : known.getToolchains(session, "jdk", requirements);
    return matching.isEmpty() ? null : homeOf(matching.get(0));
  }

  private static File homeOf(Toolchain toolchain) {
    return homeOf(new File(toolchain.findTool("javac")));
  }

  private static File homeOf(File javac) {
    return javac.getParentFile().getParentFile();
  }
}
