package dev.holdfast.worker.plan;

import dev.holdfast.agent.recording.Interaction;
import dev.holdfast.runtime.state.Call;
import dev.holdfast.runtime.state.Node;
import dev.holdfast.runtime.state.Rebuilder;
import dev.holdfast.worker.scenario.CallPattern;
import dev.holdfast.worker.scenario.Calls;
import dev.holdfast.worker.scenario.NewStub;
import dev.holdfast.worker.scenario.Stubs;
import dev.holdfast.worker.source.Arguments;
import dev.holdfast.worker.source.Members;
import dev.holdfast.worker.source.Types;
import java.lang.reflect.Array;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes stubs that give the answers which the real collaborators gave. */
final class Stubbing {
  private final Assembly assembly;
  private final Map<Node, Class<?>> stubbedTypes = new HashMap<>();

  Stubbing(Assembly assembly) {
    this.assembly = assembly;
  }

  boolean wasAsked(Node node) {
    return !interactionsWith(node).isEmpty();
  }

  private List<Interaction> interactionsWith(Node node) {
    return assembly.call.interactions.stream()
        .filter(interaction -> interaction.collaborator == node)
        .collect(Collectors.toList());
  }

  /** A stub for a real object, as the interface by which the code knows it; -1 if there is none. */
  int insteadOf(Node node, Class<?> type, Class<?> declared) {
    List<Interaction> asked = interactionsWith(node);
    boolean answersAll = asked.stream().allMatch(each -> methodOf(each, declared) != null);
    Class<?> stubbed = answersAll && declared != Object.class ? declared : type;
    return stubbed.isInterface() && assembly.access.canName(stubbed)
        ? stub(node, stubbed, declared)
        : -1;
  }

  int stub(Node node, Class<?> type, Class<?> declared) {
    int stub = untaught(node, type, declared);
    if (stub < 0) {
      return assembly.literal(null);
    }
    teach(node, stub);
    return stub;
  }

  /** The stub's step, or -1 if its type cannot be stubbed. */
  int untaught(Node node, Class<?> type, Class<?> declared) {
    Class<?> stubbed = chooseMockedType(node, type, declared);
    if (!Stubs.canStub(stubbed)) {
      return -1;
    }
    int stub = assembly.add(new NewStub(stubbed));
    assembly.remember(node, stub);
    stubbedTypes.put(node, stubbed);
    return stub;
  }

  /** Whether the node has a stub that lacks the interface, as when a proxy implements several. */
  boolean needsAnotherStub(Node node, Class<?> declared) {
    Class<?> stubbed = stubbedTypes.get(node);
    return stubbed != null && declared.isInterface() && !declared.isAssignableFrom(stubbed);
  }

  /** The class itself if a test can mock it, or else the accessible type that the code uses. */
  private Class<?> chooseMockedType(Node node, Class<?> type, Class<?> declared) {
    if (declared.isInterface()
        ? !declared.isAssignableFrom(type)
        : isPlainerClass(declared, node)) {
      return declared;
    }
    List<Class<?>> candidates = new ArrayList<>(Arrays.asList(type, declared));
    interactionsWith(node).stream()
        .map(each -> each.call.owner)
        .distinct()
        .filter(owner -> !dev.holdfast.runtime.state.Types.isProxyName(owner))
        .forEach(owner -> candidates.add(assembly.load(owner)));
    candidates.addAll(Types.supertypes(type));
    return candidates.stream()
        .filter(each -> Stubs.canStub(each) && assembly.access.canName(each))
        .filter(each -> declared.isAssignableFrom(each) || !assembly.access.canName(declared))
        .max(Comparator.comparingLong(each -> countAnswerableCalls(node, each)))
        .orElse(assembly.access.nearest(type));
  }

  private long countAnswerableCalls(Node node, Class<?> stubbed) {
    return interactionsWith(node).stream().filter(each -> methodOf(each, stubbed) != null).count();
  }

  void teach(Node node, int stub) {
    Map<CallPattern, List<Interaction>> byPattern = new LinkedHashMap<>();
    for (Interaction interaction : interactionsWith(node)) {
      Method method = methodOf(interaction, Objects.requireNonNull(stubbedTypes.get(node)));
      if (method != null) {
        byPattern
            .computeIfAbsent(patternOf(interaction, method), pattern -> new ArrayList<>())
            .add(interaction);
      }
    }
    byPattern.forEach(
        (pattern, interactions) -> new Teaching(assembly, pattern, interactions).teach(stub));
  }

  /** A framework passes subclasses of its own, which a test has no reason to name. */
  private boolean isPlainerClass(Class<?> declared, Node node) {
    return Stubs.canStub(declared)
        && assembly.access.canName(declared)
        && wasAsked(node)
        && interactionsWith(node).stream().allMatch(each -> methodOf(each, declared) != null);
  }

  private @Nullable Method methodOf(Interaction interaction, Class<?> stubbed) {
    try {
      Method method = findMethod(interaction.call, stubbed);
      return assembly.access.canUse(method)
              && !Modifier.isFinal(method.getModifiers())
              && !method.getName().matches("equals|hashCode|toString")
          ? method
          : null;
    } catch (ReflectiveOperationException notInThisType) {
      return null;
    }
  }

  /**
   * Also finds {@code get(K)} of a generic interface for an implementation's {@code get(String)}.
   */
  private Method findMethod(Call call, Class<?> stubbed) throws ReflectiveOperationException {
    try {
      return (Method) Calls.find(call, stubbed, assembly.loader);
    } catch (NoSuchMethodException e) {
      Executable implementation = Calls.find(call, assembly.loader);
      return Types.supertypes(stubbed).stream()
          .filter(type -> type.isAssignableFrom(implementation.getDeclaringClass()))
          .flatMap(type -> Members.methods(type).stream())
          .filter(
              each -> each.getName().equals(call.name) && Arguments.overrides(implementation, each))
          .findFirst()
          .orElseThrow(() -> e);
    }
  }

  private CallPattern patternOf(Interaction interaction, Method method) {
    List<@Nullable Object> given = new ArrayList<>(interaction.call.arguments);
    Object last = method.isVarArgs() ? given.get(given.size() - 1) : null;
    if (last instanceof Node && ((Node) last).kind == Node.Kind.ARRAY) {
      given.remove(given.size() - 1);
      Object elements = ((Node) last).elements();
      IntStream.range(0, Array.getLength(elements)).forEach(i -> given.add(Array.get(elements, i)));
    }
    given.replaceAll(this::literalOrAny);
    return new CallPattern(method, given, assembly.access);
  }

  private @Nullable Object literalOrAny(@Nullable Object value) {
    if (!(value instanceof Node)) {
      return value;
    }
    Node node = (Node) value;
    boolean mayBeLiteral =
        node.kind == Node.Kind.CLASS || node.kind == Node.Kind.CONSTANT || Graphs.isPlainData(node);
    try {
      return mayBeLiteral
          ? new Rebuilder(assembly.loader, stub -> stub).build(node)
          : CallPattern.ANY;
    } catch (Rebuilder.Impossible e) {
      return CallPattern.ANY;
    }
  }
}
