package dev.holdfast.agent;

import static dev.holdfast.agent.Program.captureOf;
import static dev.holdfast.agent.Program.capturesOf;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.agent.recording.Capture;
import dev.holdfast.agent.recording.Launch;
import dev.holdfast.agent.recording.Recording;
import dev.holdfast.runtime.state.Node;
import dev.holdfast.runtime.state.Rebuilder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CaptureIT {
  private static final String JDKS = "dev.holdfast.agent.Program#jdks";

  @TempDir Path folder;

  @ParameterizedTest
  @MethodSource(JDKS)
  void capturesAServiceWithItsCollaboratorsAnswers(Path jdk) throws Exception {
    Program program = Program.named("shop", folder);
    Recording recording =
        program.recordUndisturbed(
            jdk,
            "include=shop",
            "-Dshop.password=tangerine-99",
            "-cp",
            "classes",
            "outside.Wiring",
            "two words",
            "--token",
            "k3y-of-the-shop");

    Capture sell = captureOf(recording, "Till#sell");
    assertThat(node(sell.receiver).fields).containsEntry("takings", 0);
    assertThat(sell.statics).containsOnlyKeys("shop.Till#sales").containsValue(41);
    assertThat(conversation(sell))
        .containsExactly(
            "shop.Pricing.cents[tea] = 240",
            "java.util.function.IntConsumer.accept[245] = null",
            "shop.Orders.save[{id=0, cents=245}] = {id=7, cents=245}");
    assertThat(sell.interactions.get(0).collaborator)
        .isSameAs(node(sell.receiver).fields.get("pricing"));
    assertThat(captureOf(recording, "Rates#cents").outcome.value).isEqualTo(240);

    Capture describe = captureOf(recording, "Till#describe");
    assertThat(conversation(describe)).containsExactly("shop.Orders.find[13] = database is down");
    assertThat(describe.outcome.value).isEqualTo("unknown");
    Capture refund = captureOf(recording, "Till#refund");
    assertThat(refund.outcome.thrown).isEqualTo("java.lang.IllegalArgumentException");
    assertThat(refund.outcome.message).isEqualTo("no order 1");

    assertThat(capturesOf(recording, "Till#fee"))
        .as("the first call and the one after a new branch, but not the super call")
        .extracting(capture -> capture.outcome.value)
        .containsExactly(5, 0);
    assertThat(capturesOf(recording, "#load")).isEmpty();

    assertThat(captureOf(recording, "Till#isOpen").answers)
        .extracting(answer -> answer.owner + " " + answer.name)
        .containsExactly("CLOCK ", "PROPERTY shop.password");

    assertThat(argument(recording, "Till#isReal").detail()).isEqualTo("shop.Order#NONE");
    assertThat(captureOf(recording, "Till#isReal").statics).isEmpty();
    assertThat(sell.onMainThread).isTrue();

    assertThat(recording.mainAnswers())
        .extracting(answer -> answer.owner)
        .containsExactly("CLOCK", "PROPERTY");

    Launch launch = recording.launch();
    assertThat(launch.mainClass).isEqualTo("outside.Wiring");
    assertThat(launch.mainEnded).isTrue();
    assertThat(launch.arguments).hasSize(3).startsWith("two words", "--token");
    assertThat(launch.options).singleElement().asString().startsWith("-Dshop.password=");
    assertThat(launch.classPath).containsExactly(program.classes.toRealPath().toString());
    assertThat(recording.includedClasses()).contains("shop.Till", "shop.Till$Express");
    assertThat(recording.isFinished()).isTrue();

    assertThat(captureOf(recording, "Till#logIn").masked).isTrue();
    assertThat(sell.masked).isFalse();
    assertThat(recording.counts().secretsReplaced).isGreaterThanOrEqualTo(4);
    assertThat(Files.readString(program.recordingFile(), ISO_8859_1))
        .doesNotContain("tangerine", "k3y-of");
  }

  @ParameterizedTest
  @MethodSource(JDKS)
  void survivesAwkwardInputs(Path jdk) throws Exception {
    Program program = Program.named("awkward", folder);
    Files.delete(program.classes.resolve("optional/Absent.class"));

    Recording recording =
        program.recordUndisturbed(jdk, "include=awkward", "-cp", "classes", "outside.Main");

    assertThat(conversation(captureOf(recording, "#lambda")))
        .containsExactly("java.util.function.Supplier.get[] = four");
    assertThat(argument(recording, "#anonymous").type).isEqualTo("outside.Main$1");
    assertThat(conversation(captureOf(recording, "#enhanced")))
        .containsExactly("awkward.Inputs$Account.balance[] = 12");
    assertThat(conversation(captureOf(recording, "#line")))
        .containsExactly("awkward.Inputs$Line.name[] = line");
    assertThat(conversation(captureOf(recording, "#rows")))
        .hasSize(5)
        .startsWith("java.sql.ResultSet.next[] = true", "java.sql.ResultSet.getInt[cents] = 25");
    assertThat(conversation(captureOf(recording, "#request")))
        .singleElement()
        .asString()
        .startsWith("javax.servlet.http.HttpServletRequest.getHeader[Authorization] = ")
        .doesNotContain("YW5uOm9wZW4");
    assertThat(
            new Rebuilder(getClass().getClassLoader(), stub -> stub)
                .build(argument(recording, "#lazy")))
        .isEqualTo(List.of("loaded"));
    assertThat(conversation(captureOf(recording, "#export")))
        .containsExactly("outside.Mapper.write[4] = [4]");
    List<Object> twice = captureOf(recording, "#twice").call.arguments;
    assertThat(twice.get(0)).isSameAs(twice.get(1));
    assertThat(argument(recording, "#dates").fields.values())
        .extracting(value -> node(value).kind)
        .containsExactly(Node.Kind.MADE, Node.Kind.MADE);
    assertThat(argument(recording, "#optional").detail()).contains("absent");
    assertThat(captureOf(recording, "#identity").outcome.value).isEqualTo(true);
    assertThat(captureOf(recording, "#touchy").outcome.message).isNull();
    assertThat((Object[]) argument(recording, "#grid").elements()).hasSize(120);
    assertThat(captureOf(recording, "#clob").outcome.value).isEqualTo(1);
    assertThat(captureOf(recording, "#chain").outcome.value).isEqualTo(true);
    assertThat(Files.size(program.recordingFile())).isLessThan(1 << 20);
    assertThat(recording.launch().mainEnded).as("main called exit").isTrue();
  }

  @Test
  void keepsConcurrentCallsApartAndDropsARace() throws Exception {
    Recording recording =
        Program.named("threads", folder)
            .recordUndisturbed(
                Program.OWN_JDK, "include=threads.Counter", "-cp", "classes", "threads.Main");

    assertThat(capturesOf(recording, "#readSlowly")).isEmpty();
    assertThat(recording.counts().races).isEqualTo(1);
    assertThat(captureOf(recording, "#twice").outcome.value).isEqualTo(42);
    assertThat(captureOf(recording, "#thrice").outcome.value).isEqualTo(9);
  }

  private static List<String> conversation(Capture capture) {
    return capture.interactions.stream()
        .map(
            asked ->
                asked.collaborator.type
                    + "."
                    + asked.call.name
                    + asked.call.arguments.stream().map(CaptureIT::text).toList()
                    + " = "
                    + (asked.outcome.thrown == null
                        ? text(asked.outcome.value)
                        : asked.outcome.message))
        .toList();
  }

  private static String text(Object value) {
    return Objects.toString(value instanceof Node node ? node.fields : value);
  }

  private static Node argument(Recording recording, String method) {
    return node(captureOf(recording, method).call.arguments.get(0));
  }

  private static Node node(Object value) {
    return (Node) value;
  }
}
