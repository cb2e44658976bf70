import java.io.BufferedReader;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Times Maven, check and check --watch on one Maven project, after the same kind of edit: one more
 * statement in one method, drawn at random from the main sources. It edits the project in place and
 * undoes each edit, so give it a copy.
 *
 * <p>Usage: {@code java Measure.java HOLDFAST PROJECT [EDITS [ROUNDS [SEED]]]}. Linux only.
 */
public final class Measure {
  private static final Pattern METHOD =
      Pattern.compile("(?m)^\\s+(?:public|protected|private) (?:static )?[\\w.<>\\[\\]?]+ [a-z]\\w*\\([^;{}()]*\\)[\\w\\s,]*\\{$");
  private static final Pattern RAN = Pattern.compile("^Ran (\\w+).*Watching");

  record Site(Path file, int offset) {}

  record Cost(double wall, double cpu) {}

  private final String holdfast;
  private final Path project;
  private final List<Site> sites = new ArrayList<>();
  private int edits;

  private Measure(String holdfast, Path project, long seed) throws IOException {
    this.holdfast = holdfast;
    this.project = project;
    try (Stream<Path> files = Files.walk(project)) {
      for (Path file : files.filter(f -> f.toString().matches(".*/src/main/java/.*\\.java")).sorted().toList()) {
        METHOD.matcher(read(file)).results().forEach(method -> sites.add(new Site(file, method.end())));
      }
    }
    Collections.shuffle(sites, new Random(seed));
  }

  public static void main(String[] args) throws Exception {
    Measure measure =
        new Measure(Path.of(args[0]).toAbsolutePath().toString(), Path.of(args[1]).toRealPath(), number(args, 4, 1));
    System.out.printf("%d methods to choose from; load average %.1f%n", measure.sites.size(), load());
    int rounds = number(args, 3, 3);
    double maven = rounds == 0 ? Double.NaN : measure.oneShots(rounds);
    measure.watch(number(args, 2, 200), maven);
    System.out.printf("load average %.1f%n", load());
  }

  /** Returns Maven's median after an edit. Each tool meets the same edit, in turn. */
  private double oneShots(int rounds) throws Exception {
    String[] maven = {"mvn", "-o", "-q", "test"};
    String[] check = {holdfast, "check"};
    run("mvn", "-q", "test");
    run("rm", "-rf", ".holdfast");
    print("check, first ever", List.of(run(check)));
    List<List<Cost>> costs = Stream.<List<Cost>>generate(ArrayList::new).limit(4).toList();
    for (int round = 0; round < rounds; round++) {
      Site site = sites.get(sites.size() - 1 - round);
      String original = edit(site);
      for (int i = 0; i < costs.size(); i++) {
        costs.get(i).add(run(i % 2 == 0 ? maven : check));
      }
      save(site.file(), original);
    }
    print("mvn -o -q test, after an edit", costs.get(0));
    print("check, after an edit", costs.get(1));
    print("mvn -o -q test, no edit", costs.get(2));
    print("check, no edit", costs.get(3));
    return percentile(costs.get(0).stream().map(Cost::wall).toList(), 50);
  }

  /** Undoing an edit counts as an edit too. */
  private void watch(int count, double maven) throws Exception {
    Process watch = new ProcessBuilder(holdfast, "check", "--watch").directory(project.toFile()).redirectErrorStream(true).start();
    try {
      BufferedReader output = watch.inputReader();
      long started = System.nanoTime();
      awaitVerdict(output);
      System.out.printf("watch, first run: %.1f s%n", (System.nanoTime() - started) / 1e9);
      Thread.sleep(5000);
      List<Cost> all = new ArrayList<>();
      List<Cost> tested = new ArrayList<>();
      for (int i = 0; all.size() < count; i++) {
        Site site = sites.get(i);
        String original = read(site.file());
        for (String text : List.of(edited(site, original), original)) {
          double cpu = cpu(watch);
          long saved = System.nanoTime();
          save(site.file(), text);
          String ran = awaitVerdict(output);
          if (ran.equals("nothing")) {
            throw new IllegalStateException("The edit of " + site + " does not compile");
          }
          Cost cost = new Cost((System.nanoTime() - saved) / 1e9, cpu(watch) - cpu);
          all.add(cost);
          if (!ran.equals("0")) {
            tested.add(cost);
          }
          // Nobody saves twice in one instant.
          Thread.sleep(300);
          if (all.size() == 1 || all.size() % 25 == 0) {
            System.out.printf("resident after %d edits: %d MB%n", all.size(), resident(watch));
          }
        }
      }
      print("watch, save to verdict", all);
      print("watch, of those that ran a test", tested);
      List<Double> walls = tested.stream().map(Cost::wall).toList();
      System.out.printf(
          "of those, %d%% under 1 s; 90th percentile %.2f s; worst %.2f s; Maven takes %.0f times the median%n",
          100 * walls.stream().filter(wall -> wall < 1).count() / walls.size(),
          percentile(walls, 90), percentile(walls, 100), maven / percentile(walls, 50));
    } finally {
      watch.destroy();
    }
  }

  /** Returns how many test classes ran. */
  private static String awaitVerdict(BufferedReader output) throws IOException {
    for (String line; (line = output.readLine()) != null; ) {
      Matcher ran = RAN.matcher(line);
      if (ran.find()) {
        return ran.group(1);
      } else if (line.startsWith("FAIL") || line.contains("error")) {
        System.out.println(line);
      }
    }
    throw new IllegalStateException("The watch ended");
  }

  private String edit(Site site) throws IOException {
    String original = read(site.file());
    save(site.file(), edited(site, original));
    return original;
  }

  private String edited(Site site, String original) {
    return original.substring(0, site.offset()) + " Integer.signum(" + ++edits + ");" + original.substring(site.offset());
  }

  private Cost run(String... command) throws Exception {
    Path log = Files.createTempFile("measure", ".log");
    long started = System.nanoTime();
    double cpu = childrenCpu();
    Process process = new ProcessBuilder(command).directory(project.toFile()).redirectErrorStream(true).redirectOutput(log.toFile()).start();
    if (process.waitFor() != 0) {
      throw new IllegalStateException(String.join(" ", command) + " failed; see " + log);
    }
    Files.delete(log);
    return new Cost((System.nanoTime() - started) / 1e9, childrenCpu() - cpu);
  }

  /** The fields cutime and cstime, in hundredths of a second. */
  private static double childrenCpu() throws IOException {
    String[] fields = read(Path.of("/proc/self/stat")).split(" ");
    return (Long.parseLong(fields[15]) + Long.parseLong(fields[16])) / 100.0;
  }

  private static List<ProcessHandle> tree(Process process) {
    return Stream.concat(Stream.of(process.toHandle()), process.descendants()).toList();
  }

  private static double cpu(Process process) {
    return tree(process).stream().mapToLong(each -> each.info().totalCpuDuration().orElse(Duration.ZERO).toMillis()).sum() / 1e3;
  }

  private static long resident(Process process) throws IOException {
    long kilobytes = 0;
    for (ProcessHandle each : tree(process)) {
      Matcher size = Pattern.compile("VmRSS:\\s+(\\d+)").matcher(read(Path.of("/proc/" + each.pid() + "/status")));
      kilobytes += size.find() ? Long.parseLong(size.group(1)) : 0;
    }
    return kilobytes / 1024;
  }

  private static void print(String what, List<Cost> costs) {
    System.out.printf(
        "%s: %.2f s, %.2f s of CPU (median of %d; load %.1f)%n",
        what, percentile(costs.stream().map(Cost::wall).toList(), 50),
        percentile(costs.stream().map(Cost::cpu).toList(), 50), costs.size(), load());
  }

  private static double percentile(List<Double> values, int percent) {
    return values.stream().sorted().toList().get((values.size() - 1) * percent / 100);
  }

  private static double load() {
    return ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage();
  }

  private static int number(String[] args, int index, int usual) {
    return index < args.length ? Integer.parseInt(args[index]) : usual;
  }

  // Latin-1 gives any bytes back unchanged.
  private static String read(Path file) throws IOException {
    return Files.readString(file, StandardCharsets.ISO_8859_1);
  }

  private static void save(Path file, String text) throws IOException {
    Files.writeString(file, text, StandardCharsets.ISO_8859_1);
  }
}
