package dev.holdfast.explore.values;

import dev.holdfast.worker.trace.MethodSite;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** The constants that literals are drawn from: the nearer to the goal, the more often. */
public final class Vocabulary {
  /** Those of the class under test, and all that the search learns or is told. */
  public final Constants own = new Constants();

  /** Those of the classes that it uses. */
  public final Constants neighbours = new Constants();

  private final Map<String, Constants> byMethod = new HashMap<>();
  private final Dice dice;
  private Constants near = own;

  public Vocabulary(Dice dice) {
    this.dice = dice;
  }

  public void addOwn(ClassNode type) {
    for (MethodNode method : type.methods) {
      own.addAllIn(method);
      String key = type.name.replace('/', '.') + '#' + method.name + method.desc;
      byMethod.computeIfAbsent(key, none -> new Constants()).addAllIn(method);
    }
  }

  public void focusOn(@Nullable MethodSite method) {
    near = method == null ? own : byMethod.getOrDefault(method.toString(), own);
  }

  @Nullable String word() {
    List<String> words = some().words;
    words = words.isEmpty() ? own.words : words;
    return words.isEmpty() ? null : dice.pick(words);
  }

  @Nullable Number number() {
    List<Number> numbers = some().numbers;
    return numbers.isEmpty() ? null : dice.pick(numbers);
  }

  private Constants some() {
    int roll = dice.below(100);
    return roll < 45 ? near : roll < 88 ? own : neighbours;
  }
}
