package dev.holdfast.worker.effects;

import dev.holdfast.runtime.tape.Answer;
import dev.holdfast.runtime.tape.Answer.Kind;
import dev.holdfast.runtime.tape.Places;
import dev.holdfast.worker.scenario.Literal;
import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.scenario.Scenario;
import dev.holdfast.worker.scenario.Step;
import dev.holdfast.worker.scenario.Stored;
import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Keeps the paths and the user's name of the recording machine out of tests. */
public final class Relocation {
  private static final Map<String, String> STAND_INS = new TreeMap<>();

  static {
    STAND_INS.put("user.dir", Places.WORKING);
    STAND_INS.put("user.home", Places.HOME);
    STAND_INS.put("java.io.tmpdir", Places.TEMPORARY);
    STAND_INS.put("user.name", "user");
  }

  public final Scenario scenario;
  public final Script script;

  private Relocation(Scenario scenario, Script script) {
    this.scenario = scenario;
    this.script = script;
  }

  /** Moves paths in the working, home and temporary folders to their stand-ins. */
  public static Relocation ofPlaces(Scenario scenario, Script script) {
    return new Relocation(scenario, script).moved(placesOf(script));
  }

  /** Those of this worker, and of the run that the script is from. */
  public static Places placesOf(Script script) {
    return Places.own().with(script.standingAnswers());
  }

  /** Also moves each other folder that the Scenario names and that holds one of these files. */
  public Relocation andFoldersOf(List<Answer> taken) {
    Set<String> folders = new TreeSet<>();
    for (Step step : scenario.steps) {
      String path = textOf(step);
      if (path != null && path.startsWith("/") && !path.startsWith(Places.WORKING + '/')) {
        for (Answer file : taken) {
          if (file.kind == Kind.FOLDER && file.key.equals(path)) {
            folders.add(path);
          } else if (file.kind == Kind.FILE && file.key.equals(path)) {
            folders.add(path.substring(0, path.lastIndexOf('/')));
          }
        }
      }
    }
    folders.removeAll(Arrays.asList("", Places.WORKING, Places.HOME, Places.TEMPORARY));
    List<Answer> moves = new ArrayList<>();
    for (String folder : folders) {
      if (moves.stream().noneMatch(move -> folder.startsWith(move.key + '/'))) {
        moves.add(
            new Answer(Kind.PLACE, folder, "/data" + (moves.isEmpty() ? "" : moves.size() + 1)));
      }
    }
    return moves.isEmpty() ? this : moved(Places.none().with(moves));
  }

  /** The directory that the recorded run started in; null if there was no such run. */
  public static @Nullable File findWorkingDirectory(Script script) {
    return script.standingAnswers().stream()
        .filter(answer -> answer.kind == Kind.PLACE && Places.WORKING.equals(answer.value))
        .map(answer -> new File(answer.key))
        .reduce((earlier, later) -> later)
        .orElse(null);
  }

  /** Replaces real locations of one kind in all inputs. Returns this if there is none. */
  public Relocation withPlaceholders(
      LocationPlaceholders placeholders, LocationPlaceholders.Kind kind) {
    AtomicBoolean hasChanged = new AtomicBoolean();
    UnaryOperator<String> replacement =
        text -> {
          String replaced = placeholders.replaceLocations(kind, text);
          hasChanged.compareAndSet(false, !replaced.equals(text));
          return replaced;
        };
    Scenario changed = scenario;
    for (int i = 0; i < scenario.size(); i++) {
      Op op = scenario.step(i).op;
      String text = textOf(scenario.step(i));
      if (text != null) {
        changed = changed.replacing(i, new Step(new Literal(replacement.apply(text))));
      } else if (op instanceof Stored) {
        changed = changed.replacing(i, new Step(((Stored) op).withTexts(replacement)));
      }
    }
    Script changedScript =
        script
            .map(answer -> replaceInValue(answer, replacement))
            .map(
                answer ->
                    answer.kind == Kind.HTTP
                        ? new Answer(
                            answer.kind, placeholders.replaceKnownHosts(answer.key), answer.value)
                        : answer);
    return hasChanged.get() ? new Relocation(changed, changedScript) : this;
  }

  private static Answer replaceInValue(Answer answer, UnaryOperator<String> replacement) {
    boolean isInput =
        EnumSet.of(Kind.ENV, Kind.PROPERTY, Kind.FILE, Kind.INPUT).contains(answer.kind);
    return isInput && answer.value instanceof String && !namesPlace(answer)
        ? new Answer(answer.kind, answer.key, replacement.apply((String) answer.value))
        : answer;
  }

  static boolean namesPlace(Answer answer) {
    return answer.kind == Kind.PROPERTY && STAND_INS.containsKey(answer.key);
  }

  static Script withStandIns(Script script) {
    List<Answer> own = new ArrayList<>(script.own);
    STAND_INS.forEach((name, standIn) -> own.add(new Answer(Kind.PROPERTY, name, standIn)));
    return new Script(script.earlier, own);
  }

  private Relocation moved(Places places) {
    Scenario changed = scenario;
    for (int i = 0; i < scenario.size(); i++) {
      String text = textOf(scenario.step(i));
      if (text != null && !places.relocate(text).equals(text)) {
        changed = changed.replacing(i, new Step(new Literal(places.relocate(text))));
      }
    }
    return new Relocation(changed, script.map(answer -> moved(answer, places)));
  }

  private static Answer moved(Answer answer, Places places) {
    if (answer.kind == Kind.FILE || answer.kind == Kind.FOLDER) {
      return new Answer(answer.kind, places.relocate(answer.key), answer.value);
    }
    return (answer.kind == Kind.ENV || answer.kind == Kind.PROPERTY) && answer.value != null
        ? new Answer(answer.kind, answer.key, places.relocate((String) answer.value))
        : answer;
  }

  private static @Nullable String textOf(Step step) {
    Object value = step.op instanceof Literal ? ((Literal) step.op).value : null;
    return value instanceof String ? (String) value : null;
  }
}
