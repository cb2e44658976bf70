package dev.holdfast.worker.carve;

import dev.holdfast.agent.recording.Capture;
import dev.holdfast.agent.recording.Launch;
import dev.holdfast.agent.recording.Recording;
import dev.holdfast.worker.effects.Script;
import dev.holdfast.worker.effects.World;
import dev.holdfast.worker.host.Scratch;
import dev.holdfast.worker.source.Members;
import dev.holdfast.worker.source.Types;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The whole program, run on a mirror of its working folder. */
public final class MainRoot implements Root {
  /**
   * A run with more work is a server's or a large job's: the agent has captured its later calls.
   */
  private static final long MAX_WORK_MILLIS = 30_000;

  /** The agent stops deferring to a replay after about this much work. */
  private static final long MAX_PARTIAL_WORK_MILLIS = 5_000;

  /** The slots after which a partial replay stops; null for a complete replay. */
  final @Nullable Set<Long> targetSlotIds;

  final ExpectedSlots expected;

  private final Launch launch;
  private final String mainClass;
  private final Script script;
  private final List<Capture> captures;
  private final Path workingDirectory;

  private MainRoot(
      Recording recording,
      ExpectedSlots expected,
      String mainClass,
      Path workingDirectory,
      @Nullable Set<Long> targetSlotIds) {
    launch = recording.launch();
    captures = recording.captures();
    script = Script.of(recording.mainAnswers()).withProperties(launch.options);
    this.expected = expected;
    this.mainClass = mainClass;
    this.workingDirectory = workingDirectory;
    this.targetSlotIds = targetSlotIds;
  }

  /**
   * A complete replay if that is possible. Otherwise a partial one if the agent left calls to it,
   * or else null.
   *
   * @param workingDirectory where the files of the recorded working directory are
   */
  public static @Nullable Root of(
      Recording recording, ExpectedSlots expected, Path workingDirectory) {
    String mainClass = recording.launch().mainClass;
    if (mainClass == null || Launch.isTestRunner(mainClass)) {
      return null;
    }
    if (findReplayLimit(recording) == null) {
      return new MainRoot(recording, expected, mainClass, workingDirectory, null);
    }
    boolean isNeeded =
        isServer(recording) ? expected.hasDeferredMethod : !expected.deferredIds.isEmpty();
    return isNeeded
        ? new MainRoot(recording, expected, mainClass, workingDirectory, expected.deferredIds)
        : null;
  }

  /** Why main cannot be replayed to its end; null if it can. */
  public static @Nullable String findReplayLimit(Recording recording) {
    Launch launch = recording.launch();
    if (launch.mainClass == null) {
      return "the agent did not see main start";
    } else if (Launch.isTestRunner(launch.mainClass)) {
      return "main is a test runner";
    } else if (isServer(recording)) {
      return "the program is a server";
    } else if (!launch.mainEnded) {
      return "main had not ended";
    }
    return launch.workMillis <= MAX_WORK_MILLIS
        ? null
        : recording.hasCoverage()
            ? "the run worked for over 30 seconds"
            : "the run lasted over 30 seconds";
  }

  /** Replaying a server's start takes long, and ends before its first request. */
  private static boolean isServer(Recording recording) {
    return recording.launch().listened
        && recording.captures().stream().anyMatch(capture -> !capture.onMainThread);
  }

  @Override
  public String label() {
    return mainClass + "#main";
  }

  @Override
  public long millis() {
    return 1_000
        + (targetSlotIds == null
            ? launch.workMillis
            : Math.min(launch.workMillis, MAX_PARTIAL_WORK_MILLIS));
  }

  @Override
  public long getRunMillis() {
    return launch.millis;
  }

  @Override
  public Ready setUp(ClassLoader loader, Consumer<Field> staticSet)
      throws ReflectiveOperationException {
    Class<?> type = Class.forName(mainClass, false, loader);
    Method main = mainOf(type);
    main.setAccessible(true);
    Object[] arguments =
        main.getParameterCount() == 0
            ? new Object[0]
            : new Object[] {launch.arguments.toArray(new String[0])};
    World world = World.forProgram(script, launch.workingFolder, workingDirectory);
    return new Ready() {
      @Override
      public @Nullable Object call() throws Throwable {
        try {
          return main.invoke(
              Modifier.isStatic(main.getModifiers()) ? null : create(type), arguments);
        } catch (InvocationTargetException e) {
          throw e.getTargetException();
        }
      }

      @Override
      public void close() {
        world.close();
        Scratch.empty();
      }
    };
  }

  /** The public method comes first, because listing the others may need an absent library. */
  private static Method mainOf(Class<?> type) throws NoSuchMethodException {
    try {
      return type.getMethod("main", String[].class);
    } catch (NoSuchMethodException e) {
      return plainerMainOf(type);
    }
  }

  /** From Java 25, main need not be public or static, and may do without its arguments. */
  private static Method plainerMainOf(Class<?> type) throws NoSuchMethodException {
    for (Class<?>[] parameters : new Class<?>[][] {{String[].class}, {}}) {
      for (Class<?> owner : Types.supertypes(type)) {
        Method main = Members.declared(owner, "main", parameters);
        if (main != null
            && main.getReturnType() == void.class
            && !Modifier.isPrivate(main.getModifiers())) {
          return main;
        }
      }
    }
    throw new NoSuchMethodException(type.getName() + ".main");
  }

  private static Object create(Class<?> type) throws ReflectiveOperationException {
    Constructor<?> constructor = type.getDeclaredConstructor();
    constructor.setAccessible(true);
    return constructor.newInstance();
  }

  /** A run leaves no outcome to compare, so an exception counts only if the agent saw its like. */
  @Override
  public boolean agrees(@Nullable Object result, @Nullable Throwable thrown) {
    return thrown == null
        || captures.stream()
            .anyMatch(capture -> thrown.getClass().getName().equals(capture.outcome.thrown));
  }
}
