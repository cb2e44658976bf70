package dev.holdfast.walk.web;

import static java.util.Objects.requireNonNull;

import dev.holdfast.core.AtomicFiles;
import dev.holdfast.core.BadInput;
import dev.holdfast.core.Progress;
import dev.holdfast.core.WorkFolder;
import dev.holdfast.core.findings.FindingsReport;
import dev.holdfast.core.settings.Settings;
import dev.holdfast.core.workers.Installation;
import dev.holdfast.walk.Budget;
import dev.holdfast.walk.browser.Chromium;
import dev.holdfast.worker.host.FenceAgent;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Properties;
import java.util.function.Supplier;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;

/** Walks a server that Holdfast has started itself, and that is kept from other hosts. */
public final class ServerWalk {
  private static final Duration LONGEST_START = Duration.ofMinutes(5);

  private final WebWalk walk;
  private final URI start;
  private final Progress progress;

  /** Checks all that can be checked before the server is started. */
  public ServerWalk(String url, WebOptions options, Settings settings, Progress progress) {
    this.progress = progress;
    walk = new WebWalk(url, options, settings, progress);
    start = walk.site().start();
    var unused = Chromium.require(walk.site().settings().browser());
    if (isListening(start)) {
      throw new BadInput(
          "Something is answering at " + start + " already.",
          "Stop it, so that the server which is walked is the one recorded.");
    }
    walk.site().consent().allow(walk.site().origin());
  }

  /** The JVM option that blocks the server's connections to hosts that were not allowed. */
  public String fenceOption(Installation installation, WorkFolder work) throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest.getMainAttributes().putValue("Premain-Class", FenceAgent.class.getName());
    manifest.getMainAttributes().putValue("Can-Retransform-Classes", "true");
    Properties settings = new Properties();
    settings.put("hosts", String.join(" ", walk.site().hosts().all()));
    settings.put(
        "classPath",
        installation.workerClassPath().stream()
            .map(Path::toString)
            .collect(Collectors.joining(File.pathSeparator)));
    String classFile = FenceAgent.class.getName().replace('.', '/') + ".class";
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JarOutputStream jar = new JarOutputStream(bytes, manifest);
        InputStream agent = FenceAgent.class.getResourceAsStream("/" + classFile)) {
      jar.putNextEntry(new JarEntry(classFile));
      requireNonNull(agent).transferTo(jar);
      jar.putNextEntry(new JarEntry(FenceAgent.SETTINGS));
      settings.store(jar, null);
    }
    Path file = work.folder("walk").resolve("fence.jar");
    AtomicFiles.write(file, bytes.toByteArray());
    return "-javaagent:" + file;
  }

  /** Waits for the server to listen, then walks it. The budget is asked for only then. */
  public FindingsReport run(Process server, Supplier<Budget> budget, long seed) throws IOException {
    Instant giveUp = Instant.now().plus(LONGEST_START);
    while (!isListening(start)) {
      if (!server.isAlive() || Instant.now().isAfter(giveUp)) {
        String fate =
            server.isAlive()
                ? "still does not answer"
                : "ended with status " + server.exitValue() + " before it answered";
        throw new BadInput(
            "The server " + fate + " at " + start + ".",
            "Check its output above, and the port in --walk.");
      }
      progress.show("Waiting for " + start);
      java.util.concurrent.locks.LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
    }
    return walk.run(budget.get(), seed);
  }

  static boolean isListening(URI start) {
    int usualPort = start.getScheme().equalsIgnoreCase("https") ? 443 : 80;
    try (Socket socket = new Socket()) {
      socket.connect(
          new InetSocketAddress(start.getHost(), start.getPort() < 0 ? usualPort : start.getPort()),
          1000);
      return true;
    } catch (IOException notYet) {
      return false;
    }
  }
}
