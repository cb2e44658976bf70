package dev.holdfast.runtime.state.java8;

import dev.holdfast.runtime.state.Rebuilder;
import dev.holdfast.runtime.state.Snapshot;
import dev.holdfast.runtime.state.StateText;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * {@code take FOLDER} stores every sample; {@code rebuild FOLDER} compares. Prints what is wrong.
 */
final class RoundTrip {
  private static final int GRAPHS = 300;

  private RoundTrip() {}

  public static void main(String[] arguments) throws Exception {
    List<Sample<?>> samples = new ArrayList<>(new JdkSamples().all);
    samples.addAll(Program.samples());
    for (int seed = 0; seed < GRAPHS; seed++) {
      samples.add(RandomGraph.sample(seed));
    }
    for (int i = 0; i < samples.size(); i++) {
      Path file = Paths.get(arguments[1], i + ".state");
      try {
        if (arguments[0].equals("take")) {
          take(samples.get(i), file);
        } else {
          rebuild(samples.get(i), file);
        }
      } catch (RuntimeException e) {
        System.out.println(file.getFileName() + ": " + e);
      }
    }
    System.out.print("done");
  }

  private static void take(Sample<?> sample, Path file) throws Exception {
    Object live = sample.maker.call();
    Program.calls = 0;
    Object value = new Snapshot(object -> null, 100_000).take(live);
    String text = StateText.write(Collections.singletonMap("sample", value));
    Files.write(file, text.getBytes(StandardCharsets.US_ASCII));
    expect(0, Program.calls);
    expect(text, StateText.write(StateText.read(text)));
    expect(sample.observe(sample.maker.call()), sample.observe(live));
  }

  private static void rebuild(Sample<?> sample, Path file) throws Exception {
    String text = new String(Files.readAllBytes(file), StandardCharsets.US_ASCII);
    Rebuilder rebuilder = new Rebuilder(RoundTrip.class.getClassLoader(), stub -> stub);
    Object rebuilt = rebuilder.build(StateText.read(text).get("sample"));
    expect(sample.observe(sample.maker.call()), sample.observe(rebuilt));
  }

  private static void expect(Object expected, Object actual) {
    if (!expected.equals(actual)) {
      throw new IllegalStateException("expected " + expected + " but got " + actual);
    }
  }
}
