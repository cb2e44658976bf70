package dev.holdfast.agent.probe;

import dev.holdfast.agent.edge.Edge;
import dev.holdfast.agent.rules.Rules;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Decides which probes each method of a class gets. It adds no member, so reflection sees none. */
final class ClassProbes extends ClassVisitor implements Opcodes {
  final Sites sites;
  private final Rules rules;
  private final boolean isMainClass;
  private final Set<String> tooLarge;
  private final String internalName;
  private final String name;
  private final String superclass;
  private final boolean isIncluded;
  private final boolean mayUseInput;
  private final int[] maxLocals;
  private final List<MethodSite> roots = new CopyOnWriteArrayList<>();
  private final Set<String> constants = new HashSet<>();
  private boolean hasFrames;
  private boolean canBeConstructed;
  private int methodCount;

  /** The methods in {@code tooLarge}, given by name and descriptor, are left as they are. */
  ClassProbes(
      ClassVisitor next,
      ClassReader reader,
      Sites sites,
      Rules rules,
      boolean isMainClass,
      Set<String> tooLarge) {
    super(ASM9, next);
    this.sites = sites;
    this.rules = rules;
    this.isMainClass = isMainClass;
    this.tooLarge = tooLarge;
    internalName = reader.getClassName();
    name = internalName.replace('/', '.');
    superclass = String.valueOf(reader.getSuperName()).replace('/', '.');
    isIncluded = rules.includesClass(name);
    mayUseInput =
        ClassFiles.mentions(reader, "in") || ClassFiles.mentions(reader, "java/io/Console");
    maxLocals = ClassFiles.maxLocals(reader);
  }

  @Override
  public void visit(
      int version,
      int access,
      String className,
      @Nullable String signature,
      @Nullable String superName,
      String[] interfaces) {
    hasFrames = (version & 0xFFFF) >= V1_6;
    canBeConstructed = (access & (ACC_ABSTRACT | ACC_ENUM | ACC_SYNTHETIC)) == 0;
    sites.statics.addClass(name, superclass);
    super.visit(version, access, className, signature, superName, interfaces);
  }

  @Override
  public void visitOuterClass(String owner, @Nullable String method, @Nullable String descriptor) {
    canBeConstructed = false;
    super.visitOuterClass(owner, method, descriptor);
  }

  @Override
  public FieldVisitor visitField(
      int access,
      String field,
      String descriptor,
      @Nullable String signature,
      @Nullable Object value) {
    if ((access & ACC_STATIC) != 0 && isIncluded) {
      boolean isFinal = (access & ACC_FINAL) != 0;
      // A final array is nearly always a table.
      boolean holdsValue = descriptor.charAt(0) != 'L' || descriptor.equals("Ljava/lang/String;");
      if ((isFinal && holdsValue) || (access & (ACC_ENUM | ACC_SYNTHETIC)) != 0) {
        constants.add(field);
      } else {
        sites.statics.add(name, field, isFinal);
      }
    }
    return super.visitField(access, field, descriptor, signature, value);
  }

  @Override
  public MethodVisitor visitMethod(
      int access,
      String method,
      String descriptor,
      @Nullable String signature,
      String @Nullable [] exceptions) {
    MethodVisitor next = super.visitMethod(access, method, descriptor, signature, exceptions);
    int locals = maxLocals[methodCount++];
    if ((access & (ACC_ABSTRACT | ACC_NATIVE | ACC_BRIDGE)) != 0
        || method.equals("<clinit>")
        || (!tooLarge.isEmpty() && tooLarge.contains(method + descriptor))) {
      return next;
    }
    boolean isMain = isMainClass && MainProbe.isMain(method, descriptor);
    if (isMain) {
      next = new MainProbe(next, access, descriptor);
    }
    if (mayUseInput) {
      next = new InputProbe(next);
    }
    if (!isIncluded) {
      return next;
    }
    // Workers replay main from the launch, so it needs no capture.
    boolean isRoot =
        (access & (ACC_PRIVATE | ACC_SYNTHETIC)) == 0
            && !isMain
            && (canBeConstructed || !method.equals("<init>"))
            && rules.includesMethod(name, method);
    MethodSite site =
        sites.addMethod(new Signature(name, method, descriptor), isRoot, superclass, roots);
    if (isRoot) {
      roots.add(site);
    }
    CallProbes calls = new CallProbes(next, site, access, hasFrames);
    return new BranchProbes(new ReachProbes(calls, this, site, locals), sites, site, hasFrames);
  }

  /** Whether a static field may hold something else than it did after its class was initialized. */
  boolean mayChange(String owner, String field) {
    return owner.equals(internalName)
        ? !constants.contains(field)
        : !field.startsWith("$") && rules.includesClass(owner.replace('/', '.'));
  }

  boolean mayBeCollaborator(String owner, String method) {
    return !owner.equals(internalName)
        && !method.equals("equals")
        && !method.equals("hashCode")
        && !method.equals("toString")
        && !method.equals("getClass")
        && Edge.mayBeCalledAs(owner, rules);
  }
}
