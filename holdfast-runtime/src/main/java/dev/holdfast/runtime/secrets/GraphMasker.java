package dev.holdfast.runtime.secrets;

import dev.holdfast.runtime.state.Call;
import dev.holdfast.runtime.state.Node;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One pass over a graph, which works out the name that each text or number goes by. */
final class GraphMasker {
  /** A smaller number without a telling name equals a secret by chance. */
  private static final long MIN_FOLLOWED_NUMBER = 1_000_000;

  private static final long MAX_EPOCH_SECONDS = 5_000_000_000L;

  private final SecretNames names;
  private final TextMasker texts;

  /** Otherwise the pass only learns. */
  private final boolean replacing;

  private final Map<Node, Secrecy> visited = new HashMap<>();
  private final Deque<Node> pending = new ArrayDeque<>();

  GraphMasker(SecretNames names, TextMasker texts, boolean replacing) {
    this.names = names;
    this.texts = texts;
    this.replacing = replacing;
  }

  @Nullable Object mask(@Nullable String name, @Nullable Object value) {
    Object masked = value(names.classify(name), value);
    drain();
    return masked;
  }

  Call mask(Call call) {
    Call masked = call(call, names.classify(call.name), true);
    drain();
    return masked;
  }

  private void drain() {
    for (Node node = pending.poll(); node != null; node = pending.poll()) {
      Secrecy secrecy = Objects.requireNonNull(visited.get(node));
      if (node.kind == Node.Kind.ARRAY) {
        elements(node, secrecy);
      }
      for (int i = 0; i < node.calls.size(); i++) {
        Call call = node.calls.get(i);
        boolean isDate = secrecy == Secrecy.BIRTH_DATE && call.owner.startsWith("java.time.");
        Call masked =
            setsEpochMillis(call)
                ? maskEpochMillis(call, secrecy)
                : call(call, isDate || holdsContent(call) ? secrecy : Secrecy.NONE, isPairs(call));
        node.calls.set(i, replacing ? masked : call);
      }
      for (Map.Entry<String, @Nullable Object> field : node.fields.entrySet()) {
        field.setValue(value(secrecyOf(node, field.getKey(), secrecy), field.getValue()));
      }
    }
  }

  /** A field called value goes by its sibling's name, or its owner's, as in a header or wrapper. */
  private Secrecy secrecyOf(Node owner, String field, Secrecy ofOwner) {
    if (!field.equals("value") && !field.equals("values")) {
      Secrecy own = names.classify(field);
      if (own != Secrecy.NONE || !NestedValues.isContentName(field, Secrecy.PHONE)) {
        return own;
      }
      // As in Passport.number or Address.line1.
      Secrecy inherited = most(ofOwner, names.classify(owner.type));
      return inherited.isPersonal() ? inherited : Secrecy.NONE;
    }
    Object name = owner.fields.get(owner.fields.containsKey("name") ? "name" : "key");
    return most(most(ofOwner, names.classify(owner.type)), named(name));
  }

  /** A date or a pattern under a secret name is about the secret; these hold the secret itself. */
  private static boolean holdsContent(Call call) {
    String owner = call.owner;
    return owner.startsWith("java.lang.String")
        || owner.startsWith("java.lang.Thread")
        || owner.startsWith("java.nio.ByteBuffer")
        || owner.startsWith("java.nio.CharBuffer")
        || owner.equals("java.math.BigInteger")
        || (owner.startsWith("java.util.")
            && !owner.startsWith("java.util.regex.")
            && !owner.equals("java.util.Locale")
            && !owner.equals("java.util.Date")
            && !owner.endsWith("Calendar"));
  }

  private static boolean setsEpochMillis(Call call) {
    return call.arguments.size() == 1
        && call.arguments.get(0) instanceof Long
        && (call.name.equals("setTimeInMillis")
            || call.owner.equals("java.util.Date")
            || call.owner.equals("java.sql.Date")
            || call.owner.equals("java.sql.Timestamp"));
  }

  private Call maskEpochMillis(Call call, Secrecy secrecy) {
    List<@Nullable Object> arguments = new ArrayList<>();
    arguments.add(maskEpochMillis((Long) Objects.requireNonNull(call.arguments.get(0)), secrecy));
    return new Call(call.owner, call.name, call.parameterTypes, arguments);
  }

  private long maskEpochMillis(long millis, Secrecy secrecy) {
    if (secrecy != Secrecy.BIRTH_DATE && texts.getKnownCount() == 0) {
      return millis;
    }
    String date = BirthDate.formatMillis(millis);
    String masked = secrecy == Secrecy.BIRTH_DATE ? text(secrecy, date) : maskIfKnown(date);
    return masked.equals(date) || BirthDate.parse(masked) == null
        ? millis
        : BirthDate.moveMillis(millis, masked);
  }

  private String maskIfKnown(String text) {
    return replacing ? texts.maskIfKnown(text) : text;
  }

  private static boolean isPairs(Call call) {
    return call.name.equals("put")
        || call.name.equals("singletonMap")
        || call.owner.equals("java.util.Map")
        || call.owner.endsWith("Entry");
  }

  private Call call(Call call, Secrecy secrecy, boolean pairs) {
    List<@Nullable Object> arguments = new ArrayList<>(call.arguments);
    boolean isMap = isPairs(call) && arguments.size() > 1;
    for (int i = 0; i < arguments.size(); i++) {
      Secrecy own = isMap && i % 2 == 0 ? Secrecy.NONE : secrecy;
      if (pairs && i % 2 == 1) {
        own = most(own, named(call.arguments.get(i - 1)));
      }
      // In a JDK call, an int is a size or a position.
      boolean isSize = !pairs && call.parameterTypes.get(i).equals("int");
      arguments.set(i, isSize ? arguments.get(i) : value(own, arguments.get(i)));
    }
    return new Call(call.owner, call.name, call.parameterTypes, arguments);
  }

  private void elements(Node node, Secrecy secrecy) {
    Object elements = node.elements();
    if (elements instanceof char[]) {
      node.withElements(text(secrecy, new String((char[]) elements)).toCharArray());
    } else if (elements instanceof byte[]) {
      node.withElements(maskBytes(secrecy, (byte[]) elements));
    } else if (elements instanceof Object[]) {
      @Nullable Object[] values = (Object[]) elements;
      Secrecy ofOption = Secrecy.NONE;
      for (int i = 0; i < values.length; i++) {
        Object element = values[i];
        values[i] = value(most(secrecy, ofOption), element);
        ofOption = isOption(element) ? named(element) : Secrecy.NONE;
      }
    }
  }

  /** UTF-16 with a byte order mark is decoded; any other byte is one character. */
  private byte[] maskBytes(Secrecy secrecy, byte[] bytes) {
    int mark = bytes.length < 2 || bytes.length % 2 != 0 ? 0 : ByteBuffer.wrap(bytes).getChar();
    if (mark != 0xFEFF && mark != 0xFFFE) {
      String text = new String(bytes, StandardCharsets.ISO_8859_1);
      return text(secrecy, text).getBytes(StandardCharsets.ISO_8859_1);
    }
    byte[] masked = bytes.clone();
    CharBuffer characters =
        ByteBuffer.wrap(masked)
            .order(mark == 0xFEFF ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN)
            .asCharBuffer();
    characters.put(text(secrecy, characters.toString()));
    return masked;
  }

  private static boolean isOption(@Nullable Object word) {
    return word instanceof String
        && ((String) word).startsWith("-")
        && ((String) word).indexOf('=') < 0;
  }

  private @Nullable Object value(Secrecy secrecy, @Nullable Object value) {
    if (value instanceof String) {
      return text(secrecy, (String) value);
    } else if (value instanceof Node) {
      Secrecy before = visited.get(value);
      if (before == null || secrecy.compareTo(before) > 0) {
        visited.put((Node) value, secrecy);
        pending.add((Node) value);
      }
    } else if (value instanceof Integer || value instanceof Long) {
      return number(secrecy, (Number) value);
    }
    return value;
  }

  private Number number(Secrecy secrecy, Number number) {
    long value = number.longValue();
    if (secrecy == Secrecy.BIRTH_DATE && Math.abs(value) > MAX_EPOCH_SECONDS) {
      return maskEpochMillis(value, secrecy);
    }
    boolean isNamed = secrecy.compareTo(Secrecy.PHONE) >= 0;
    if (isNamed ? value < 100 : value < MIN_FOLLOWED_NUMBER || texts.getKnownCount() == 0) {
      return number;
    }
    long masked =
        Long.parseLong(isNamed ? text(secrecy, number.toString()) : maskIfKnown(number.toString()));
    return number instanceof Long ? (Number) masked : (Number) (int) masked;
  }

  private String text(Secrecy secrecy, String text) {
    if (replacing) {
      return texts.mask(secrecy, text);
    }
    texts.learn(secrecy, text, false);
    return text;
  }

  /** What a value says as a name. A sentence that ends in "password" is none. */
  private Secrecy named(@Nullable Object name) {
    if (!(name instanceof String)) {
      return Secrecy.NONE;
    }
    Secrecy secrecy = names.classify((String) name);
    if (secrecy == Secrecy.STREET && ((String) name).indexOf(' ') > 0) {
      return Secrecy.ADDRESS; // The key may be a street itself.
    }
    return secrecy.isPersonal() || ((String) name).indexOf(' ') == ((String) name).lastIndexOf(' ')
        ? secrecy
        : Secrecy.NONE;
  }

  private static Secrecy most(Secrecy a, Secrecy b) {
    return a.compareTo(b) >= 0 ? a : b;
  }
}
