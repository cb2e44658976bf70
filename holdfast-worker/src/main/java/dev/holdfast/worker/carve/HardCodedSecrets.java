package dev.holdfast.worker.carve;

import dev.holdfast.agent.rules.Rules;
import dev.holdfast.runtime.secrets.Secrets;
import dev.holdfast.worker.source.Literals;
import dev.holdfast.worker.trace.ClassPath;
import java.io.File;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * The credentials among a program's string constants. A search takes its inputs from constants, and
 * passes them on under no telling name.
 */
public final class HardCodedSecrets {
  private static final int MAX_DIRECTORY_ENTRIES = 20_000;
  private static final int MIN_LENGTH = 6;
  private static final Pattern WORD_BOUNDARY = Pattern.compile("[^A-Za-z]+|(?<=[a-z])(?=[A-Z])");
  private static final Pattern RESERVED_EMAIL =
      Pattern.compile(".*[@.](example\\.\\w+|example|test|invalid)");
  private static final Pattern ALGORITHM =
      Pattern.compile("(?i)(sha|aes|hmac|pbkdf|argon|bcrypt)(-?\\d|sha|$)");
  private static final Pattern CONVERSION = Pattern.compile("toCharArray|getBytes");
  private static final Pattern SETTER = Pattern.compile("set(?!Property)[A-Z].*|password");
  private static final Pattern COMPARISON = Pattern.compile("equals.*|contentEquals");
  private static final Pattern KEYED_CALL = Pattern.compile("put|[gs]etProperty|getOrDefault");

  private final Rules rules;
  private final Secrets names;
  private final Map<String, String> valuesByVariable = new LinkedHashMap<>();

  public HardCodedSecrets(Rules rules) {
    this.rules = rules;
    names = ResourceSecrets.createEmptySecrets(rules);
  }

  public static HardCodedSecrets findIn(List<String> classPath, Rules rules) throws IOException {
    HardCodedSecrets found = new HardCodedSecrets(rules);
    found.scanClassPath(classPath, rules::includesClass);
    return found;
  }

  /** Scans the included classes, and all classes of directories, whose constants javac inlines. */
  public void scanClassPath(List<String> classPath, Predicate<String> isIncluded)
      throws IOException {
    Set<String> classNames = new TreeSet<>();
    for (String path : rules.masksSecrets() ? classPath : Collections.<String>emptyList()) {
      File entry = new File(path);
      if (entry.isDirectory()) {
        listDirectory(entry, classNames);
      } else if (entry.isFile()) {
        try (JarFile jar = new JarFile(entry, false)) {
          jar.stream()
              .map(JarEntry::getName)
              .filter(name -> name.endsWith(".class"))
              .map(HardCodedSecrets::toClassName)
              .filter(isIncluded)
              .forEach(classNames::add);
        }
      }
    }
    ClassPath classes = new ClassPath(classPath);
    for (String className : classNames) {
      ClassPath.ClassFile file = classes.find(className);
      if (file != null) {
        scanClass(file.bytes);
      }
    }
  }

  /** Each value by a secret variable name made from its class and field, such as DB_PASSWORD. */
  public Map<String, String> getVariables() {
    return valuesByVariable;
  }

  /** Tells whether a text holds one of these secrets, in any encoding. */
  public Predicate<String> createSecretTest() {
    Secrets secrets = ResourceSecrets.createEmptySecrets(rules);
    secrets.follow(valuesByVariable);
    return text -> !secrets.findKnown(text).isEmpty();
  }

  /** Replaces each secret in Java source by a replay file's reference to its variable. */
  public String replaceByReferences(String source) {
    String replaced = source;
    for (Map.Entry<String, String> variable : valuesByVariable.entrySet()) {
      String literal = Literals.quote(variable.getValue(), '"');
      replaced =
          replaced.replace(
              literal.substring(1, literal.length() - 1), "${secret." + variable.getKey() + "}");
    }
    return replaced;
  }

  public void scanClass(byte[] classFile) {
    ClassNode type = new ClassNode();
    try {
      new ClassReader(classFile).accept(type, ClassReader.SKIP_FRAMES);
    } catch (IllegalArgumentException | IndexOutOfBoundsException cannotBeLoadedEither) {
      return;
    }
    for (FieldNode field : type.fields) {
      if (field.value instanceof String) {
        addConstant(type, field.name, (String) field.value);
      }
    }
    for (MethodNode method : type.methods) {
      for (AbstractInsnNode instruction : method.instructions) {
        String value = getString(instruction);
        if (value != null && value.length() >= MIN_LENGTH) {
          addConstant(type, findName(method, instruction), value);
        }
      }
    }
  }

  private void addConstant(ClassNode type, @Nullable String name, String value) {
    if (!rules.masksSecrets()
        || value.length() < MIN_LENGTH
        || valuesByVariable.containsValue(value)) {
      return;
    }
    if (name != null && names.isSecretName(name) && isCredential(name, value)) {
      addVariable(type, name, value);
    } else if (value.chars().anyMatch(c -> c == '@' || Character.isDigit(c))) {
      // A new instance, since one that has learned a rejected value would find it everywhere.
      for (String part :
          ResourceSecrets.findValues(
              isCredential(name, value) ? name : null,
              value,
              ResourceSecrets.createEmptySecrets(rules))) {
        if (ResourceSecrets.isCredential(part)
            && part.matches(".*[\\d@].*")
            && !RESERVED_EMAIL.matcher(part).matches()
            && !valuesByVariable.containsValue(part)) {
          addVariable(type, "secret", part);
        }
      }
    }
  }

  /** False for a message, and for a key such as {@code API_KEY = "X-Api-Key"}. */
  private static boolean isCredential(@Nullable String name, String value) {
    if (name == null
        || !value.matches("\\S+")
        || value.matches("[/$#{^].*[^=]|.*://.*|.*Cookie2|(.)\\1+")
        || ALGORITHM.matcher(value).lookingAt()) {
      return false;
    }
    // Without a digit, the value of a cookie or an authorization is more likely a keyword.
    return value.matches(".*\\d.*")
        || (name.matches("(?i).*(password|passwd|passphrase|pwd|secret)(_?key)?")
            && !value.matches("[A-Z_]+|(?i:pass(wd|word|phrase))")
            && Collections.disjoint(splitWords(name), splitWords(value)));
  }

  private static List<String> splitWords(String text) {
    String spaced = WORD_BOUNDARY.matcher(text).replaceAll(" ");
    return Arrays.asList(spaced.trim().toLowerCase(Locale.ROOT).split(" "));
  }

  private void addVariable(ClassNode type, String name, String value) {
    String simpleName = type.name.substring(type.name.lastIndexOf('/') + 1);
    String base = String.join("_", splitWords(simpleName + "_" + name)).toUpperCase(Locale.ROOT);
    base = names.isSecretName(base) ? base : base + "_SECRET";
    String variable = base;
    for (int index = 2; valuesByVariable.containsKey(variable); index++) {
      variable = base + "_" + index;
    }
    valuesByVariable.put(variable, value);
  }

  /** The name of what a constant is assigned to, compared with, or returned as. */
  private static @Nullable String findName(MethodNode method, AbstractInsnNode constant) {
    AbstractInsnNode next = constant.getNext();
    if (isCallOf(next, CONVERSION)) {
      next = next.getNext();
    }
    if (next == null) {
      return null;
    } else if (next.getOpcode() == Opcodes.ARETURN) {
      return method.name.startsWith("get") ? method.name : null;
    } else if (next.getOpcode() == Opcodes.ASTORE
        || next.getOpcode() == Opcodes.PUTFIELD
        || next.getOpcode() == Opcodes.PUTSTATIC
        || isCallOf(next, SETTER)) {
      return getName(method, next);
    } else if (isCallOf(next, COMPARISON)) {
      return getName(method, constant.getPrevious());
    } else if (isCallOf(next, KEYED_CALL)) {
      return getString(constant.getPrevious());
    }
    // As in "...".equals(user.getPassword()).
    for (int distance = 0; next != null && distance < 3; distance++, next = next.getNext()) {
      if (isCallOf(next.getNext(), COMPARISON)) {
        return getName(method, next);
      }
    }
    return null;
  }

  private static @Nullable String getName(MethodNode method, @Nullable AbstractInsnNode access) {
    if (access instanceof FieldInsnNode) {
      return ((FieldInsnNode) access).name;
    } else if (access instanceof MethodInsnNode) {
      return ((MethodInsnNode) access).name;
    } else if (access instanceof VarInsnNode && method.localVariables != null) {
      // A variable's scope starts right after its first store.
      int index = method.instructions.indexOf(access);
      for (LocalVariableNode variable : method.localVariables) {
        if (variable.index == ((VarInsnNode) access).var
            && method.instructions.indexOf(variable.start) <= index + 1
            && index < method.instructions.indexOf(variable.end)) {
          return variable.name;
        }
      }
    }
    return null;
  }

  private static boolean isCallOf(@Nullable AbstractInsnNode instruction, Pattern name) {
    return instruction instanceof MethodInsnNode
        && name.matcher(((MethodInsnNode) instruction).name).matches();
  }

  private static @Nullable String getString(@Nullable AbstractInsnNode instruction) {
    Object value = instruction instanceof LdcInsnNode ? ((LdcInsnNode) instruction).cst : null;
    return value instanceof String ? (String) value : null;
  }

  /** The class path may hold ".", so this enters only directories that could be packages. */
  private static void listDirectory(File root, Set<String> classNames) {
    Deque<String> pending = new ArrayDeque<>(Collections.singleton(""));
    for (int entryCount = 0; !pending.isEmpty() && entryCount < MAX_DIRECTORY_ENTRIES; ) {
      String prefix = pending.remove();
      String[] entries = new File(root, prefix).list();
      for (String name : new TreeSet<>(Arrays.asList(entries == null ? new String[0] : entries))) {
        entryCount++;
        if (name.endsWith(".class")) {
          classNames.add(toClassName(prefix + name));
        } else if (name.chars().allMatch(Character::isJavaIdentifierPart)) {
          pending.add(prefix + name + "/");
        }
      }
    }
  }

  private static String toClassName(String path) {
    return path.substring(0, path.length() - ".class".length()).replace('/', '.');
  }
}
