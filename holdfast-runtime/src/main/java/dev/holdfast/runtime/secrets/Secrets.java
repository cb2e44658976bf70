package dev.holdfast.runtime.secrets;

import dev.holdfast.runtime.state.Call;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Replaces passwords, tokens, keys and personal identifiers by stand-ins of the same length and
 * shape. One instance always gives the same secret the same stand-in. Thread-safe; it uses no
 * lambda, and a regular expression only for a user's rule, so it is cheap in a JVM that is cold.
 */
public final class Secrets {
  private final SecretNames names;
  private final TextMasker texts;

  /**
   * @param extraNameRules names such as {@code customerNumber} or {@code *_dsn}
   * @param extraShapeRules regular expressions; if one has a group, only its first is replaced
   * @throws IllegalArgumentException if a regular expression is wrong
   */
  public Secrets(List<String> extraNameRules, List<String> extraShapeRules) {
    this(extraNameRules, extraShapeRules, Collections.<String>emptyList());
  }

  /** As above, with names that only look secret. */
  public Secrets(
      List<String> extraNameRules, List<String> extraShapeRules, List<String> notSecret) {
    names = new SecretNames(extraNameRules, notSecret);
    texts = new TextMasker(names, extraShapeRules);
  }

  /**
   * Declares that no input was masked before. A value that has a placeholder's form by chance, such
   * as a birthday on 2 February, is then replaced too, unless this instance issued it.
   */
  public synchronized void expectUnmaskedInput() {
    texts.expectUnmaskedInput();
  }

  /** Replaces the values of the secret-named variables or properties wherever they turn up. */
  public void follow(Map<?, ?> variables) {
    // Sorted, so that stand-ins do not depend on the order of hashes.
    Map<String, String> sorted = new TreeMap<>();
    for (Map.Entry<?, ?> variable : variables.entrySet()) {
      if (variable.getKey() instanceof String && variable.getValue() instanceof String) {
        sorted.put((String) variable.getKey(), (String) variable.getValue());
      }
    }
    synchronized (this) {
      for (Map.Entry<String, String> variable : sorted.entrySet()) {
        texts.follow(variable.getKey(), variable.getValue());
      }
    }
  }

  /**
   * Notes the secrets in a value and changes nothing. Learn all the values of a call before masking
   * any, so that a secret is also replaced where it has no telling name.
   */
  public synchronized void learn(@Nullable String name, @Nullable Object value) {
    new GraphMasker(names, texts, false).mask(name, value);
  }

  public void learn(@Nullable Object value) {
    learn(null, value);
  }

  /**
   * The value with its secrets replaced. A graph of nodes is changed in place.
   *
   * @param name of the field, parameter, header or variable that holds the value, if known
   */
  public synchronized @Nullable Object mask(@Nullable String name, @Nullable Object value) {
    learn(name, value);
    return new GraphMasker(names, texts, true).mask(name, value);
  }

  /** The call with its arguments masked, by the call's name or by a first argument that is one. */
  public synchronized Call mask(Call call) {
    new GraphMasker(names, texts, false).mask(call);
    return new GraphMasker(names, texts, true).mask(call);
  }

  /** Free text, such as output or a message, with its secrets replaced. */
  public String maskText(String text) {
    return (String) Objects.requireNonNull(mask(null, text));
  }

  /** The indexes of the characters that {@link #mask(String, Object)} takes for secrets. */
  public synchronized BitSet findSecrets(@Nullable String name, String text) {
    learn(name, text);
    return texts.replaceAll(names.classify(name), text).replaced;
  }

  /** Replaces only the secrets that were followed or learned before. */
  public synchronized String maskKnown(String text) {
    return texts.replaceKnown(text).result();
  }

  /** The indexes of the characters that {@link #maskKnown} takes for secrets. */
  public synchronized BitSet findKnown(String text) {
    return texts.replaceKnown(text).replaced;
  }

  /** Whether whatever goes by this name is masked. */
  public synchronized boolean isSecretName(String name) {
    return names.classify(name) == Secrecy.SECRET;
  }

  /** Whether this name alone makes a value of the right form a secret. A parser's token is none. */
  public synchronized boolean isSensitiveName(String name, boolean isText) {
    return names.classify(name).compareTo(isText ? Secrecy.ADDRESS : Secrecy.PHONE) >= 0;
  }

  /** Grows whenever a new secret is learned, which texts that were masked before may contain. */
  public synchronized int getKnownCount() {
    return texts.getKnownCount();
  }

  /** Whether so many secrets were learned that the oldest are not followed any more. */
  public synchronized boolean hasForgotten() {
    return texts.hasForgotten();
  }

  /** How many occurrences of secrets have been replaced so far. */
  public synchronized long replacements() {
    return texts.replacements();
  }
}
