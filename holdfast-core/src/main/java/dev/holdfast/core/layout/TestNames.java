package dev.holdfast.core.layout;

import dev.holdfast.core.select.Candidate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.SourceVersion;

/** Gives each test in a class the shortest of its names that tells it from the others. */
final class TestNames {
  private TestNames() {}

  static List<String> choose(List<Candidate> tests, Set<String> alreadyTaken) {
    List<List<String>> choices = tests.stream().map(TestNames::usable).toList();
    Map<String, Integer> claims = new HashMap<>();
    choices.forEach(names -> names.forEach(name -> claims.merge(name, 1, Integer::sum)));
    Set<String> taken = new HashSet<>(alreadyTaken);
    List<String> chosen = new ArrayList<>();
    for (List<String> names : choices) {
      List<String> free = names.stream().filter(name -> !taken.contains(name)).toList();
      String name =
          free.stream()
              .filter(candidate -> claims.getOrDefault(candidate, 0) == 1)
              .findFirst()
              .orElseGet(() -> free.isEmpty() ? numbered(names, taken) : free.get(free.size() - 1));
      taken.add(name);
      chosen.add(name);
    }
    return chosen;
  }

  private static List<String> usable(Candidate test) {
    List<String> names =
        test.draft().names.stream().filter(SourceVersion::isName).distinct().toList();
    return names.isEmpty() ? List.of("behavesAsRecorded") : names;
  }

  private static String numbered(List<String> names, Set<String> taken) {
    String stem = names.get(names.size() - 1) + "Case";
    int number = 2;
    while (taken.contains(stem + number)) {
      number++;
    }
    return stem + number;
  }
}
