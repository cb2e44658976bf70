package dev.holdfast.worker.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.worker.protocol.Draft;
import dev.holdfast.worker.protocol.Framework;
import java.math.BigDecimal;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LiteralsTest {
  private static final String AWKWARD = "\\u\"'*/\n\r\t\0\u0001\u0002 0a{}%$\u2028\ud800\udc00";

  @Test
  void anyValueCompilesBackToItself(@TempDir Path folder) throws Exception {
    List<Object> values = values(new Random(1));
    Syntax syntax = new Syntax(Access.PUBLIC, Framework.JUNIT5, new Draft("", "", ""));
    String elements =
        values.stream()
            .map(value -> Literals.spell(value, syntax).text)
            .collect(Collectors.joining(",\n"))
            .replaceAll("\u0001([\\w.]+)/(\\w+)\u0002", "$1.$2");
    Path source = folder.resolve("Spelled.java");
    Files.writeString(
        source,
        "public class Spelled { public static Object[] all = {" + elements + "}; }",
        StandardCharsets.US_ASCII);

    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, source.toString()))
        .isZero();

    try (URLClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
      Object[] compiled = (Object[]) loader.loadClass("Spelled").getField("all").get(null);
      assertThat(compiled).containsExactly(values.toArray());
    }
  }

  private static List<Object> values(Random random) {
    List<Object> values =
        new ArrayList<>(
            List.of(
                Double.NaN,
                -0.0,
                Float.NEGATIVE_INFINITY,
                Double.MIN_VALUE,
                Long.MIN_VALUE,
                Integer.MIN_VALUE,
                "NaN",
                "-Infinity",
                new int[3],
                new short[][] {{1, -2}, {}}));
    for (int i = 0; i < 150; i++) {
      StringBuilder text = new StringBuilder();
      random.ints(i % 12, 0, AWKWARD.length()).forEach(at -> text.append(AWKWARD.charAt(at)));
      values.add(text.append((char) random.nextInt()).toString());
      values.add(AWKWARD.charAt(i % AWKWARD.length()));
      values.add(Double.longBitsToDouble(random.nextLong()));
      values.add(Float.intBitsToFloat(random.nextInt()));
      values.add(new byte[] {(byte) random.nextInt()});
      values.add(BigDecimal.valueOf(random.nextLong(), random.nextInt(40) - 20));
      values.add(Instant.ofEpochSecond(random.nextInt(), i));
    }
    return values;
  }
}
