package dev.holdfast.cli;

import dev.holdfast.core.ResultFormat;
import dev.holdfast.walk.web.ConsentPrompt;
import dev.holdfast.walk.web.WebOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that opens a browser. */
final class BrowserOptions {
  @Option(
      names = "--allow-host",
      paramLabel = "HOST",
      description = "A host other than this machine that may be walked or asked. Repeatable.")
  private List<String> allowHosts = new ArrayList<>();

  @Option(
      names = "--allow-writes",
      description = "Let the page change and delete data on the server that is walked.")
  private boolean allowWrites;

  @Option(
      names = "--allow-writes-to",
      paramLabel = "ORIGIN",
      description = "The same for another server, such as http://localhost:8081. Repeatable.")
  private List<String> allowWritesTo = new ArrayList<>();

  @Option(names = "--headed", description = "Show the browser, with each action highlighted.")
  private boolean headed;

  @Option(
      names = "--record-replies",
      paramLabel = "FILE",
      description = "Save the server's replies to the page's scripts.")
  @ResultFile(ResultFormat.REPLIES)
  private @Nullable Path recordReplies;

  @Option(
      names = "--play-replies",
      paramLabel = "FILE",
      description = "Answer the page's scripts from saved replies.")
  private @Nullable Path playReplies;

  private final ConsentPrompt prompt = new ConsentPrompt();

  WebOptions toWebOptions() {
    return new WebOptions(
        allowHosts, allowWrites, allowWritesTo, prompt, headed, recordReplies, playReplies);
  }
}
