package dev.holdfast.runtime.secrets;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Secrets that were met under a telling name, to be replaced wherever else they turn up. */
final class KnownSecrets {
  /** Anything shorter turns up by chance. */
  private static final int SHORTEST = 4;

  /**
   * Anything shorter is matched only as a whole text, or as a word if it is no plain word or
   * number.
   */
  private static final int SHORTEST_INSIDE = 6;

  private static final int LONGEST = 8192;
  private static final int MOST_CHARACTERS = 1 << 21;
  private static final int BUCKETS = 1 << 12;

  /** Chains by the first characters, longest first. */
  private final @Nullable Known[] buckets = new Known[BUCKETS];

  private final Deque<String> oldestFirst = new ArrayDeque<>();
  private int characters;
  private int addedCount;
  private boolean hasForgotten;

  /** Adds the forms of one secret. Unless lasting, they are forgotten once very many follow. */
  final class Adder {
    private final boolean lasting;

    Adder(boolean lasting) {
      this.lasting = lasting;
    }

    void add(String secret, String standIn) {
      insert(new Known(secret, standIn, false, null), lasting);
    }

    /** An encoded form is matched inside a word too. */
    void addEncoded(String secret, String standIn, EncodedForms.@Nullable Base64Edges edges) {
      insert(new Known(secret, standIn, true, edges), lasting);
    }
  }

  boolean hasForgotten() {
    return hasForgotten;
  }

  boolean isEmpty() {
    return addedCount == 0;
  }

  /** Grows with every new form of a secret. */
  int getAddedCount() {
    return addedCount;
  }

  /** The stand-in of exactly this text, if it is known. */
  @Nullable String findStandIn(String text) {
    Known known = text.length() < SHORTEST ? null : buckets[bucket(text, 0)];
    while (known != null && (known.isEncoded || !known.secret.equals(text))) {
      known = known.next;
    }
    return known == null ? null : known.standIn;
  }

  private void insert(Known added, boolean lasting) {
    String secret = added.secret;
    if (secret.length() < SHORTEST
        || secret.length() > LONGEST
        || secret.length() != added.standIn.length()
        || secret.equals(added.standIn)) {
      return;
    }
    int bucket = bucket(secret, 0);
    Known previous = null;
    Known next = buckets[bucket];
    for (; next != null && next.secret.length() >= secret.length(); next = next.next) {
      if (next.secret.equals(secret)) {
        return;
      }
      previous = next;
    }
    added.next = next;
    link(bucket, previous, added);
    addedCount++;
    if (!lasting) {
      oldestFirst.add(secret);
      characters += weight(secret);
      while (characters > MOST_CHARACTERS) {
        forget(oldestFirst.remove());
      }
    }
  }

  void replaceIn(Edit edit) {
    String text = edit.text;
    for (int i = 0; !isEmpty() && i + SHORTEST <= text.length(); i++) {
      for (Known known = buckets[bucket(text, i)]; known != null; known = known.next) {
        if (text.startsWith(known.secret, i)
            && (known.isEncoded || standsOut(known.secret, text, i))) {
          edit.replace(i, known.standIn);
          if (known.edges != null) {
            known.edges.replaceAround(edit, i, i + known.secret.length());
          }
          break;
        }
      }
    }
  }

  /** The password "postgres" is not in "postgresql", nor the PIN 123456 in a longer number. */
  private static boolean standsOut(String secret, String text, int start) {
    boolean letters = true;
    boolean digits = true;
    for (int i = 0; i < secret.length(); i++) {
      letters &= Chars.isLetter(secret.charAt(i));
      digits &= Chars.isDigit(secret.charAt(i));
    }
    char before = Chars.at(text, start - 1);
    char after = Chars.at(text, start + secret.length());
    if (secret.length() < SHORTEST_INSIDE) {
      return secret.length() == text.length()
          || !(letters || digits || Chars.isAlphanumeric(before) || Chars.isAlphanumeric(after));
    }
    return !(letters && secret.length() < 12 && (Chars.isLetter(before) || Chars.isLetter(after)))
        && !(digits && (Chars.isDigit(before) || Chars.isDigit(after)));
  }

  private void forget(String secret) {
    hasForgotten = true;
    characters -= weight(secret);
    int bucket = bucket(secret, 0);
    Known previous = null;
    for (Known known = buckets[bucket]; known != null; known = known.next) {
      if (known.secret.equals(secret)) {
        link(bucket, previous, known.next);
        return;
      }
      previous = known;
    }
  }

  private void link(int bucket, @Nullable Known previous, @Nullable Known next) {
    if (previous == null) {
      buckets[bucket] = next;
    } else {
      previous.next = next;
    }
  }

  private static int weight(String secret) {
    return secret.length() + 64;
  }

  private static int bucket(String text, int start) {
    int hash = 0;
    for (int i = 0; i < SHORTEST; i++) {
      hash = hash * 31 + text.charAt(start + i);
    }
    return hash & (BUCKETS - 1);
  }

  private static final class Known {
    final String secret;
    final String standIn;
    final boolean isEncoded;
    final EncodedForms.@Nullable Base64Edges edges;
    @Nullable Known next;

    Known(
        String secret,
        String standIn,
        boolean isEncoded,
        EncodedForms.@Nullable Base64Edges edges) {
      this.secret = secret;
      this.standIn = standIn;
      this.isEncoded = isEncoded;
      this.edges = edges;
    }
  }
}
