package dev.holdfast.worker.walk;

import static java.util.Objects.requireNonNull;

import dev.holdfast.runtime.tape.Hub;
import dev.holdfast.worker.guard.Guards;
import dev.holdfast.worker.host.Scratch;
import dev.holdfast.worker.trace.ClassPath;
import dev.holdfast.worker.trace.Detail;
import dev.holdfast.worker.trace.Instrumenter;
import dev.holdfast.worker.trace.MatchProbes;
import dev.holdfast.worker.trace.MethodSite;
import dev.holdfast.worker.trace.ProgramLoader;
import dev.holdfast.worker.trace.Sites;
import dev.holdfast.worker.trace.Slot;
import dev.holdfast.worker.trace.Trace;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;

/** Runs a program's main again and again, each time in a fresh copy with assertions on. */
final class ConsoleProgram {
  static final long SESSION_MILLIS = 10_000;
  private static final long SESSION_ITERATIONS = 200_000_000;
  private static final int LONGEST_CONSTANT = 24;

  /** The slots that any session has reached. */
  final BitSet reached = new BitSet();

  /** The short strings in the included classes. */
  final List<String> constants = new ArrayList<>();

  private final ConsoleTask task;
  private final ClassPath classPath;
  private final Instrumenter probes;
  private final Map<Integer, String> constantsByHash = new HashMap<>();
  private final List<MethodSite> asserts = new ArrayList<>();

  /** What came of a session. */
  static final class Ending {
    final Session session;
    final List<Turn> turns;
    final List<String> outputs;
    final BitSet reached;
    final BitSet repeats;
    @Nullable Failure failure;

    /** What the guards refused, which voids the session. */
    @Nullable String denial;

    Ending(Terminal terminal, Operands operands) {
      session = terminal.typed();
      turns = terminal.turns;
      outputs = terminal.outputs;
      reached = operands.reached;
      repeats = operands.repeats;
    }
  }

  ConsoleProgram(ConsoleTask task, List<String> entries) throws IOException {
    this.task = task;
    classPath = new ClassPath(entries);
    probes =
        new Instrumenter(Detail.SLOTS, task.included::contains)
            .adding(new MatchProbes())
            .adding((type, method, site, own) -> survey(site, own));
    for (String name : task.included) {
      probes.rewrite(name, requireNonNull(classPath.find(name)).bytes, classPath);
    }
  }

  int branchesReached() {
    return (int) branchesIn(reached.stream()).count();
  }

  /** All branches, less the one by which each assert is skipped when assertions are off. */
  int branches() {
    return (int) branchesIn(IntStream.range(0, Sites.slotCount())).count() - asserts.size();
  }

  /** The methods with branches that no session has reached, as Class#method. */
  List<String> unfinishedMethods() {
    List<MethodSite> methods =
        branchesIn(IntStream.range(0, Sites.slotCount()).filter(slot -> !reached.get(slot)))
            .map(slot -> slot.method)
            .collect(Collectors.toCollection(ArrayList::new));
    asserts.forEach(methods::remove);
    return methods.stream().map(MethodSite::label).distinct().collect(Collectors.toList());
  }

  /** A static initializer's branches are the compiler's, as a rule. */
  private static Stream<Slot> branchesIn(IntStream slots) {
    return slots
        .mapToObj(Sites::slot)
        .filter(slot -> slot.kind == Slot.Kind.BRANCH && !slot.method.name.equals("<clinit>"));
  }

  Ending run(Session session, @Nullable Typist typist, int mostLines)
      throws IOException, ReflectiveOperationException {
    Scratch.empty();
    for (Map.Entry<String, byte[]> fixture : task.fixtures.entrySet()) {
      Path file = Scratch.folder().resolve(fixture.getKey());
      Files.createDirectories(requireNonNull(file.getParent()));
      Files.write(file, fixture.getValue());
    }
    Operands operands = new Operands(reached, constantsByHash);
    Terminal terminal = new Terminal(session, typist, mostLines, operands, this::isProgramClass);
    Properties properties = (Properties) System.getProperties().clone();
    List<Throwable> thrown = new CopyOnWriteArrayList<>();
    int denials = Guards.denials();
    System.setOut(terminal.screen());
    System.setErr(System.out);
    Thread.setDefaultUncaughtExceptionHandler((thread, uncaught) -> thrown.add(uncaught));
    boolean ranAway;
    try (ProgramLoader loader = new ProgramLoader(classPath, probes)) {
      loader.setDefaultAssertionStatus(true);
      Thread.currentThread().setContextClassLoader(loader);
      Method main = Class.forName(task.mainClass, false, loader).getMethod("main", String[].class);
      main.setAccessible(true);
      Hub.share(terminal);
      try (Trace trace = Trace.start(operands, SESSION_ITERATIONS, SESSION_MILLIS)) {
        try {
          main.invoke(null, (Object) task.arguments.toArray(new String[0]));
        } catch (InvocationTargetException e) {
          thrown.add(e.getTargetException());
        } catch (Error whileInitializing) {
          thrown.add(whileInitializing);
        }
        ranAway = trace.ranAway();
      } finally {
        Hub.share(null);
        System.setProperties(properties);
      }
    }
    Ending ending = new Ending(terminal, operands);
    if (Guards.denials() > denials) {
      ending.denial = Guards.lastExitStatus() == null ? Guards.lastDenial() : null;
    } else if (!terminal.inputRanOut()) {
      // What a program does once its input has ended is the walker's doing.
      ending.failure =
          ranAway
              ? Failure.hang()
              : thrown.isEmpty() ? null : Failure.of(thrown.get(0), this::isProgramClass);
    }
    return ending;
  }

  private boolean isProgramClass(String name) {
    return task.included.contains(name);
  }

  private void survey(MethodSite site, AbstractInsnNode[] instructions) {
    if (!site.included) {
      return;
    }
    for (AbstractInsnNode instruction : instructions) {
      Object constant = instruction instanceof LdcInsnNode ? ((LdcInsnNode) instruction).cst : null;
      if (constant instanceof String
          && constantsByHash.putIfAbsent(constant.hashCode(), (String) constant) == null
          && ((String) constant).matches(".{1," + LONGEST_CONSTANT + "}")) {
        constants.add((String) constant);
      }
      if (instruction.getOpcode() == Opcodes.GETSTATIC
          && ((FieldInsnNode) instruction).name.equals("$assertionsDisabled")
          && !site.name.equals("<clinit>")) {
        asserts.add(site);
      }
    }
  }
}
