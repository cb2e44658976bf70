package dev.holdfast.agent.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdfast.agent.AgentOptions;
import dev.holdfast.agent.AgentRequest;
import dev.holdfast.agent.AgentRequest.Command;
import dev.holdfast.agent.AgentRequest.Reply;
import dev.holdfast.agent.jvm.JdkAccess;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.instrument.Instrumentation;
import java.net.URISyntaxException;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Takes the JVM's requests inside the agent's own class loader, one at a time. */
public final class Door implements BiConsumer<String, Instrumentation> {
  private @Nullable JdkAccess jdk;
  private @Nullable Session session;

  /** The request is "launch:" or "attach:", then what the JVM was given. */
  @Override
  public void accept(String request, Instrumentation instrumentation) {
    String text = request.substring(request.indexOf(':') + 1);
    boolean attached = request.startsWith("attach:");
    if (attached && AgentRequest.isRequest(text)) {
      answer(AgentRequest.parse(text), instrumentation);
    } else if (session == null) {
      start(AgentOptions.parse(text), instrumentation, attached);
    }
  }

  private void answer(AgentRequest request, Instrumentation instrumentation) {
    String reply;
    try {
      Session current = obey(request, instrumentation);
      current.flush();
      reply = (current.isPaused() ? Reply.PAUSED : Reply.RECORDING) + "\n" + current.file;
    } catch (IllegalArgumentException e) {
      reply = Reply.REFUSED + "\n" + e.getMessage();
    }
    try (OutputStream out = new FileOutputStream(request.replyFile)) {
      out.write(reply.getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Session obey(AgentRequest request, Instrumentation instrumentation) {
    Session current = session;
    if (request.command == Command.START) {
      if (current != null) {
        throw new IllegalArgumentException("it is already recording, to " + current.file);
      }
      return start(request.options, instrumentation, true);
    }
    if (current == null) {
      throw new IllegalArgumentException("it is not recording");
    }
    if (request.command != Command.FLUSH) {
      current.setPaused(request.command == Command.PAUSE);
    }
    return current;
  }

  private Session start(AgentOptions options, Instrumentation instrumentation, boolean attached) {
    try {
      if (jdk == null) {
        JdkAccess access = new JdkAccess(instrumentation);
        access.defineBridge();
        jdk = access;
      }
      Session started = new Session(options, jdk);
      session = started;
      started.watch(instrumentation, attached);
      return started;
    } catch (IOException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    } catch (ReflectiveOperationException | URISyntaxException e) {
      throw new IllegalArgumentException("this JVM is not supported: " + e, e);
    }
  }
}
