package dev.holdfast.walk.browser;

import static java.util.Objects.requireNonNull;

import dev.holdfast.core.BadInput;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Real mouse and keyboard events. Each method queues its events and returns the last reply. */
public final class Input {
  public static final int WINDOW_WIDTH = 1280;
  public static final int WINDOW_HEIGHT = 900;

  private static final Map<String, Integer> MODIFIERS =
      Map.of("Alt", 1, "Control", 2, "Meta", 4, "Shift", 8);
  private static final int SHIFT = 8;

  /** Of a longer text, all but the end goes in at once. */
  private static final int MOST_KEYSTROKES = 4;

  private final DevTools.Session session;

  /** A place in the window, in CSS pixels. */
  public record Point(int x, int y) {}

  public Input(DevTools.Session session) {
    this.session = session;
  }

  public DevTools.Reply move(Point to, boolean held) {
    return mouse("mouseMoved", to, held ? "left" : "none", 0, "");
  }

  /** Clicks a button some times, holding modifiers such as "Control+Shift". */
  public DevTools.Reply click(Point at, String button, int times, String modifiers) {
    DevTools.Reply last = move(at, false);
    for (int count = 1; count <= times; count++) {
      mouse("mousePressed", at, button, count, modifiers);
      last = mouse("mouseReleased", at, button, count, modifiers);
    }
    return last;
  }

  public DevTools.Reply hold(Point at) {
    move(at, false);
    return mouse("mousePressed", at, "left", 1, "");
  }

  public DevTools.Reply release(Point at) {
    return mouse("mouseReleased", at, "left", 1, "");
  }

  public DevTools.Reply wheel(Point at, int pixels) {
    return session.send(
        "Input.dispatchMouseEvent",
        "type",
        "mouseWheel",
        "x",
        at.x,
        "y",
        at.y,
        "deltaX",
        0,
        "deltaY",
        pixels);
  }

  /** Presses a key with any modifiers, such as "Control+z". */
  public DevTools.Reply press(String chord) {
    int split = chord.lastIndexOf('+', chord.length() - 2) + 1;
    Key key =
        Key.named(chord.substring(split))
            .orElseThrow(
                () ->
                    new BadInput(
                        "There is no key \"" + chord + "\".",
                        "Name one such as Enter or Control+z."));
    return press(key, modifierBits(chord.substring(0, split)), List.of());
  }

  /** Runs an editing command, such as "selectAll" or "paste", by its usual key. */
  public DevTools.Reply edit(String command, String letter) {
    return press(Key.named(letter).orElseThrow(), modifierBits("Control"), List.of(command));
  }

  /** Replaces the text of the focused field. */
  public DevTools.Reply replaceText(String text) {
    edit("selectAll", "a");
    if (text.isEmpty()) {
      return press("Backspace");
    }
    int[] characters = text.codePoints().toArray();
    int atOnce = characters.length > MOST_KEYSTROKES ? characters.length - 1 : 0;
    DevTools.Reply last = atOnce > 0 ? insert(new String(characters, 0, atOnce)) : null;
    for (int i = atOnce; i < characters.length; i++) {
      String character = Character.toString(characters[i]);
      boolean hasKey = characters[i] >= ' ' && characters[i] <= '~';
      last = hasKey ? press(Key.named(character).orElseThrow(), 0, List.of()) : insert(character);
    }
    return requireNonNull(last);
  }

  private DevTools.Reply insert(String text) {
    return session.send("Input.insertText", "text", text);
  }

  private DevTools.Reply press(Key key, int modifiers, List<String> commands) {
    String text = (modifiers & ~SHIFT) == 0 ? key.text() : "";
    key(text.isEmpty() ? "rawKeyDown" : "keyDown", key, modifiers, text, commands);
    return key("keyUp", key, modifiers, "", List.of());
  }

  private DevTools.Reply key(
      String type, Key key, int modifiers, String text, List<String> commands) {
    return session.send(
        "Input.dispatchKeyEvent",
        "type",
        type,
        "key",
        key.name(),
        "code",
        key.code(),
        "windowsVirtualKeyCode",
        key.keyCode(),
        "modifiers",
        modifiers,
        "text",
        text,
        "commands",
        commands);
  }

  private DevTools.Reply mouse(String type, Point at, String button, int clicks, String modifiers) {
    return session.send(
        "Input.dispatchMouseEvent",
        "type",
        type,
        "x",
        at.x,
        "y",
        at.y,
        "button",
        button,
        "clickCount",
        clicks,
        "modifiers",
        modifierBits(modifiers));
  }

  private static int modifierBits(String names) {
    return Stream.of(names.split("\\+")).mapToInt(name -> MODIFIERS.getOrDefault(name, 0)).sum();
  }
}
