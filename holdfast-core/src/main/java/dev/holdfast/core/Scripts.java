package dev.holdfast.core;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;

/** Holdfast's own JavaScript, which lies among the resources beside the class that owns it. */
public final class Scripts {
  private static final Pattern IMPORT =
      Pattern.compile("(?m)^import \\{[^}]*} from \"\\./(.+)\";$");

  private Scripts() {}

  /** A module, after those that it imports. Their top-level names share one scope. */
  public static String bundle(Class<?> owner, String entry) {
    StringBuilder text = new StringBuilder();
    append(owner, entry, new HashSet<>(), text);
    return text.toString();
  }

  private static void append(Class<?> owner, String module, Set<String> seen, StringBuilder text) {
    if (!seen.add(module)) {
      return;
    }
    String source = read(owner, module);
    IMPORT
        .matcher(source)
        .results()
        .forEach(imported -> append(owner, imported.group(1), seen, text));
    text.append(
        IMPORT
            .matcher(source)
            .replaceAll("")
            .replaceAll("(?s)/\\*\\*.*?\\*/", "")
            .replaceAll("(?m)^export |^ *//.*", ""));
  }

  public static String read(Class<?> owner, String module) {
    try (InputStream stream = requireNonNull(owner.getResourceAsStream(module), module)) {
      return new String(stream.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
