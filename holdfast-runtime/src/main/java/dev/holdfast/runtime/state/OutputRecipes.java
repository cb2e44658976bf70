package dev.holdfast.runtime.state;

import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The rows for what writes to memory, with what it holds or has yet to flush. */
final class OutputRecipes {
  private OutputRecipes() {}

  static @Nullable Recipe of(Object live, Class<?> type, int room) {
    switch (type.getName()) {
      case "java.io.Writer":
        return Recipe.construct(type);
      case "java.io.ByteArrayOutputStream":
        return withBytes(Recipe.construct(type), live, room);
      case "java.io.StringWriter":
        String text = ValueRecipes.textOf(Internals.get(live, "buf"), room);
        return Recipe.construct(type).thenIf(!text.isEmpty(), "write", String.class, text);
      case "java.io.CharArrayWriter":
        return withText(Recipe.construct(type), chars(live, "buf", "count", room));
      case "java.io.FilterOutputStream":
      case "java.io.DataOutputStream":
        return Recipe.construct(type, OutputStream.class, Internals.find(live, "out"));
      case "java.io.FilterWriter":
        return Recipe.construct(type, Writer.class, Internals.get(live, "out"));
      case "java.io.BufferedOutputStream":
        return withBytes(
            Recipe.construct(type, OutputStream.class, Internals.get(live, "out")), live, room);
      case "java.io.BufferedWriter":
        return withText(
            Recipe.construct(type, Writer.class, Internals.get(live, "out")),
            chars(live, "cb", "nextChar", room));
      case "java.io.OutputStreamWriter":
        return encoder(Internals.get(live, "se"));
      case "java.io.PrintWriter":
        Object out = Internals.get(live, "out");
        return Internals.flag(live, "autoFlush")
            ? Recipe.construct(type, Writer.class, out, boolean.class, true)
            : Recipe.construct(type, Writer.class, out);
      case "java.io.PrintStream":
        Object charset = Internals.get(Internals.get(Internals.get(live, "charOut"), "se"), "cs");
        return Recipe.construct(
            type,
            OutputStream.class,
            Internals.get(live, "out"),
            boolean.class,
            Internals.flag(live, "autoFlush"),
            String.class,
            ((Charset) charset).name());
      default:
        return null;
    }
  }

  private static Recipe encoder(Object encoder) {
    Charset charset = (Charset) Internals.get(encoder, "cs");
    ByteBuffer unflushed = ((ByteBuffer) Internals.get(encoder, "bb")).duplicate();
    unflushed.flip();
    Recipe recipe =
        Recipe.construct(
            OutputStreamWriter.class,
            OutputStream.class,
            Internals.get(encoder, "out"),
            Charset.class,
            charset);
    return withText(recipe, charset.decode(unflushed).toString());
  }

  private static Recipe withBytes(Recipe recipe, Object live, int room) {
    int count = Internals.integer(live, "count");
    Contents.checkRoom(count / 8, room);
    byte[] bytes = Arrays.copyOf((byte[]) Internals.get(live, "buf"), count);
    return recipe.thenIf(count > 0, "write", byte[].class, bytes, int.class, 0, int.class, count);
  }

  private static Recipe withText(Recipe recipe, String text) {
    return recipe.thenIf(
        !text.isEmpty(), "write", String.class, text, int.class, 0, int.class, text.length());
  }

  private static String chars(Object live, String bufferField, String countField, int room) {
    int count = Internals.integer(live, countField);
    Contents.checkRoom(count / 8, room);
    return new String((char[]) Internals.get(live, bufferField), 0, count);
  }
}
