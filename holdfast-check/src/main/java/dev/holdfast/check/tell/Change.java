package dev.holdfast.check.tell;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.Arrays;
import org.objectweb.asm.Type;

/**
 * A method or a constant that differs from the baseline.
 *
 * @param className an internal name
 * @param member a method's name and descriptor, or a constant's name
 * @param line 0 if it is not known
 */
public record Change(String className, String member, Path source, int line) {
  public boolean isMethod() {
    return member.contains("(");
  }

  /** As a person would write it, such as {@code Cart.add(Item)}. */
  String label() {
    String owner = simple(className.replace('/', '.'));
    if (!isMethod()) {
      return owner + "." + member;
    }
    String name = member.substring(0, member.indexOf('('));
    String parameters =
        Arrays.stream(Type.getArgumentTypes(member.substring(name.length())))
            .map(type -> simple(type.getClassName()))
            .collect(joining(", ", "(", ")"));
    if (name.startsWith("lambda$")) {
      return "a lambda in " + owner + "." + name.split("\\$", -1)[1];
    }
    return switch (name) {
      case "<clinit>" -> "the static fields of " + owner;
      case "<init>" -> "new " + owner + parameters;
      default -> owner + "." + name + parameters;
    };
  }

  private static String simple(String binaryName) {
    return binaryName.substring(binaryName.lastIndexOf('.') + 1).replaceAll("\\$(?=\\D)", ".");
  }
}
