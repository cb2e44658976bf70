package dev.holdfast.report.code;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.core.facts.Ids;
import dev.holdfast.worker.trace.ClassPath;
import dev.holdfast.worker.trace.Detail;
import dev.holdfast.worker.trace.Instrumenter;
import dev.holdfast.worker.trace.Listener;
import dev.holdfast.worker.trace.ProgramLoader;
import dev.holdfast.worker.trace.Sites;
import dev.holdfast.worker.trace.Trace;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntConsumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class CodeReaderTest {
  private static final String MAZE = Maze.class.getName();

  @Test
  void linesWorkedOutFromSlotsAreThoseThatRan() throws Exception {
    List<String> source =
        Files.readAllLines(Path.of("src/test/java", MAZE.replace('.', '/') + ".java"));
    ClassPath classPath = new ClassPath(List.of("target/test-classes"));
    List<Stretch> stretches =
        CodeReader.read(Map.of(MAZE, classPath.find(MAZE).bytes)).get(0).methods().stream()
            .flatMap(method -> method.stretches().stream())
            .toList();
    Set<Integer> everRan = new TreeSet<>();
    try (ProgramLoader loader =
        new ProgramLoader(classPath, new Instrumenter(Detail.SLOTS, MAZE::equals))) {
      Method walk =
          loader.loadClass(MAZE).getMethod("walk", int.class, int.class, IntConsumer.class);
      for (int a = -3; a <= 3; a++) {
        for (int b = -3; b <= 3; b++) {
          Set<Integer> ran = new TreeSet<>();
          Ids slots = slotsReached(walk, a, b, ran::add);

          assertThat(
                  stretches.stream()
                      .filter(stretch -> slots.contains(stretch.slot()))
                      .flatMap(stretch -> stretch.linesRun(slots).stream())
                      .filter(line -> source.get(line - 1).endsWith("here(ran);")))
              .as("walk(%d, %d)", a, b)
              .hasSameElementsAs(ran);
          assertThat(ran)
              .as("certain lines of walk(%d, %d)", a, b)
              .containsAll(findCertainLines(stretches, slots, source));
          everRan.addAll(ran);
        }
      }
    }
    assertThat(everRan)
        .hasSameSizeAs(source.stream().filter(line -> line.endsWith("here(ran);")).toList());
  }

  @Test
  void linesAfterACallThatMayHaveThrownAreNotCertain() throws Exception {
    ClassPath classPath = new ClassPath(List.of("target/test-classes"));
    String name = Straight.class.getName();
    ClassCode.Method method =
        CodeReader.read(Map.of(name, classPath.find(name).bytes)).get(0).methods().get(1);
    Stretch stretch = method.stretches().get(0);
    int firstLine = method.lines().first();

    assertThat(stretch.findCertainLines(Ids.of(LongStream.of(method.entry())), method.stretches()))
        .containsExactlyInAnyOrder(firstLine, firstLine + 1);
    assertThat(stretch.lines()).hasSize(3);
  }

  static class Straight {
    static int parse(String text, int offset) {
      int doubled = 2 * offset;
      int number = Integer.parseInt(text);
      return number + doubled;
    }
  }

  private static List<Integer> findCertainLines(
      List<Stretch> stretches, Ids slots, List<String> source) {
    return stretches.stream()
        .filter(stretch -> slots.contains(stretch.slot()))
        .flatMap(stretch -> stretch.findCertainLines(slots, stretches).stream())
        .filter(line -> source.get(line - 1).endsWith("here(ran);"))
        .toList();
  }

  private static Ids slotsReached(Method walk, int a, int b, IntConsumer ran)
      throws IllegalAccessException {
    LongStream.Builder ids = LongStream.builder();
    Listener listener =
        new Listener() {
          @Override
          public void reached(int slot) {
            ids.add(Sites.slot(slot).stableId);
          }
        };
    try (Trace ignored = Trace.start(listener, 1_000_000, 60_000)) {
      walk.invoke(null, a, b, ran);
    } catch (InvocationTargetException e) {
      assertThat(e).hasCauseInstanceOf(IllegalArgumentException.class);
    }
    return Ids.of(ids.build());
  }
}
