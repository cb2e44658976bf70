package dev.holdfast.agent;

import java.io.File;

/** What a controller asks of the agent in a running JVM, as the text that attaching passes on. */
public final class AgentRequest {
  /** Every command also flushes the recording. */
  public enum Command {
    START,
    PAUSE,
    RESUME,
    FLUSH
  }

  /** The first line of a reply. The second is the recording's path, or what went wrong. */
  public enum Reply {
    RECORDING,
    PAUSED,
    REFUSED
  }

  public final Command command;

  /** The agent answers here, in UTF-8. */
  public final File replyFile;

  /** Only {@link Command#START} reads them. */
  public final AgentOptions options;

  public AgentRequest(Command command, File replyFile, AgentOptions options) {
    this.command = command;
    this.replyFile = replyFile;
    this.options = options;
  }

  /** Whether the text is a request; other tools that attach pass plain options. */
  public static boolean isRequest(String text) {
    return text.indexOf('\n') > 0;
  }

  public static AgentRequest parse(String text) {
    String[] lines = text.split("\n", 3);
    return new AgentRequest(
        Command.valueOf(lines[0]), new File(lines[1]), AgentOptions.parse(lines[2]));
  }

  @Override
  public String toString() {
    return command + "\n" + replyFile.getAbsolutePath() + "\n" + options;
  }
}
