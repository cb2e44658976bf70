package dev.holdfast.walk.values;

import dev.holdfast.walk.page.Coverage;
import dev.holdfast.walk.page.Script;
import dev.holdfast.worker.walk.Dice;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Constants from the application's scripts that are worth trying in a field. The best come from
 * functions that ran when the field was used or read, and seldom otherwise.
 */
public final class Clues {
  private static final int LONGEST_FUNCTION = 12_000;

  private static final int LONGEST_DEFINITION = 400;

  /** A name that is compared, looked up in, or asked for a match. */
  private static final Pattern CONSULTED =
      Pattern.compile(
          "(?:[=!]=|[<>]=?|\\bcase|\\bin)\\s*(?:[\\w$]+\\.)*+([A-Za-z_$][\\w$]+)"
              + "|(?<![\\w$])([A-Za-z_$][\\w$]++)(?:\\[|\\.(?:includes|indexOf|has|get|test|exec|find|some|filter|hasOwnProperty)\\(|\\s*[=!]=)");

  private static final Pattern DEFINITION =
      Pattern.compile(
          "(?<![\\w$])([A-Za-z_$][\\w$]++) ?[=:] ?(?=[\"'\\[{/\\d]|new (?:Set|Map)|Object\\.freeze)");

  private static final Map<String, String> MODIFIER_BY_PROPERTY =
      new TreeMap<>(
          Map.of(
              ".ctrlKey", "Control", ".shiftKey", "Shift", ".altKey", "Alt", ".metaKey", "Meta"));

  private static final Pattern FIELD_NAME = Pattern.compile("\\w+[#\\[]([A-Za-z]+)");
  private static final Pattern KEY_PROPERTY =
      Pattern.compile("\\b(key|keyCode|charCode|which|code)\\b");
  private static final int NEARBY = 50;

  final Demands demands = new Demands();
  private final Dice dice;
  private final Collection<Script> scripts;
  private final Map<String, Set<Script.Span>> functionsByShape = new HashMap<>();
  private final Map<Script.Span, Set<String>> familiesByFunction = new HashMap<>();
  private final Map<Script.Span, List<Literal>> literalsByFunction = new HashMap<>();
  private final Map<Script.Span, Boolean> asksForKey = new HashMap<>();
  private final Map<Script, List<Literal>> literalsByScript = new HashMap<>();
  private final Map<Script, Map<String, Integer>> definitionsByScript = new HashMap<>();
  private final Map<String, Map<Literal, Integer>> tries = new HashMap<>();

  private record Candidate(Literal literal, double weight) {}

  /**
   * @param scripts a live view of the scripts seen so far
   */
  public Clues(Dice dice, Collection<Script> scripts) {
    this.dice = dice;
    this.scripts = scripts;
  }

  /** Ties the functions that an action ran to the elements that it used. */
  public void learn(String family, Collection<String> shapes, Coverage.Gain gain) {
    List<Script.Span> functions = gain.functions();
    gain.gaps().forEach(demands::add);
    for (Script.Span function : functions) {
      familiesByFunction.computeIfAbsent(function, key -> new HashSet<>()).add(family);
    }
    for (String shape : shapes) {
      functionsByShape.computeIfAbsent(shape, key -> new LinkedHashSet<>()).addAll(functions);
    }
  }

  /** A constant from the code behind an element; those not yet tried there come first. */
  Optional<Literal> near(String shape, Predicate<Literal> usable) {
    return near(shape, function -> true, usable);
  }

  /** The same, less the constants that seem to be for another field. */
  Optional<Literal> meantFor(String shape, Predicate<Literal> usable) {
    Set<Script.Span> functions = functionsByShape.getOrDefault(shape, Set.of());
    return near(shape, usable)
        .filter(
            literal ->
                functions.stream()
                    .anyMatch(
                        function ->
                            function.length() <= LONGEST_FUNCTION
                                && literalsByFunction
                                    .getOrDefault(function, List.of())
                                    .contains(literal)
                                && closeness(shape, literal, function) >= 1));
  }

  /** The same, from the functions that look at which key was pressed. */
  Optional<Literal> nearKeys(String shape, Predicate<Literal> usable) {
    return near(
        shape,
        function ->
            asksForKey.computeIfAbsent(function, key -> KEY_PROPERTY.matcher(key.text()).find()),
        usable);
  }

  private Optional<Literal> near(
      String shape, Predicate<Script.Span> relevant, Predicate<Literal> usable) {
    List<Candidate> candidates = new ArrayList<>();
    for (Script.Span function : functionsByShape.getOrDefault(shape, Set.of())) {
      if (!relevant.test(function)) {
        continue;
      }
      double weight =
          1
              / Math.sqrt(function.script().length())
              / familiesByFunction.getOrDefault(function, Set.of("")).size();
      for (Literal literal : literalsByFunction.computeIfAbsent(function, this::literalsOf)) {
        if (usable.test(literal) && !MODIFIER_BY_PROPERTY.containsValue(literal.text())) {
          double closeness =
              literal.compared()
                  ? 12 * closeness(shape, literal, function) * (1 + demands.of(literal.text()))
                  : 1;
          candidates.add(new Candidate(literal, weight * closeness));
        }
      }
    }
    return pick(shape, candidates);
  }

  /** A function that checks several fields tends to name each close to the constants for it. */
  private static double closeness(String shape, Literal literal, Script.Span function) {
    Matcher name = FIELD_NAME.matcher(shape);
    String text = function.text();
    int at = text.indexOf(literal.text());
    if (at < 0 || !name.lookingAt() || !text.contains(name.group(1))) {
      return 1;
    }
    String before = text.substring(Math.max(0, at - NEARBY), at);
    String after =
        text.substring(at, Math.min(text.length(), at + literal.text().length() + NEARBY));
    String statement =
        before.replaceFirst("(?s).*[;\\n]", "") + after.replaceFirst("(?s)[;\\n].*", "");
    return statement.contains(name.group(1)) ? 4 : 0.3;
  }

  /** A constant from any script, short scripts first, as the long ones are mostly libraries. */
  Optional<Literal> anywhere(String shape, Predicate<Literal> usable) {
    return dice.weighted(
            scripts,
            script -> script.source().isEmpty() ? 0 : 1 / Math.sqrt(2000.0 + script.length()))
        .flatMap(
            script ->
                pick(
                    shape,
                    literalsByScript.computeIfAbsent(script, Clues::literalsOf).stream()
                        .filter(usable)
                        .map(literal -> new Candidate(literal, literal.compared() ? 4 : 1))
                        .toList()));
  }

  boolean wasTried(String shape, Literal literal) {
    return tries.getOrDefault(shape, Map.of()).containsKey(literal);
  }

  /** The modifier keys that the code behind an element asks about. */
  List<String> modifiersNear(String shape) {
    return functionsByShape.getOrDefault(shape, Set.of()).stream()
        .flatMap(
            function -> literalsByFunction.computeIfAbsent(function, this::literalsOf).stream())
        .map(Literal::text)
        .filter(MODIFIER_BY_PROPERTY::containsValue)
        .distinct()
        .toList();
  }

  /** The modifiers that are asked for in the same condition as a key, such as "Control+Shift". */
  String modifiersBeside(String shape, Literal key) {
    Pattern condition =
        Pattern.compile(
            "[^;{}\\n]{0,80}(?<![\\w.])" + Pattern.quote(key.text()) + "(?![\\w.])[^;{}\\n]{0,80}");
    List<String> conditions =
        functionsByShape.getOrDefault(shape, Set.of()).stream()
            .filter(
                function ->
                    asksForKey.getOrDefault(function, false)
                        && function.length() <= LONGEST_FUNCTION)
            .flatMap(
                function -> condition.matcher(function.text()).results().map(MatchResult::group))
            .toList();
    String text = conditions.isEmpty() ? "" : dice.any(conditions).replaceAll("![\\w$.]+", "");
    return MODIFIER_BY_PROPERTY.entrySet().stream()
        .filter(entry -> text.contains(entry.getKey()))
        .map(Map.Entry::getValue)
        // Scripts take Control or Meta, to serve every system.
        .filter(modifier -> !(modifier.equals("Meta") && text.contains(".ctrlKey")))
        .collect(Collectors.joining("+"));
  }

  private Optional<Literal> pick(String shape, List<Candidate> candidates) {
    Map<Literal, Integer> tried = tries.computeIfAbsent(shape, key -> new HashMap<>());
    Optional<Literal> picked =
        dice.weighted(
                candidates,
                candidate ->
                    candidate.weight / (1 + 2.0 * tried.getOrDefault(candidate.literal, 0)))
            .map(Candidate::literal);
    picked.ifPresent(literal -> tried.merge(literal, 1, Integer::sum));
    return picked;
  }

  private static List<Literal> literalsOf(Script script) {
    return Literal.in(script.source().substring(script.ownStart()), true);
  }

  private List<Literal> literalsOf(Script.Span function) {
    String text = function.length() > LONGEST_FUNCTION ? "" : function.text();
    List<Literal> literals = new ArrayList<>(Literal.in(text, false));
    MODIFIER_BY_PROPERTY.forEach(
        (property, modifier) -> {
          if (text.contains(property)) {
            literals.add(new Literal(Literal.Type.STRING, modifier, false));
          }
        });
    CONSULTED
        .matcher(text)
        .results()
        .map(name -> Objects.requireNonNullElse(name.group(1), name.group(2)))
        .distinct()
        .flatMap(name -> Literal.in(definitionOf(name, function.script()), true).stream())
        .forEach(literal -> literals.add(literal.asCompared()));
    return literals;
  }

  /** The text of a constant's value, if the script defines that name just once. */
  private String definitionOf(String name, Script script) {
    int start =
        definitionsByScript.computeIfAbsent(script, Clues::definitionsIn).getOrDefault(name, -1);
    if (start < 0) {
      return "";
    }
    String source = script.source();
    int end = start;
    for (int depth = 0; end < Math.min(source.length(), start + LONGEST_DEFINITION); end++) {
      char next = source.charAt(end);
      depth += "([{".indexOf(next) >= 0 ? 1 : ")]}".indexOf(next) >= 0 ? -1 : 0;
      if (depth <= 0 && ",;\n".indexOf(next) >= 0) {
        break;
      }
    }
    return "=" + source.substring(start, end);
  }

  private static Map<String, Integer> definitionsIn(Script script) {
    Map<String, Integer> starts = new HashMap<>();
    String source = script.source();
    Matcher definition = DEFINITION.matcher(source).region(script.ownStart(), source.length());
    definition
        .results()
        .forEach(found -> starts.merge(found.group(1), found.end(), (first, second) -> -1));
    return starts;
  }
}
