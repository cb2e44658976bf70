package dev.holdfast.runtime;

import static dev.holdfast.runtime.Sent.asSent;
import static dev.holdfast.runtime.Sent.copyingArguments;
import static dev.holdfast.runtime.Sent.hasContent;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.verify;

import dev.holdfast.runtime.content.ContentComparison;
import dev.holdfast.runtime.content.PatternParser;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class SentTest {
  interface Outbox {
    void send(Message message);
  }

  /** A mutable argument. */
  public static final class Message {
    public String subject = "";
    public int priority;
    public final List<String> recipients = new ArrayList<>();
  }

  @Test
  void matchesEachCallWithTheContentThatItHadThen() {
    Outbox outbox = mock(Outbox.class, copyingArguments());
    Message message = new Message();
    message.subject = "it's late";
    message.recipients.add("ada");
    outbox.send(message);
    message.recipients.clear();
    message.priority = 2;
    outbox.send(message);
    message.subject = "never sent";

    verify(outbox, asSent()).send(hasContent("Message(subject='it\\'s late', recipients=['ada'])"));
    verify(outbox, asSent()).send(hasContent("Message(subject=*, priority=2)"));
    assertThatThrownBy(
            () -> verify(outbox, asSent()).send(hasContent("Message(subject='never sent')")))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("argument.subject was 'it\\'s late', expected 'never sent'");
  }

  @Test
  void anOmittedPropertyMustBeUnset() {
    Message message = new Message();
    message.priority = 2;

    assertThat(findMismatch("Message(subject='')", message))
        .isEqualTo("argument.priority was 2, expected it to be unset");
  }

  @Test
  void listsHaveAnOrderAndSetsAndMapsHaveNone() {
    assertThat(findMismatch("[2, 1]", Arrays.asList(1, 2)))
        .isEqualTo("argument[0] was 1, expected 2");
    assertThat(findMismatch("[1, 2 more]", new int[] {1, 2}))
        .isEqualTo("argument had 2 elements, expected 3");
    assertThat(findMismatch("{*, 1}", new TreeSet<>(Arrays.asList(1, 2)))).isNull();
    assertThat(findMismatch("{'a': 2}", Collections.singletonMap("a", 1)))
        .isEqualTo("argument did not contain 'a': 2");
  }

  @Test
  void aToleranceAppliesToFloatingPointNumbers() {
    assertThat(
            ContentComparison.findMismatch(PatternParser.parse("[1.0]"), Arrays.asList(1.05), 0.1))
        .isNull();
    assertThat(findMismatch("[1.0]", Arrays.asList(1.05))).isNotNull();
  }

  @Test
  void parsingKeepsAPatternsText() {
    String text = "A(b=[1, 'x, \\\\)', 3 more], #c={'k': (d=*)}, e=null)";

    assertThat(PatternParser.parse(text)).hasToString(text);
  }

  @Test
  void aMalformedPatternIsRejectedWithItsIndex() {
    assertThatThrownBy(() -> PatternParser.parse("A(b=1"))
        .hasMessageContaining("Expected , at index 5");
    assertThatThrownBy(() -> PatternParser.parse("'open"))
        .hasMessageContaining("Expected ' at index 5");
  }

  private static @Nullable String findMismatch(String pattern, Object argument) {
    return ContentComparison.findMismatch(PatternParser.parse(pattern), argument, 0);
  }
}
