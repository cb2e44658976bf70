package dev.holdfast.golden.run;

import static java.util.stream.Collectors.joining;

import dev.holdfast.agent.rules.Rules;
import dev.holdfast.golden.command.JavaCommand;
import dev.holdfast.golden.host.Host;
import dev.holdfast.golden.host.Reply;
import dev.holdfast.golden.host.Request;
import dev.holdfast.golden.host.SandboxAgent;
import dev.holdfast.runtime.tape.Loggers;
import dev.holdfast.worker.guard.Guards;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/** The {@link Host} process of one scratch folder, started when first needed. */
final class WarmJvm {
  /** Each System.exit leaves a waiting thread, and with it that case's classes. */
  private static final int CASES_PER_PROCESS = 1000;

  private final Path folder;
  private final Path agentJar;
  private final Limits limits;
  private volatile @Nullable Process process;
  private String java = "";
  private int cases;

  WarmJvm(Path folder, Path agentJar, Limits limits) {
    this.agentJar = agentJar;
    this.folder = folder;
    this.limits = limits;
  }

  Ending run(JavaCommand command, @Nullable Path input, long deadline)
      throws IOException, NeedsProcess {
    Process host = started(command.java());
    CompletableFuture<Boolean> answered = new CompletableFuture<>();
    CompletableFuture<Boolean> killed =
        answered
            .completeOnTimeout(false, deadline - System.nanoTime(), TimeUnit.NANOSECONDS)
            .thenApply(inTime -> !inTime && host.toHandle().destroyForcibly());
    Reply reply;
    try {
      new Request(
              command.classPath(),
              command.mainClass(),
              command.arguments(),
              Objects.toString(input, ""),
              limits.outputBytes())
          .writeTo(new DataOutputStream(host.getOutputStream()));
      reply = Reply.readFrom(new DataInputStream(host.getInputStream()));
    } catch (IOException e) {
      reply = Reply.unfit("it ended the JVM");
    }
    answered.complete(true);
    String obstacle = killed.join() ? "it ran out of time" : reply.obstacle;
    if (!obstacle.isEmpty()) {
      stop();
      throw new NeedsProcess(obstacle);
    }
    return new Ending(reply.out, reply.err, reply.status, null);
  }

  private Process started(String wantedJava) throws IOException {
    if (++cases > CASES_PER_PROCESS || !wantedJava.equals(java)) {
      stop();
    }
    Process host = process;
    if (host == null) {
      String classPath =
          Stream.of(Host.class, ClassReader.class, Guards.class, Rules.class, Loggers.class)
              .map(type -> location(type).toString())
              .collect(joining(File.pathSeparator));
      writeAgentJar();
      // Classes that live for one case never repay the optimising compiler.
      host =
          ProcessTree.builderIn(folder)
              .command(
                  wantedJava,
                  "-XX:+UseSerialGC",
                  "-XX:TieredStopAtLevel=1",
                  "-XX:-UsePerfData",
                  "-javaagent:" + agentJar,
                  "-cp",
                  classPath,
                  Host.class.getName())
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start();
      process = host;
      java = wantedJava;
      cases = 1;
    }
    return host;
  }

  /** The jar holds only a manifest: the agent's class is on the host's class path. */
  private void writeAgentJar() throws IOException {
    Manifest manifest = new Manifest();
    Attributes attributes = manifest.getMainAttributes();
    attributes.put(Attributes.Name.MANIFEST_VERSION, "1.0");
    attributes.putValue("Premain-Class", SandboxAgent.class.getName());
    attributes.putValue("Can-Retransform-Classes", "true");
    new JarOutputStream(Files.newOutputStream(agentJar), manifest).close();
  }

  /** May be called from any thread. */
  void stop() {
    Process host = process;
    process = null;
    if (host != null) {
      host.destroyForcibly().onExit().join();
    }
  }

  private static Path location(Class<?> type) {
    return Path.of(URI.create(type.getProtectionDomain().getCodeSource().getLocation().toString()));
  }
}
