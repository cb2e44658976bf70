package dev.holdfast.worker.effects;

import dev.holdfast.runtime.Console;
import dev.holdfast.runtime.Disk;
import dev.holdfast.runtime.Tape;
import dev.holdfast.runtime.tape.Answer;
import dev.holdfast.runtime.tape.Answer.Kind;
import dev.holdfast.runtime.tape.Content;
import dev.holdfast.runtime.tape.FixtureFiles;
import dev.holdfast.runtime.tape.Places;
import dev.holdfast.worker.host.Scratch;
import dev.holdfast.worker.protocol.Draft;
import dev.holdfast.worker.scenario.Invoke;
import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.scenario.Run;
import dev.holdfast.worker.source.Expr;
import dev.holdfast.worker.source.Literals;
import dev.holdfast.worker.source.Syntax;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Opens a Tape, a Console or a Disk, with a chain of calls that fills it. */
public final class Prop extends Op {
  /** One call of the chain. */
  interface Link {
    void apply(Object prop) throws Throwable;

    String spell(Syntax syntax);
  }

  private static final int LONGEST_FIXTURE = 600;

  private final Class<?> type;
  private final Supplier<Object> opening;
  private final Function<Syntax, String> openingText;
  private final List<Link> links;

  private Prop(
      Class<?> type,
      Supplier<Object> opening,
      Function<Syntax, String> openingText,
      List<Link> links) {
    this.type = type;
    this.opening = opening;
    this.openingText = openingText;
    this.links = links;
  }

  public static Prop console(boolean withLogs) {
    List<Link> links =
        withLogs ? Arrays.asList(link(Invoke.of(Console.class, "withLogs"))) : new ArrayList<>();
    return new Prop(Console.class, Console::capture, syntax -> "capture()", links);
  }

  public static Prop tape(@Nullable Class<?> tested, List<Answer> answers) {
    return new Prop(
        Tape.class,
        () -> tested == null ? Tape.play() : Tape.play(tested),
        syntax -> "play(" + (tested == null ? "" : syntax.name(tested) + ".class") + ")",
        TapeLinks.of(answers));
  }

  /** Takes the FILE and FOLDER answers. */
  public static Prop disk(List<Answer> answers) {
    List<Answer> present = new ArrayList<>(answers);
    present.removeIf(
        answer -> answer.kind != Kind.FOLDER && (answer.kind != Kind.FILE || answer.value == null));
    present.sort(Comparator.comparing(answer -> answer.key));
    List<Link> links = new ArrayList<>();
    for (Answer answer : present) {
      if (answer.kind == Kind.FILE) {
        links.add(file(answer.key, Content.bytes(answer.value)));
      } else if (!Arrays.asList(".", "/", Places.HOME, Places.TEMPORARY).contains(answer.key)
          && present.stream().noneMatch(other -> other.key.startsWith(answer.key + '/'))) {
        links.add(link(Invoke.of(Disk.class, "folder", String.class), answer.key));
      }
    }
    Function<Syntax, String> text =
        syntax -> {
          syntax.draft.traits.add(Draft.Trait.TEMP_DIR);
          return "in(tempDir)";
        };
    return new Prop(Disk.class, () -> Disk.in(Scratch.folder().resolve("disk")), text, links);
  }

  /** A call with literal arguments. The last is spread out if the method takes varargs. */
  static Link link(Invoke method, @Nullable Object... arguments) {
    return new Link() {
      @Override
      public void apply(Object prop) throws Throwable {
        method.call(Stream.concat(Stream.of(prop), Arrays.stream(arguments)).toArray());
      }

      @Override
      public String spell(Syntax syntax) {
        List<Expr> spelled = new ArrayList<>();
        for (int i = 0; i < arguments.length; i++) {
          if (method.target.isVarArgs() && i == arguments.length - 1) {
            for (int j = 0; j < Array.getLength(arguments[i]); j++) {
              spelled.add(TapeLinks.spell(Array.get(arguments[i], j), syntax));
            }
          } else {
            spelled.add(Literals.spell(arguments[i], syntax));
          }
        }
        return method.target.getName() + "(" + Expr.list(spelled) + ")";
      }
    };
  }

  private static Link file(String path, byte[] bytes) {
    Object content = Content.of(bytes);
    Link inline =
        link(Invoke.of(Disk.class, "file", String.class, content.getClass()), path, content);
    if (bytes.length <= (content instanceof String ? LONGEST_FIXTURE : LONGEST_FIXTURE / 20)) {
      return inline;
    }
    return new Link() {
      @Override
      public void apply(Object disk) throws Throwable {
        inline.apply(disk);
      }

      @Override
      public String spell(Syntax syntax) {
        String name = FixtureFiles.getResourceName(path, bytes);
        syntax.draft.resources.put(name, FixtureFiles.encode(bytes));
        return "file("
            + Literals.quote(path, '"')
            + ", getClass(), "
            + Literals.quote(name, '"')
            + ")";
      }
    };
  }

  @Override
  public Class<?> type() {
    return type;
  }

  @Override
  public Nature nature() {
    return Nature.RESOURCE;
  }

  @Override
  public Object apply(@Nullable Object[] inputs, Run run) throws Throwable {
    Object prop = opening.get();
    for (Link link : links) {
      link.apply(prop);
    }
    return prop;
  }

  @Override
  public Expr spell(List<Expr> inputs, Syntax syntax) {
    StringBuilder text = new StringBuilder(syntax.name(type) + "." + openingText.apply(syntax));
    links.forEach(link -> text.append('.').append(link.spell(syntax)));
    return new Expr(text.toString(), type);
  }
}
