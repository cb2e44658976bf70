package dev.holdfast.worker.effects;

import dev.holdfast.runtime.Tape;
import dev.holdfast.runtime.tape.Answer;
import dev.holdfast.runtime.tape.Answer.Kind;
import dev.holdfast.runtime.tape.Content;
import dev.holdfast.runtime.tape.Exchange;
import dev.holdfast.runtime.tape.Rows;
import dev.holdfast.worker.protocol.Statement;
import dev.holdfast.worker.scenario.Invoke;
import dev.holdfast.worker.source.Expr;
import dev.holdfast.worker.source.Literals;
import dev.holdfast.worker.source.Syntax;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The calls on a Tape that give it some answers, in as few words as play the same. */
final class TapeLinks {
  private static final int MOST_READINGS = 12;
  private static final int MOST_DRAWS = 60;

  private final List<Prop.Link> links = new ArrayList<>();
  private final boolean usesSeed;
  private final boolean hasSql;

  private TapeLinks(List<Answer> answers) {
    usesSeed = count(answers, Kind.RANDOM) + count(answers, Kind.UUID) * 5 > MOST_DRAWS;
    hasSql = answers.stream().anyMatch(answer -> answer.kind == Kind.QUERY);
  }

  static List<Prop.Link> of(List<Answer> answers) {
    TapeLinks chain = new TapeLinks(answers);
    List<Answer> byKind = new ArrayList<>(answers);
    byKind.sort(Comparator.comparing(answer -> answer.kind));
    Map<String, List<Answer>> byQuestion = new LinkedHashMap<>();
    byKind.forEach(
        answer ->
            byQuestion
                .computeIfAbsent(answer.kind + answer.key, key -> new ArrayList<>())
                .add(answer));
    if (chain.usesSeed) {
      chain.add("randomSeed", new Class<?>[] {long.class}, Inventor.SEED);
    }
    for (List<Answer> same : byQuestion.values()) {
      List<@Nullable Object> values = new ArrayList<>();
      same.forEach(answer -> values.add(answer.value));
      chain.add(same.get(0).kind, same.get(0).key, values);
    }
    return chain.links;
  }

  /** A literal, or a row of them. */
  static Expr spell(@Nullable Object value, Syntax syntax) {
    if (!(value instanceof Map)) {
      return Literals.spell(value, syntax);
    }
    List<Expr> cells = new ArrayList<>();
    for (Map.Entry<?, ?> cell : ((Map<?, ?>) value).entrySet()) {
      cells.add(Literals.spell(cell.getKey(), syntax));
      cells.add(Literals.spell(cell.getValue(), syntax));
    }
    return new Expr(
        Statement.staticImport(Tape.class.getName(), "row") + "(" + Expr.list(cells) + ")",
        Map.class);
  }

  private void add(Kind kind, String key, List<@Nullable Object> values) {
    Object first = values.get(0);
    switch (kind) {
      case CLOCK:
        add("clock", (Object) readings(values).toArray(new String[0]));
        break;
      case NANO_TIME:
        add("nanoTime", (Object) readings(values).stream().mapToLong(Long.class::cast).toArray());
        break;
      case RANDOM:
        addUnless(usesSeed, "random", key, values.toArray());
        break;
      case UUID:
        addUnless(usesSeed, "uuids", (Object) values.toArray(new String[0]));
        break;
      case INPUT:
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        values.stream().map(Content::bytes).forEach(bytes -> all.write(bytes, 0, bytes.length));
        add("input", Content.of(all.toByteArray()));
        break;
      case HTTP:
        values.forEach(
            exchange -> addResponse(key, ((Exchange) Objects.requireNonNull(exchange)).parts()));
        break;
      case QUERY:
        values.forEach(
            rows ->
                add(
                    "query",
                    key,
                    ((Rows) Objects.requireNonNull(rows)).rows().toArray(new Map<?, ?>[0])));
        break;
      case UPDATE:
        if (!Collections.singleton(1).containsAll(values)) {
          values.forEach(
              count -> add("update", new Class<?>[] {String.class, int.class}, key, count));
        }
        break;
      case DATABASE:
        addUnless(hasSql, "database");
        break;
      case SLEEP:
        add("skipSleeps");
        break;
      case ENV:
      case PROPERTY:
        add(
            kind == Kind.ENV ? "env" : "property",
            new Class<?>[] {String.class, String.class},
            key,
            first);
        break;
      case LOCALE:
        add("locale", String.valueOf(first));
        break;
      case TIME_ZONE:
        add("timeZone", String.valueOf(first));
        break;
      case CHARSET:
        add("charset", String.valueOf(first));
        break;
      default:
        break;
    }
  }

  private void addResponse(String request, List<@Nullable Object> parts) {
    Object body = Objects.requireNonNull(parts.get(1));
    String[] headers = parts.subList(2, parts.size()).toArray(new String[0]);
    Class<?>[] types = {String.class, int.class, body.getClass(), String[].class};
    add("http", types, request, parts.get(0), body, headers);
  }

  /** A tape repeats its last reading by itself. */
  private static List<@Nullable Object> readings(List<@Nullable Object> values) {
    int end = Math.min(values.size(), MOST_READINGS);
    while (end > 1 && Objects.equals(values.get(end - 1), values.get(end - 2))) {
      end--;
    }
    return values.subList(0, end);
  }

  private void addUnless(boolean isCovered, String method, Object... arguments) {
    if (!isCovered) {
      add(method, arguments);
    }
  }

  private void add(String method, Object... arguments) {
    add(method, Stream.of(arguments).map(Object::getClass).toArray(Class<?>[]::new), arguments);
  }

  private void add(String method, Class<?>[] types, @Nullable Object... arguments) {
    links.add(Prop.link(Invoke.of(Tape.class, method, types), arguments));
  }

  private static long count(List<Answer> answers, Kind kind) {
    return answers.stream().filter(answer -> answer.kind == kind).count();
  }
}
