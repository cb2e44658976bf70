package dev.holdfast.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.PrintWriter;
import java.io.Writer;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WatchIT {
  private static final Pattern CHOICE = Pattern.compile("«(.*?)¦(.*?)»");

  /**
   * Each choice is a way for an edit to reach a test without a plain call from one to the other.
   */
  private static final Map<String, String> PROGRAM =
      Map.ofEntries(
          Map.entry("Limits", "class Limits { static final int MAX = «1¦2»; }"),
          Map.entry("Derived", "class Derived { static final int MAX = Limits.MAX * 10; }"),
          Map.entry(
              "Base",
              "class Base { int size() { return «1¦2»; } static int pick(long x) { return 1; } «¦static int pick(int x) { return 2; }» }"),
          Map.entry("Sub", "class Sub extends Base { «¦int size() { return 3; }» }"),
          Map.entry(
              "Cache",
              "class Cache { static int first = load(); static int lazy; static int load() { return «1¦2»; }"
                  + " static int get() { return lazy == 0 ? lazy = fill() : lazy; } static int fill() { return «1¦2»; } }"),
          Map.entry(
              "Marked",
              "«¦@Deprecated» class Marked { static java.util.function.IntSupplier one = () -> «1¦2»; }"),
          Map.entry("Plugin", "class «Dormant¦Plugin» {}"),
          Map.entry("Shadow", "class «Unused¦Math» { static int abs(int x) { return 5; } }"),
          Map.entry(
              "Api",
              "class Api { static «int¦long» id() { return 1; } static int «old¦renamed»() { return 1; } }"));

  private static final List<String> PROBES =
      List.of(
          "Derived.MAX",
          "new Sub().size()",
          "Sub.pick(1)",
          "Cache.first",
          "Cache.first + 1",
          "Cache.get()",
          "Cache.get() + 1",
          "Marked.class.getAnnotations().length",
          "Marked.one.getAsInt()",
          "exists(\"Plugin\")",
          "Math.abs(1)",
          "((Object) Api.id()).getClass().getSimpleName()",
          "Api.old()",
          "new String(Reader.class.getResourceAsStream(\"/price.txt\").readAllBytes())",
          "java.nio.file.Files.readString(java.nio.file.Path.of(System.getProperty(\"shop\", \".\"), \"stock.txt\"))");

  @TempDir Path folder;
  @TempDir Path scratch;

  @Test
  void survivesErrorsLoopsAndExitsAndRunsOnlyWhatIsAffected() throws Exception {
    UserProject project = new UserProject(folder);
    String safe = "class Safe { static int a() { %s } static int b() { return 2; } }";
    String test = "class %s { @org.junit.jupiter.api.Test void t() throws Exception { %s; } }";
    project.write("src/main/java/Safe.java", safe.formatted("return 1;"));
    project.write(
        "src/test/java/ATest.java",
        test.formatted("ATest", "org.junit.jupiter.api.Assertions.assertEquals(1, Safe.a())"));
    project.write(
        "src/test/java/BTest.java",
        test.formatted(
            "BTest",
            "Safe.b(); java.io.File.createTempFile(\"log\", \".txt\", new java.io.File(\".\"))"));
    try (Watcher watch = new Watcher(folder)) {
      assertThat(watch.nextRun()).contains("2 passed, 0 failed", "Ran 2 of 2");

      save("src/main/java/Safe.java", safe.formatted("return 3;"));
      assertThat(watch.nextRun())
          .contains("Changed: Safe.a()", "Safe.a() was 1, is now 3", "Ran 1 of 2");

      save("src/main/java/Safe.java", safe.formatted("return"));
      assertThat(watch.nextRun()).contains("src/main/java/Safe.java:1: error:");

      save("src/main/java/Safe.java", safe.formatted("System.exit(0); return 1;"));
      assertThat(watch.nextRun()).contains("Changed: Safe.a()", "called System.exit");

      Path spinning = scratch.resolve("spinning");
      save(
          "src/main/java/Safe.java",
          safe.formatted("new java.io.File(\"" + spinning + "\").mkdir(); while (true) {}"));
      for (int waits = 0; !Files.exists(spinning) && waits < 6000; waits++) {
        Thread.sleep(20);
      }
      assertThat(spinning).exists();
      save("src/main/java/Safe.java", safe.formatted("return 1;"));
      assertThat(watch.nextRun()).contains("1 passed, 0 failed", "Ran 1 of 2");
    }
  }

  /**
   * The full run is a clean build and a call of every test, made here with no help from Holdfast.
   */
  @Test
  @Tag("slow")
  void selectedAndFullRunsAgree() throws Exception {
    Map<String, String> templates = new HashMap<>();
    PROGRAM.forEach((name, text) -> templates.put("src/main/java/" + name + ".java", text));
    templates.put("src/main/resources/price.txt", "«1¦2»");
    templates.put("stock.txt", "«1¦2»");
    List<Map.Entry<String, Integer>> choices = new ArrayList<>();
    for (String file : new TreeSet<>(templates.keySet())) {
      CHOICE
          .matcher(templates.get(file))
          .results()
          .forEach(choice -> choices.add(Map.entry(file, choice.start())));
    }
    for (String file : templates.keySet()) {
      save(file, render(file, templates.get(file), Set.of()));
    }
    writeTests();

    // Every choice is flipped and flipped back, in random order; no more than three at a time.
    Random random = new Random(Long.getLong("seed", 1));
    Collections.shuffle(choices, random);
    int selected = 0;
    try (Watcher watch = new Watcher(folder)) {
      assertThat(watch.nextRun()).contains(PROBES.size() + " passed, 0 failed");
      List<Map.Entry<String, Integer>> open = new ArrayList<>();
      while (!choices.isEmpty() || !open.isEmpty()) {
        boolean flips =
            !choices.isEmpty() && (open.isEmpty() || (open.size() < 3 && random.nextBoolean()));
        Map.Entry<String, Integer> choice =
            flips ? choices.remove(0) : open.remove(random.nextInt(open.size()));
        if (flips) {
          open.add(choice);
        }
        String text = render(choice.getKey(), templates.get(choice.getKey()), Set.copyOf(open));
        save(choice.getKey(), text);
        Set<String> full = fullRun();
        String run = watch.nextRun();

        assertThat(failuresIn(run)).as(text + "\n" + run).isEqualTo(full);
        selected += run.contains("Ran " + PROBES.size() + " of") ? 0 : 1;
      }
    }
    assertThat(selected).isGreaterThan(20);
  }

  private static String render(
      String file, String template, Set<Map.Entry<String, Integer>> flipped) {
    return CHOICE
        .matcher(template)
        .replaceAll(
            choice -> choice.group(flipped.contains(Map.entry(file, choice.start())) ? 2 : 1));
  }

  private void writeTests() throws Exception {
    List<String> values =
        List.of(
            "10", "1", "1", "1", "2", "1", "2", "0", "1", "false", "1", "Integer", "1", "1", "1");
    save(
        "src/test/java/Reader.java",
        "class Reader { static boolean exists(String name) {"
            + " try { return Class.forName(name) != null; } catch (ClassNotFoundException e) { return false; } } }");
    for (int i = 0; i < PROBES.size(); i++) {
      save(
          "src/test/java/T" + i + ".java",
          ("public class T%d extends Reader { @org.junit.jupiter.api.Test public void t() throws Exception {"
                  + " org.junit.jupiter.api.Assertions.assertEquals(\"%s\", String.valueOf(%s)); } }")
              .formatted(i, values.get(i), PROBES.get(i)));
    }
  }

  private static Set<String> failuresIn(String run) {
    return run.contains("error:")
        ? Set.of("javac")
        : Pattern.compile("FAIL (T\\d+)/")
            .matcher(run)
            .results()
            .map(test -> test.group(1))
            .collect(Collectors.toSet());
  }

  private Set<String> fullRun() throws Exception {
    Path classes = Files.createTempDirectory(scratch, "classes");
    String junit =
        Path.of(Test.class.getProtectionDomain().getCodeSource().getLocation().toURI()).toString();
    List<String> words =
        new ArrayList<>(List.of("-proc:none", "-cp", junit, "-d", classes.toString()));
    for (String sources : List.of("src/main/java", "src/test/java")) {
      for (File file : folder.resolve(sources).toFile().listFiles()) {
        words.add(file.toString());
      }
    }
    PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
    if (ToolProvider.findFirst("javac")
            .orElseThrow()
            .run(nowhere, nowhere, words.toArray(String[]::new))
        != 0) {
      return Set.of("javac");
    }
    Set<String> failed = new TreeSet<>();
    URL[] classPath = {
      classes.toUri().toURL(), folder.resolve("src/main/resources").toUri().toURL()
    };
    System.setProperty("shop", folder.toString());
    try (URLClassLoader loader = new URLClassLoader(classPath, Test.class.getClassLoader())) {
      for (int i = 0; i < PROBES.size(); i++) {
        Class<?> test = loader.loadClass("T" + i);
        try {
          test.getMethod("t").invoke(test.getConstructor().newInstance());
        } catch (InvocationTargetException e) {
          failed.add(test.getName());
        }
      }
    } finally {
      System.clearProperty("shop");
    }
    return failed;
  }

  /** As editors do: in one step, so that no run sees half of it. */
  private void save(String file, String text) throws Exception {
    Files.createDirectories(folder.resolve(file).getParent());
    Files.move(
        Files.writeString(scratch.resolve("draft"), text),
        folder.resolve(file),
        StandardCopyOption.ATOMIC_MOVE);
  }
}
