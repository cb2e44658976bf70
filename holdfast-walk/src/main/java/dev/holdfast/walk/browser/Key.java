package dev.holdfast.walk.browser;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * One key of a US keyboard, as the browser reports it.
 *
 * @param text what it types; empty for a key that types nothing
 */
public record Key(String name, String code, int keyCode, String text) {
  private static final List<Key> KEYS = keyboard();

  /** The key with a name or code, such as "Enter", "a" or "KeyA". */
  public static Optional<Key> named(String name) {
    return KEYS.stream()
        .filter(key -> key.name.equals(name) || key.code.equals(name))
        .findFirst()
        .or(() -> name.length() == 1 ? Optional.of(typing(name.charAt(0))) : Optional.empty());
  }

  public static Optional<Key> withKeyCode(int keyCode) {
    return KEYS.stream().filter(key -> key.keyCode == keyCode).findFirst();
  }

  private static Key typing(char character) {
    String text = String.valueOf(character);
    boolean isCapital = character >= 'A' && character <= 'Z';
    return new Key(text, isCapital ? "Key" + text : "", isCapital ? character : 0, text);
  }

  private static List<Key> keyboard() {
    List<Key> keys = new ArrayList<>();
    keys.add(new Key("Enter", "Enter", 13, "\r"));
    keys.add(new Key(" ", "Space", 32, " "));
    String silent =
        "Backspace=8 Tab=9 Escape=27 PageUp=33 PageDown=34 End=35 Home=36 ArrowLeft=37 ArrowUp=38"
            + " ArrowRight=39 ArrowDown=40 Insert=45 Delete=46 F1=112 F2=113 F3=114 F4=115";
    for (String entry : silent.split(" ")) {
      String[] parts = entry.split("=");
      keys.add(new Key(parts[0], parts[0], Integer.parseInt(parts[1]), ""));
    }
    String marks =
        ";Semicolon186 =Equal187 ,Comma188 -Minus189 .Period190 /Slash191 `Backquote192"
            + " [BracketLeft219 \\Backslash220 ]BracketRight221 'Quote222";
    for (String entry : marks.split(" ")) {
      int digits = entry.length() - 3;
      String mark = entry.substring(0, 1);
      keys.add(
          new Key(
              mark, entry.substring(1, digits), Integer.parseInt(entry.substring(digits)), mark));
    }
    for (char capital = 'A'; capital <= 'Z'; capital++) {
      String letter = String.valueOf(Character.toLowerCase(capital));
      keys.add(new Key(letter, "Key" + capital, capital, letter));
    }
    for (char digit = '0'; digit <= '9'; digit++) {
      keys.add(new Key(String.valueOf(digit), "Digit" + digit, digit, String.valueOf(digit)));
    }
    return List.copyOf(keys);
  }
}
