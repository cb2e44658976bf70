package dev.holdfast.worker.carve;

import dev.holdfast.runtime.state.Call;
import dev.holdfast.runtime.state.Node;
import dev.holdfast.runtime.state.Snapshot;
import dev.holdfast.runtime.tape.Loggers;
import dev.holdfast.worker.scenario.Stubs;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Compares the result of a replay with the recorded one. It ignores what the recording lacks, and
 * what no two runs share: identity hash codes, time stamps and generated identifiers.
 */
final class ResultComparison {
  private static final int SNAPSHOT_LIMIT = 2_000;
  private static final long MIN_VOLATILE_NUMBER = 1_000_000;
  private static final Pattern VOLATILE_TEXT =
      Pattern.compile("@\\p{XDigit}{4,8}|\\d[\\d:.T-]{7,}|\\p{XDigit}[\\p{XDigit}-]{15,}");
  private static final Pattern COMPARED_JDK_TYPE =
      Pattern.compile("java\\.(math\\..*|util\\..*(List|Map|Set|Optional|ImmutableCollections).*)");

  private final boolean comparesTextByLength;
  private final Predicate<Node> isIgnoredNode;
  private final Set<Node> visitedNodes = new HashSet<>();

  private ResultComparison(boolean comparesTextByLength, Predicate<Node> isIgnoredNode) {
    this.comparesTextByLength = comparesTextByLength;
    this.isIgnoredNode = isIgnoredNode;
  }

  /**
   * @param isMasked whether a secret in the inputs was replaced by a placeholder of its length
   * @param isIgnored selects the live objects whose content is not compared
   */
  static boolean matches(
      @Nullable Object recorded,
      @Nullable Object live,
      boolean isMasked,
      Predicate<Object> isIgnored) {
    if (!(recorded instanceof Node)) {
      return Objects.equals(recorded, live) || (isMasked && haveSameLength(recorded, live));
    }
    return new ResultComparison(isMasked, node -> false)
        .compareValues(recorded, takeSnapshot(live, isIgnored));
  }

  /** The same for an argument of a collaborator, where a library's salt or token may differ. */
  static boolean matchesArgument(
      @Nullable Object recorded,
      @Nullable Object live,
      Predicate<Node> isIgnoredNode,
      Predicate<Object> isIgnored) {
    return new ResultComparison(true, isIgnoredNode)
        .compareValues(recorded, takeSnapshot(live, isIgnored));
  }

  private static @Nullable Object takeSnapshot(@Nullable Object live, Predicate<Object> isIgnored) {
    Snapshot snapshot =
        new Snapshot(
            each ->
                Stubs.typeOf(each) != null || isIgnored.test(each)
                    ? new Node(Node.Kind.STUB, each.getClass().getName())
                    : null,
            SNAPSHOT_LIMIT);
    return snapshot.take(live);
  }

  private static boolean haveSameLength(@Nullable Object recorded, @Nullable Object replayed) {
    return recorded instanceof String
        && replayed instanceof String
        && ((String) recorded).length() == ((String) replayed).length();
  }

  private boolean compareValues(@Nullable Object recorded, @Nullable Object replayed) {
    if (recorded instanceof Node && isIgnoredNode.test((Node) recorded)) {
      return true;
    } else if (recorded == null || replayed == null) {
      return recorded == replayed;
    } else if (isUnknown(recorded) || isUnknown(replayed)) {
      return true;
    } else if (recorded instanceof Node && replayed instanceof Node) {
      return !visitedNodes.add((Node) recorded) || compareNodes((Node) recorded, (Node) replayed);
    } else if (recorded instanceof String && replayed instanceof String) {
      return (comparesTextByLength && haveSameLength(recorded, replayed))
          || removeVolatileText((String) recorded).equals(removeVolatileText((String) replayed));
    }
    return recorded.equals(replayed) || (isVolatileNumber(recorded) && isVolatileNumber(replayed));
  }

  private static String removeVolatileText(String text) {
    return VOLATILE_TEXT.matcher(text).replaceAll("");
  }

  private static boolean isVolatileNumber(Object value) {
    return (value instanceof Integer || value instanceof Long)
        && Math.abs(((Number) value).doubleValue()) >= MIN_VOLATILE_NUMBER;
  }

  private static boolean isUnknown(@Nullable Object value) {
    return value instanceof Node
        && (((Node) value).kind == Node.Kind.OPAQUE || ((Node) value).kind == Node.Kind.STUB);
  }

  private boolean compareNodes(Node recorded, Node replayed) {
    if (recorded.kind != replayed.kind) {
      // Only the agent names a class's own constants, and only it replaces loggers.
      return recorded.type.equals(replayed.type) || Loggers.owns(replayed.type);
    }
    switch (recorded.kind) {
      case OBJECT:
        return recorded.type.equals(replayed.type) && compareFields(recorded, replayed);
      case ARRAY:
        return compareArrays(recorded.elements(), replayed.elements());
      case MADE:
        return !COMPARED_JDK_TYPE.matcher(recorded.type).matches()
            || compareCalls(recorded, replayed);
      default:
        return recorded.detail().equals(replayed.detail());
    }
  }

  private boolean compareArrays(Object recorded, Object replayed) {
    if (recorded instanceof Object[] && replayed instanceof Object[]) {
      return compareLists(Arrays.asList((Object[]) recorded), Arrays.asList((Object[]) replayed));
    }
    return comparesTextByLength || Objects.deepEquals(recorded, replayed);
  }

  private boolean compareFields(Node recorded, Node replayed) {
    for (Map.Entry<String, @Nullable Object> field : recorded.fields.entrySet()) {
      // An input that could not be copied is null in the replay, and a hash is cached on first use.
      boolean isComparable =
          !isUnknown(field.getValue()) && !field.getKey().matches("(?i).*hash(Code)?");
      if (isComparable && !compareValues(field.getValue(), replayed.fields.get(field.getKey()))) {
        return false;
      }
    }
    return true;
  }

  private boolean compareCalls(Node recorded, Node replayed) {
    if (recorded.calls.size() != replayed.calls.size()) {
      return false;
    }
    // The iteration order of a hash table may differ, so its entries are paired by literal keys.
    boolean isKeyed = recorded.type.matches(".*(Map|Set).*");
    for (int i = 0; i < recorded.calls.size(); i++) {
      Call call = recorded.calls.get(i);
      boolean isCapacity = call.name.equals("<init>") && recorded.type.startsWith("java.util.");
      Call counterpart = isKeyed ? findByLiteralKey(replayed, call) : replayed.calls.get(i);
      if (!isCapacity
          && counterpart != null
          && !compareLists(call.arguments, counterpart.arguments)) {
        return false;
      }
    }
    return true;
  }

  private static @Nullable Call findByLiteralKey(Node table, Call call) {
    Object key = call.arguments.isEmpty() ? null : call.arguments.get(0);
    return table.calls.stream()
        .filter(
            each -> key != null && each.name.equals(call.name) && each.arguments.indexOf(key) == 0)
        .findFirst()
        .orElse(null);
  }

  private boolean compareLists(List<@Nullable Object> recorded, List<@Nullable Object> replayed) {
    return recorded.size() == replayed.size()
        && IntStream.range(0, recorded.size())
            .allMatch(i -> compareValues(recorded.get(i), replayed.get(i)));
  }
}
