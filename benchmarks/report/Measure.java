import dev.holdfast.agent.rules.Rules;
import dev.holdfast.core.AtomicFiles;
import dev.holdfast.core.WorkFolder;
import dev.holdfast.core.facts.Facts;
import dev.holdfast.core.facts.Ids;
import dev.holdfast.core.facts.TestFacts;
import dev.holdfast.core.program.ClassFiles;
import dev.holdfast.core.write.TestChecksums;
import dev.holdfast.report.code.ClassCode;
import dev.holdfast.report.code.CodeReader;
import dev.holdfast.report.code.Stretch;
import dev.holdfast.walk.browser.Chromium;
import dev.holdfast.walk.browser.DevTools;
import dev.holdfast.walk.browser.Hosts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.LongStream;
import javax.tools.ToolProvider;

/**
 * Times how long a large report takes to open.
 *
 * <p>{@code make FOLDER CLASSES} writes a program with made-up facts; run {@code holdfast report}
 * there. {@code open FILE} loads the page five times, each in a new tab.
 */
public final class Measure {
  private static final String METHOD =
      """
        public int rule%d(int amount, String code) {
          if (code.isEmpty()) {
            throw new IllegalArgumentException("No code");
          }
          if (amount > %d) {
            total += amount / 2;
          }
          return total - code.length();
        }
      """;

  /** Resolves to the milliseconds from the start of navigation until the treemap is painted. */
  private static final String PAINTED =
      """
      window.painted = new Promise(done => {
        const look = () => requestAnimationFrame(() =>
            document.querySelector('.tile') ? setTimeout(() => done(performance.now())) : look());
        look();
      });
      """;

  public static void main(String[] args) throws IOException {
    Path path = Path.of(args[1]).toAbsolutePath();
    if (args[0].equals("make")) {
      make(path, Integer.parseInt(args[2]));
    } else {
      open(path);
    }
  }

  private static void make(Path folder, int count) throws IOException {
    Random random = new Random(1);
    Path classes = folder.resolve("classes");
    List<String> javac = new ArrayList<>(List.of("-g", "-proc:none", "-d", classes.toString()));
    Map<String, byte[]> classFiles = new TreeMap<>();
    for (int i = 0; i < count; i++) {
      String packageName = "com.acme.part" + (int) (Math.pow(random.nextDouble(), 2) * count / 25);
      StringBuilder text = new StringBuilder();
      text.append("package %s;\npublic class Rules%d {\n  int total;\n".formatted(packageName, i));
      for (int method = 1 + random.nextInt(29); method > 0; method--) {
        text.append(METHOD.formatted(method, random.nextInt(9999)));
      }
      String name = packageName + ".Rules" + i;
      Path source = folder.resolve("main/" + name.replace('.', '/') + ".java");
      AtomicFiles.write(source, text + "}\n");
      javac.add(source.toString());
      classFiles.put(name, new byte[0]);
    }
    ToolProvider.getSystemJavaCompiler().run(null, null, null, javac.toArray(String[]::new));
    Map<String, Long> checksums = new TreeMap<>();
    for (String name : classFiles.keySet()) {
      classFiles.put(name, Files.readAllBytes(classes.resolve(name.replace('.', '/') + ".class")));
      checksums.put(name, ClassFiles.checksum(classFiles.get(name)));
    }
    List<TestFacts.Test> tests = new ArrayList<>();
    for (ClassCode type : CodeReader.read(classFiles)) {
      tests.addAll(writeTests(type, folder.resolve("test"), random));
    }
    TestFacts facts =
        new TestFacts(
            System.currentTimeMillis(),
            List.of(classes.toString()),
            Rules.builder().include("com.acme").build().toText(),
            checksums,
            folder.resolve("test").toString(),
            tests,
            Ids.of(LongStream.empty()),
            List.of(),
            List.of(),
            List.of());
    new Facts(WorkFolder.in(folder)).add(facts, "made up");
    System.out.println(count + " classes, " + tests.size() + " tests");
  }

  private static List<TestFacts.Test> writeTests(ClassCode type, Path folder, Random random) {
    double thoroughness = Math.pow(random.nextDouble(), 0.25);
    StringBuilder text = new StringBuilder();
    List<TestFacts.Test> tests = new ArrayList<>();
    for (ClassCode.Method method : type.methods()) {
      if (random.nextDouble() < thoroughness) {
        String name = method.name().replaceAll("\\W", "") + "Returns" + random.nextInt(9999);
        text.append("@Test void %s() { assertEquals(1, rules.%1$s(2, \"A\")); }\n".formatted(name));
        LongStream slots = method.stretches().stream().mapToLong(Stretch::slot);
        LongStream goals =
            method.mutants().stream()
                .filter(mutant -> random.nextDouble() < thoroughness)
                .mapToLong(mutant -> mutant.stableId);
        tests.add(
            new TestFacts.Test(type.name() + "Test#" + name, false, Ids.of(slots), Ids.of(goals), true, 0));
      }
    }
    Map<String, Long> checksums = TestChecksums.computeAll(text.toString());
    tests.replaceAll(
        test -> test.withChecksum(checksums.get(test.id().substring(test.id().indexOf('#') + 1))));
    AtomicFiles.write(folder.resolve(type.name().replace('.', '/') + "Test.java"), text.toString());
    return tests;
  }

  private static void open(Path file) throws IOException {
    try (Chromium browser = new Chromium(Chromium.require(null), new Hosts(List.of()), false)) {
      DevTools tools = browser.devTools();
      for (int run = 0; run < 5; run++) {
        String id =
            tools
                .browser()
                .call("Target.createTarget", "url", "about:blank")
                .path("targetId")
                .asText();
        DevTools.Session tab = tools.attach(id);
        tab.call("Page.enable");
        tab.call("Performance.enable");
        tab.call(
            "Emulation.setDeviceMetricsOverride",
            "width",
            1440,
            "height",
            900,
            "deviceScaleFactor",
            1,
            "mobile",
            false);
        tab.call("Page.addScriptToEvaluateOnNewDocument", "source", PAINTED);
        tab.call("Page.navigate", "url", file.toUri().toString());
        double millis =
            tab.call("Runtime.evaluate", "expression", "painted", "awaitPromise", true)
                .at("/result/value")
                .asDouble();
        for (var metric : tab.call("Performance.getMetrics").path("metrics")) {
          if (metric.path("name").asText().equals("ProcessTime")) {
            System.out.printf(
                "%.2f s wall, %.2f s renderer CPU%n",
                millis / 1000, metric.path("value").asDouble());
          }
        }
        tools.browser().call("Target.closeTarget", "targetId", id);
      }
    }
  }
}
