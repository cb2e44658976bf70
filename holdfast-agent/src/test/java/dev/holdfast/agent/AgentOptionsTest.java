package dev.holdfast.agent;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import org.junit.jupiter.api.Test;

class AgentOptionsTest {
  @Test
  void aPathMayHoldTheOptionsOwnPunctuation() {
    File folder = new File("a,b=c%2C d").getAbsoluteFile();

    AgentOptions read = AgentOptions.parse(new AgentOptions().recordings(folder).toString());

    assertThat(read.recordingsFolder()).isEqualTo(folder);
  }
}
