package dev.holdfast.check.accept;

import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import dev.holdfast.check.compile.Build;
import dev.holdfast.check.compile.Unit;
import dev.holdfast.check.tell.Assertion;
import dev.holdfast.check.tell.JavaSource;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Reads from a test's class files the types that its parsed source does not have. */
record CompiledTest(Build build, Unit unit, String className) {
  /** Whether the call's receiver type is declared in the project, outside its tests. */
  boolean callsProductionCode(MethodInvocationTree call, JavaSource source) throws IOException {
    List<String> owners = new ArrayList<>();
    for (MethodNode method : readMethods()) {
      int line = 0;
      for (AbstractInsnNode instruction : method.instructions) {
        if (instruction instanceof LineNumberNode number) {
          line = number.line;
        } else if (instruction instanceof MethodInsnNode invocation
            && invocation.name.equals(Assertion.nameOf(call))
            && source.spans(call, line)) {
          owners.add(invocation.owner);
        }
      }
    }
    return !owners.isEmpty() && owners.stream().allMatch(this::isProductionClass);
  }

  /** The binary names of a class and its superclasses, as far as the class path has them. */
  List<String> findClassHierarchy(String binaryName) throws IOException {
    List<URL> classPath = new ArrayList<>(List.of(unit.classFolder().toUri().toURL()));
    for (Path entry : build.located(unit.module().tests().classPath())) {
      classPath.add(entry.toUri().toURL());
    }
    List<String> hierarchy = new ArrayList<>();
    // Used for resources only: the controller loads none of the project's classes.
    try (URLClassLoader resources =
        new URLClassLoader(classPath.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      for (String name = binaryName.replace('.', '/'); name != null; ) {
        hierarchy.add(name.replace('/', '.'));
        try (InputStream in = resources.getResourceAsStream(name + ".class")) {
          name = in == null ? null : new ClassReader(in).getSuperName();
        }
      }
    }
    return hierarchy;
  }

  /** The hierarchy of each class that the test names with the literal's simple name. */
  List<String> findSupertypesOfLiteral(MemberSelectTree classLiteral) throws IOException {
    String simpleName = Imports.simpleName(classLiteral.getExpression().toString());
    Set<String> classNames = new TreeSet<>();
    for (MethodNode method : readMethods()) {
      for (AbstractInsnNode instruction : method.instructions) {
        if (instruction instanceof LdcInsnNode constant
            && constant.cst instanceof Type type
            && Imports.simpleName(type.getClassName().replace('$', '.')).equals(simpleName)) {
          classNames.add(type.getClassName());
        }
      }
    }
    List<String> supertypes = new ArrayList<>();
    for (String name : classNames) {
      supertypes.addAll(findClassHierarchy(name));
    }
    return supertypes;
  }

  private List<MethodNode> readMethods() throws IOException {
    ClassNode type = new ClassNode();
    new ClassReader(Files.readAllBytes(unit.classFile(className.replace('.', '/'))))
        .accept(type, ClassReader.SKIP_FRAMES);
    return type.methods;
  }

  private boolean isProductionClass(String internalName) {
    return build.units().stream()
        .anyMatch(each -> !each.holdsTests() && each.classes().containsKey(internalName));
  }
}
