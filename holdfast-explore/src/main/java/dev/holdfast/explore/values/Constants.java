package dev.holdfast.explore.values;

import static org.objectweb.asm.Opcodes.BIPUSH;
import static org.objectweb.asm.Opcodes.SIPUSH;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;

/** The words and numbers that some code mentions, or was seen to compare with. */
public final class Constants {
  private static final int LONGEST_WORD = 64;
  private static final int MOST = 2_000;

  final List<String> words = new ArrayList<>();
  final List<Number> numbers = new ArrayList<>();
  private final Set<Object> known = new HashSet<>();

  public void addAllIn(MethodNode method) {
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof LdcInsnNode) {
        add(((LdcInsnNode) instruction).cst);
      } else if (instruction.getOpcode() == BIPUSH || instruction.getOpcode() == SIPUSH) {
        add(((IntInsnNode) instruction).operand);
      } else if (instruction instanceof LookupSwitchInsnNode) {
        ((LookupSwitchInsnNode) instruction).keys.forEach(this::add);
      } else if (instruction instanceof TableSwitchInsnNode) {
        TableSwitchInsnNode table = (TableSwitchInsnNode) instruction;
        for (int i = 0; i < table.labels.size(); i++) {
          if (table.labels.get(i) != table.dflt) {
            add(table.min + i);
          }
        }
      }
    }
  }

  public void add(Object value) {
    if (known.size() >= MOST || !known.add(value)) {
      return;
    }
    if (value instanceof String && isWord((String) value)) {
      words.add((String) value);
    } else if (value instanceof Number) {
      numbers.add((Number) value);
      if (value instanceof Integer && isLikelyCharacter((Integer) value)) {
        add(String.valueOf((char) (int) (Integer) value));
      }
    }
  }

  public Optional<String> wordWithHash(int hash) {
    return words.stream().filter(word -> word.hashCode() == hash).findFirst();
  }

  /** Sentences are messages for people, not parts of an input. */
  private static boolean isWord(String text) {
    boolean isSentence = text.length() > 12 && text.indexOf(' ') != text.lastIndexOf(' ');
    return !text.isEmpty() && text.length() <= LONGEST_WORD && !isSentence;
  }

  private static boolean isLikelyCharacter(int code) {
    return (code >= ' ' && code < 0xff) || code == '\t' || code == '\n' || code == '\r';
  }
}
