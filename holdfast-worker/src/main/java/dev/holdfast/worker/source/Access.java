package dev.holdfast.worker.source;

import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.util.Set;
import java.util.regex.Pattern;
import javax.lang.model.SourceVersion;

/** What a test in one package may name. */
public final class Access {
  /** Sees only what is public. */
  public static final Access PUBLIC = new Access("?");

  private static final Pattern JDK_API = Pattern.compile("(javax?|org\\.w3c|org\\.xml)\\..*");

  public final String testPackage;

  private Access(String testPackage) {
    this.testPackage = testPackage;
  }

  /** Tests sit in the package of their class, or beside it when that package is closed. */
  public static Access forTestsOf(Class<?> type, Set<String> closedPackages) {
    return forTestsOf(type.getName(), closedPackages);
  }

  public static Access forTestsOf(String className, Set<String> closedPackages) {
    String home = className.substring(0, Math.max(0, className.lastIndexOf('.')));
    return new Access(closedPackages.contains(home) ? home + "_pinned" : home);
  }

  public boolean canName(Class<?> type) {
    if (type.isArray()) {
      return canName(type.getComponentType());
    }
    if (type.isPrimitive()) {
      return true;
    }
    if (type.isSynthetic()
        || type.getName().startsWith("dev.holdfast.worker.")
        || type.getCanonicalName() == null
        || !SourceVersion.isIdentifier(type.getSimpleName())
        || (Types.isJdk(type) && !JDK_API.matcher(type.getName()).matches())
        || (Types.packageOf(type).isEmpty() && !testPackage.isEmpty())) {
      return false;
    }
    Class<?> outer = type.getDeclaringClass();
    return allows(type.getModifiers(), type) && (outer == null || canName(outer));
  }

  /** Whether the member is in reach, given a type to reach it through. */
  public boolean canUse(Member member) {
    return !member.isSynthetic() && allows(member.getModifiers(), member.getDeclaringClass());
  }

  /** The closest supertype that can be named. */
  public Class<?> nearest(Class<?> type) {
    if (type.isArray()) {
      return Types.arrayOf(nearest(type.getComponentType()));
    }
    return Types.supertypes(type).stream().filter(this::canName).findFirst().orElse(Object.class);
  }

  private boolean allows(int modifiers, Class<?> home) {
    return Modifier.isPublic(modifiers)
        || (!Modifier.isPrivate(modifiers) && Types.packageOf(home).equals(testPackage));
  }
}
