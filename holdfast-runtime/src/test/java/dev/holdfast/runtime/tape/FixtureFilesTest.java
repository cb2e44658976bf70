package dev.holdfast.runtime.tape;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Collections;
import java.util.Random;
import org.junit.jupiter.api.Test;

class FixtureFilesTest {
  @Test
  void restoresAnyTextAfterItsLineEndsWereConverted() {
    Random random = new Random(1);
    for (int i = 0; i < 2000; i++) {
      byte[] content = new byte[random.nextInt(8)];
      for (int index = 0; index < content.length; index++) {
        content[index] = (byte) "a\r\n\u00e9".charAt(random.nextInt(4));
      }
      String name = FixtureFiles.getResourceName("in/a.txt", content);
      String stored = new String(FixtureFiles.encode(content), ISO_8859_1);
      for (String checkedOut :
          Arrays.asList(stored, stored.replace("\r\n", "\n"), stored.replaceAll("\r?\n", "\r\n"))) {
        assertThat(FixtureFiles.decode(name, checkedOut.getBytes(ISO_8859_1))).isEqualTo(content);
      }
    }
  }

  @Test
  void keepsTheNamesThatReleasedTestsUse() {
    byte[] content = String.join("", Collections.nCopies(200, "a line\n")).getBytes(ISO_8859_1);

    assertThat(FixtureFiles.getResourceName("unix.txt", content))
        .isEqualTo("unix.txt-uhlde4q.fixture");
  }

  @Test
  void leavesAUsersOwnResourceAsItIs() {
    byte[] edited = "a\r\nb\r\n".getBytes(ISO_8859_1);

    assertThat(FixtureFiles.decode("unix.txt-uhlde4q.fixture", edited)).isEqualTo(edited);
  }
}
