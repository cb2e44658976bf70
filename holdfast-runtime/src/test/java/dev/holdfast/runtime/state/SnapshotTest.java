package dev.holdfast.runtime.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.reflect.Field;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objenesis.ObjenesisStd;

class SnapshotTest {
  static final class Link {
    Object next;
    int weight = 1;
  }

  record Pair(String name, List<Object> parts) {}

  static final class Uninitialized {
    static {
      System.setProperty("holdfast.test.initialized", "true");
    }
  }

  private final Snapshot snapshot = new Snapshot(live -> null, 1_000_000);
  private final Rebuilder rebuilder = new Rebuilder(getClass().getClassLoader(), stub -> "a stub");

  @Test
  void aLongChainSurvivesTextAndRebuilding() {
    Link head = null;
    for (int i = 0; i < 100_000; i++) {
      Link link = new Link();
      link.next = head;
      head = link;
    }

    int length = 0;
    for (Link link = copy(head); link != null; link = (Link) link.next) {
      length += link.weight;
    }

    assertThat(length).isEqualTo(100_000);
  }

  @Test
  void aRecordMayBeOnACycle() {
    Pair pair = new Pair("p", new ArrayList<>());
    pair.parts().add(List.of(pair));

    Pair copy = copy(pair);

    assertThat(copy.name()).isEqualTo("p");
    assertThat(((List<?>) copy.parts().get(0)).get(0)).isSameAs(copy);
  }

  @Test
  void aShallowSnapshotHoldsOnlyTheFieldsAskedForAsTheyFirstWere() throws Exception {
    Link link = new Link();
    Link second = new Link();
    link.next = List.of(second);
    Field next = Link.class.getDeclaredField("next");

    Node node = (Node) snapshot.takeShallow(link);
    assertThat(node.fields).isEmpty();
    snapshot.takeField(link, next);
    link.next = null;
    snapshot.takeField(link, next);

    assertThat(node.fields).containsOnlyKeys("next").doesNotContainValue(null);
    assertThat(snapshot.nodeOf(second).fields).isEmpty();
    assertThat(snapshot.liveOf(node)).isSameAs(link);
    assertThat(((Link) rebuilder.build(node)).weight).isZero();

    snapshot.take(link);
    assertThat(snapshot.nodeOf(second).fields).containsOnlyKeys("next", "weight");
  }

  @Test
  void theBoundaryIsAskedOncePerObject() {
    Link edge = new Link();
    List<Object> asked = new ArrayList<>();
    Boundary boundary =
        live -> {
          asked.add(live);
          return live == edge ? new Node(Node.Kind.STUB, "Edge") : null;
        };

    Object value = new Snapshot(boundary, 100).take(new Object[] {edge, "text", edge});

    assertThat(asked).hasSize(2);
    assertThat((Object[]) rebuilder.build(value)).containsExactly("a stub", "text", "a stub");
  }

  @Test
  void whatIsPastTheLimitIsOpaque() {
    for (Object big :
        List.of(new byte[900], "x".repeat(900), new ArrayList<>(Collections.nCopies(101, 1)))) {
      Snapshot small = new Snapshot(live -> null, 100);

      assertThat(((Node) small.take(big)).detail()).contains("size limit");
      assertThat(small.isTruncated()).isTrue();
    }
    Snapshot enough = new Snapshot(live -> null, 100);
    enough.take(new byte[700]);
    assertThat(enough.isTruncated()).isFalse();
  }

  @Test
  void whatCannotBeRebuiltSaysWhyUnlessAFieldHoldsIt() {
    Runnable lambda = () -> {};
    Link link = new Link();
    link.next = lambda;

    assertThat(copy(link).next).isNull();
    assertThatThrownBy(() -> copy(List.of(lambda)))
        .isInstanceOf(Rebuilder.Impossible.class)
        .hasMessage("A java.lang.Runnable cannot be rebuilt: it is a lambda");
    assertThatThrownBy(() -> copy(Thread.currentThread())).hasMessageEndingWith("it is a thread");
    assertThatThrownBy(() -> copy(new Random(1)))
        .hasMessageContaining("does not open java.util.Random");
  }

  @Test
  void aClassLiteralIsNotInitialized() {
    assertThat((Object) copy(Uninitialized.class)).isSameAs(Uninitialized.class);
    assertThat(System.getProperty("holdfast.test.initialized")).isNull();
  }

  @Test
  void aClassWhoseFieldTypeIsAbsentIsOpaque(@TempDir Path folder) throws Exception {
    Path source = folder.resolve("Partial.java");
    Files.writeString(source, "public class Partial { Absent absent; } class Absent {}");
    ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", source.toString());
    Files.delete(folder.resolve("Absent.class"));

    try (var loader = new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
      Object partial = new ObjenesisStd().newInstance(loader.loadClass("Partial"));

      assertThat(((Node) snapshot.take(partial)).detail()).contains("absent: Absent");
    }
  }

  @Test
  void aMapThatAnotherThreadChangesNeverThrows() throws Exception {
    Map<Integer, Integer> map = new HashMap<>();
    AtomicBoolean done = new AtomicBoolean();
    Thread writer =
        new Thread(
            () -> {
              for (int i = 0; !done.get(); i++) {
                map.put(i, i);
                map.remove(i - 200);
              }
            });
    writer.start();
    try {
      for (int i = 0; i < 500; i++) {
        Node node = (Node) new Snapshot(live -> null, 10_000).take(map);
        assertThat(node.kind).isIn(Node.Kind.MADE, Node.Kind.OPAQUE);
      }
    } finally {
      done.set(true);
      writer.join();
    }
  }

  @SuppressWarnings("unchecked")
  private <T> T copy(T live) {
    String text = StateText.write(Collections.singletonMap("it", snapshot.take(live)));
    return (T) rebuilder.build(StateText.read(text).get("it"));
  }
}
