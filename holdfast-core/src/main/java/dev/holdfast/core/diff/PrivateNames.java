package dev.holdfast.core.diff;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.tree.ClassNode;

/**
 * Gives one build's private members the names that they have in the other. A wrong pairing is
 * harmless: it can only make more code look changed.
 */
final class PrivateNames extends Remapper {
  /** Ends the mapped name of a private member that the other build lacks. */
  static final String UNPAIRED = " (unpaired)";

  private record Member(String name, String descriptor, int access) {
    /** The compiler numbers these, so a number says nothing about which is which. */
    boolean isNumbered() {
      return name.matches("(lambda|access)\\$.*\\d");
    }

    String stem() {
      return name.replaceFirst("\\d+$", "");
    }

    boolean isHidden() {
      return isNumbered() || ((access & Opcodes.ACC_PRIVATE) != 0 && !name.startsWith("<"));
    }

    boolean fits(Member other) {
      return descriptor.equals(other.descriptor)
          && ((access ^ other.access) & Opcodes.ACC_STATIC) == 0;
    }
  }

  private final Map<String, String> theirNames = new HashMap<>();

  PrivateNames() {
    super(Opcodes.ASM9);
  }

  void pair(ClassNode ours, ClassNode theirs) {
    List<Member> left = membersOf(ours);
    List<Member> right = membersOf(theirs);
    pair(ours, left, right, (one, other) -> !one.isNumbered() && one.name.equals(other.name));
    left.removeIf(member -> !member.isHidden());
    right.removeIf(member -> !member.isHidden());
    pair(ours, left, right, (one, other) -> one.isNumbered() && one.stem().equals(other.stem()));
    pair(ours, left, right, (one, other) -> true);
    left.forEach(
        added ->
            theirNames.put(key(ours.name, added.name, added.descriptor), added.name + UNPAIRED));
  }

  private void pair(
      ClassNode owner, List<Member> left, List<Member> right, BiPredicate<Member, Member> alike) {
    for (Member one : List.copyOf(left)) {
      right.stream()
          .filter(other -> one.fits(other) && alike.test(one, other))
          .findFirst()
          .ifPresent(
              other -> {
                theirNames.put(key(owner.name, one.name, one.descriptor), other.name);
                left.remove(one);
                right.remove(other);
              });
    }
  }

  private static List<Member> membersOf(ClassNode type) {
    List<Member> members = new ArrayList<>();
    type.fields.forEach(field -> members.add(new Member(field.name, field.desc, field.access)));
    type.methods.forEach(
        method -> members.add(new Member(method.name, method.desc, method.access)));
    return members;
  }

  private static String key(String owner, String name, String descriptor) {
    return owner + '.' + name + ':' + descriptor;
  }

  @Override
  public String mapMethodName(String owner, String name, String descriptor) {
    return theirNames.getOrDefault(key(owner, name, descriptor), name);
  }

  @Override
  public String mapFieldName(String owner, String name, String descriptor) {
    return mapMethodName(owner, name, descriptor);
  }
}
