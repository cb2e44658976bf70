package dev.holdfast.worker.effects;

import dev.holdfast.runtime.tape.Answer;
import dev.holdfast.runtime.tape.Answer.Kind;
import dev.holdfast.runtime.tape.Content;
import dev.holdfast.runtime.tape.Defaults;
import dev.holdfast.runtime.tape.Hub;
import dev.holdfast.runtime.tape.Noting;
import dev.holdfast.runtime.tape.Places;
import dev.holdfast.runtime.tape.Redirect;
import dev.holdfast.runtime.tape.Source;
import dev.holdfast.worker.host.Host;
import dev.holdfast.worker.host.Scratch;
import dev.holdfast.worker.protocol.BuildSettings;
import java.io.IOException;
import java.io.Reader;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Scanner;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What the program finds outside itself during one run in a worker, and a note of what it took. */
public final class World implements AutoCloseable {
  private static final int MOST_ANSWERS = 200_000;
  private static @Nullable World current;

  private final Script script;
  private final Inventor inventor;
  private final Noting noting;
  private final Defaults defaults = new Defaults();
  private final Redirect redirect;
  private final @Nullable Source previous;
  private final Map<String, Answer> latest = new LinkedHashMap<>();
  private int latestMark;
  private boolean arrangedByChance;

  private World(Script script, boolean isWholeProgram) {
    this.script = script;
    inventor = new Inventor(!isWholeProgram);
    noting = new Noting(inventor, MOST_ANSWERS);
    List<Answer> standing = script.standingAnswers();
    standing.forEach(inventor::add);
    standing.forEach(defaults::apply);
    script.earlier.stream().filter(World::servesArranging).forEach(inventor::add);
    redirect =
        new Redirect(Scratch.folder().resolve("world"), Places.own().with(standing), standing);
    previous = Hub.share(noting);
    current = this;
  }

  /** For a Scenario, whose act must be announced. Its files are those of the script alone. */
  public static World forScenario(Script script) {
    Script portable = Relocation.withStandIns(script);
    List<Answer> earlier = new ArrayList<>(portable.earlier);
    for (Kind clock : EnumSet.of(Kind.CLOCK, Kind.NANO_TIME)) {
      if (earlier.stream().noneMatch(answer -> answer.kind == clock)) {
        portable.own.stream().filter(answer -> answer.kind == clock).limit(1).forEach(earlier::add);
      }
    }
    return new World(new Script(earlier, portable.own), false);
  }

  /** For a captured call. */
  public static World forCall(Script script) {
    World world = new World(script, false);
    world.beginAct();
    return world;
  }

  /**
   * For a {@code main}, which sees a mirror of its folder, with the recorded files as they were.
   */
  public static World forProgram(Script script, String recordedDirectory, Path workingFolder) {
    Scratch.mirror(workingFolder);
    script.own.forEach(World::putBack);
    List<Answer> own = new ArrayList<>(script.own);
    own.removeIf(Relocation::namesPlace);
    own.add(new Answer(Kind.PLACE, recordedDirectory, Places.WORKING));
    // The real run did not have the settings that the build gives its tests.
    BuildSettings build = Host.getBuildSettings();
    List<Answer> earlier = new ArrayList<>();
    build.properties.keySet().forEach(name -> earlier.add(new Answer(Kind.PROPERTY, name, null)));
    build.variables.keySet().forEach(name -> earlier.add(new Answer(Kind.ENV, name, null)));
    earlier.addAll(script.earlier);
    World world = new World(new Script(earlier, own), true);
    world.beginAct();
    world.redirect.limitTo(
        own.stream()
            .filter(answer -> isKnownFile(answer) && answer.key.startsWith("/"))
            .map(answer -> answer.key)
            .collect(Collectors.toSet()));

    return world;
  }

  /** Starts to follow a call. What this gives is asked for the call's script once it has ended. */
  public static Supplier<Script> follow() {
    World world = current;
    if (world == null) {
      return () -> Script.NONE;
    }
    for (Answer answer : world.noting.since(world.latestMark)) {
      if (!(answer.kind == Kind.FILE && answer.value instanceof Boolean)) {
        world.latest.put(answer.kind + answer.key, answer);
      }
    }
    int mark = world.noting.mark();
    world.latestMark = mark;
    List<Answer> earlier = new ArrayList<>(world.latest.values());
    world.script.own.stream().filter(answer -> answer.kind == Kind.PLACE).forEach(earlier::add);
    return () -> new Script(earlier, world.noting.since(mark));
  }

  /** Advances the clock that the program reads, as a skipped sleep does. */
  public static void advanceTime(long nanos) {
    World world = current;
    if (world != null) {
      world.inventor.answer(Kind.SLEEP, "", nanos);
    }
  }

  /** Whether this is a static field's reader on standard input, whose state a Tape decides. */
  public static boolean readsStandardInput(Field holder, Object object) {
    return (object instanceof Scanner || object instanceof Reader)
        && Inventor.INPUT_HOLDERS.contains(holder.getDeclaringClass().getName());
  }

  public void beginAct() {
    arrangedByChance = taken().stream().anyMatch(answer -> answer.kind.isSequence);
    inventor.dropUnplayed();
    script.own.stream().filter(answer -> answer.kind.isSequence).forEach(inventor::add);
  }

  /** All that the program was told so far. */
  public List<Answer> taken() {
    return noting.since(0);
  }

  /** How many random values, UUIDs and pieces of input were taken so far. */
  public long draws() {
    Set<Kind> drawn = EnumSet.of(Kind.RANDOM, Kind.UUID, Kind.INPUT);
    return taken().stream().filter(answer -> drawn.contains(answer.kind)).count();
  }

  /** Whether it gave answers that the real call may not have had, so that results may differ. */
  public boolean departsFromScript() {
    return arrangedByChance
        || taken().stream()
            .anyMatch(answer -> answer.kind == Kind.FILE || Relocation.namesPlace(answer));
  }

  @Override
  public void close() {
    current = null;
    Hub.share(previous);
    defaults.close();
    redirect.close();
  }

  private static boolean servesArranging(Answer answer) {
    return answer.kind.isSequence && answer.kind != Kind.INPUT;
  }

  private static boolean isKnownFile(Answer answer) {
    return answer.kind == Kind.FILE && !(answer.value instanceof Boolean);
  }

  /** The real run may have changed its own input, or run on another machine. */
  private static void putBack(Answer file) {
    if ((file.kind != Kind.FILE && file.kind != Kind.FOLDER) || file.key.startsWith("/")) {
      return;
    }
    Path path = Scratch.folder().resolve(file.key);
    try {
      if (file.kind == Kind.FOLDER) {
        Files.createDirectories(path);
      } else if (file.value == null) {
        Files.deleteIfExists(path);
      } else if (isKnownFile(file) || !Files.exists(path)) {
        Files.createDirectories(Objects.requireNonNull(path.getParent()));
        Files.write(path, isKnownFile(file) ? Content.bytes(file.value) : new byte[0]);
      }
    } catch (IOException folderIsNotEmpty) {
      // The replay then sees what the real run left, and the captures make up for it.
    }
  }
}
