package dev.holdfast.maven;

import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Properties;
import org.apache.maven.execution.MavenExecutionRequest;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.Expand;
import org.codehaus.plexus.util.cli.CommandLineUtils;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.resolution.ArtifactRequest;
import org.jspecify.annotations.Nullable;

/** Runs one Holdfast command for the whole build, in a JVM of its own. */
abstract class HoldfastMojo extends AbstractMojo {
  private static final boolean WINDOWS = File.separatorChar == '\\';

  /** Further words for the command, as on Holdfast's command line. */
  @Parameter(property = "holdfast.args")
  private @Nullable String args;

  /** An unpacked release archive, to use in place of the one in the repository. */
  @Parameter(property = "holdfast.home")
  private @Nullable File home;

  /** A JDK 17 or later for Holdfast itself, if Maven runs on an older one. */
  @Parameter(property = "holdfast.javaHome", defaultValue = "${env.HOLDFAST_JAVA_HOME}")
  private @Nullable String javaHome;

  @Parameter(defaultValue = "${plugin.version}", readonly = true)
  private String version = "";

  private final MavenSession session;
  private final RepositorySystem repositories;
  private final String command;

  HoldfastMojo(String command, MavenSession session, RepositorySystem repositories) {
    this.command = command;
    this.session = session;
    this.repositories = repositories;
  }

  /** Whether the command asks Maven about the project, and so needs this run's options. */
  boolean readsTheBuild() {
    return true;
  }

  /** The words that end the command. */
  List<String> lastWords() throws MojoExecutionException {
    return Collections.emptyList();
  }

  @Override
  public void execute() throws MojoExecutionException, MojoFailureException {
    File installation = home != null ? home : unpack();
    List<String> words =
        new ArrayList<>(WINDOWS ? Collections.emptyList() : Collections.singletonList("sh"));
    words.add(new File(installation, WINDOWS ? "holdfast.cmd" : "holdfast").getPath());
    words.add(command);
    if (readsTheBuild()) {
      buildOptions().forEach(option -> words.add("--build-option=" + option));
    }
    words.addAll(split(args));
    words.addAll(lastWords());
    int status = run(words);
    if (status != 0) {
      throw new MojoFailureException(
          "holdfast " + command + " ended with status " + status + ". It says why above.");
    }
  }

  /** The script that started this Maven. */
  static File maven() {
    return new File(System.getProperty("maven.home"), WINDOWS ? "bin/mvn.cmd" : "bin/mvn");
  }

  /** What makes another run of Maven see the build as this one does. */
  List<String> buildOptions() {
    MavenExecutionRequest request = session.getRequest();
    List<String> options = new ArrayList<>();
    if (request.isOffline()) {
      options.add("--offline");
    }
    File settings = request.getUserSettingsFile();
    if (settings != null && settings.isFile()) {
      options.add("--settings=" + settings);
    }
    request.getActiveProfiles().forEach(profile -> options.add("-P" + profile));
    request.getInactiveProfiles().forEach(profile -> options.add("-P!" + profile));
    Properties properties = request.getUserProperties();
    properties.stringPropertyNames().stream()
        .filter(name -> !name.startsWith("holdfast."))
        .sorted()
        .forEach(name -> options.add("-D" + name + "=" + properties.getProperty(name)));
    return options;
  }

  static List<String> split(@Nullable String line) throws MojoExecutionException {
    try {
      return Arrays.asList(CommandLineUtils.translateCommandline(line));
    } catch (Exception e) {
      throw new MojoExecutionException("Close the quotes in: " + line, e);
    }
  }

  private int run(List<String> words) throws MojoExecutionException {
    ProcessBuilder builder =
        new ProcessBuilder(words).directory(session.getCurrentProject().getBasedir()).inheritIO();
    builder
        .environment()
        .merge("PATH", maven().getParent(), (old, bin) -> bin + File.pathSeparator + old);
    // The command ends with this JVM. The name is PID@HOST; Java 8 has no other API for the PID.
    String jvmName = ManagementFactory.getRuntimeMXBean().getName();
    builder.environment().put("HOLDFAST_PARENT_PID", jvmName.replaceFirst("@.*", ""));
    if (javaHome != null) {
      builder.environment().put("HOLDFAST_JAVA_HOME", javaHome);
    }
    try {
      return builder.start().waitFor();
    } catch (IOException e) {
      throw new MojoExecutionException("Cannot run " + words.get(0) + ". Check holdfast.home.", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new MojoExecutionException("Interrupted.", e);
    }
  }

  /** Not into target, which a recorded {@code mvn clean verify} would take away. */
  private File unpack() throws MojoExecutionException {
    MavenProject project = session.getCurrentProject();
    ArtifactRequest request =
        new ArtifactRequest(
            new DefaultArtifact("dev.holdfast:holdfast-cli:zip:dist:" + version),
            project.getRemotePluginRepositories(),
            null);
    try {
      File archive =
          repositories
              .resolveArtifact(session.getRepositorySession(), request)
              .getArtifact()
              .getFile();
      File folder =
          new File(project.getBasedir(), ".holdfast/installations/" + archive.lastModified());
      if (!folder.exists()) {
        File partial = new File(folder + ".partial");
        Expand expand = new Expand();
        expand.setSrc(archive);
        expand.setDest(partial);
        expand.execute();
        Files.move(partial.toPath(), folder.toPath());
      }
      return new File(folder, "holdfast-" + version);
    } catch (Exception e) {
      throw new MojoExecutionException(
          "Cannot get Holdfast's release archive. Install it with `./mvnw install -Prelease`,"
              + " or name an unpacked one with -Dholdfast.home.",
          e);
    }
  }
}
