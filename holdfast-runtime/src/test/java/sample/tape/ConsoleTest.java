package sample.tape;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.runtime.Console;
import java.io.PrintStream;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;

class ConsoleTest {
  @Test
  void capturesBothStreamsButNoStackTrace() {
    PrintStream before = System.out;
    try (Console outer = Console.capture();
        Console console = Console.capture()) {
      System.out.print("héllo\r\n");
      System.err.println("oops");
      Exception quiet = new Exception("left out of the capture");
      quiet.setStackTrace(new StackTraceElement[0]);
      quiet.printStackTrace();
      assertThat(console.out()).isEqualTo("héllo\n");
      assertThat(console.err()).isEqualTo("oops\n");
      assertThat(outer.out()).isEmpty();
    }
    assertThat(System.out).isSameAs(before);
  }

  @Test
  void keepsLogsOnlyWhenAsked() {
    try (Console console = Console.capture()) {
      Logger.getAnonymousLogger().info("left out of the capture");
      assertThat(console.err()).isEmpty();
      console.withLogs();
      Logger.getAnonymousLogger().warning("low stock");
      assertThat(console.err()).isEqualTo("WARNING: low stock\n");
    }
  }
}
