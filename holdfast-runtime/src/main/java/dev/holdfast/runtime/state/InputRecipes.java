package dev.holdfast.runtime.state;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.FileReader;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringReader;
import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** The rows for buffers and for what reads from memory or a file, at its current position. */
final class InputRecipes {
  private InputRecipes() {}

  static @Nullable Recipe of(Object live, Class<?> type, int room) {
    switch (type.getName()) {
      case "java.io.Reader":
        return Recipe.construct(type);
      case "java.io.ByteArrayInputStream":
        return overArray(live, byte[].class, "mark");
      case "java.io.CharArrayReader":
        return overArray(live, char[].class, "markedPos");
      case "java.io.StringReader":
        if (isClosed(live)) {
          return Recipe.construct(type, String.class, "").then("close");
        }
        int next = Internals.integer(cursorOf(live), "next");
        return Recipe.construct(type, String.class, stringOf(live))
            .thenIf(next > 0, "skip", long.class, (long) next);
      case "java.io.FileInputStream":
      case "sun.nio.ch.ChannelInputStream":
        return Recipe.construct(
            ByteArrayInputStream.class, byte[].class, FileSources.rest(live, room));
      case "java.io.FilterInputStream":
      case "java.io.DataInputStream":
        return Recipe.construct(type, InputStream.class, Internals.find(live, "in"));
      case "java.io.FilterReader":
        return Recipe.construct(type, Reader.class, Internals.get(live, "in"));
      case "java.io.PushbackInputStream":
        return pushback(live, InputStream.class);
      case "java.io.PushbackReader":
        return pushback(live, Reader.class);
      case "java.io.BufferedInputStream":
        return Recipe.construct(type, InputStream.class, sourceOfBufferedBytes(live, room));
      case "java.io.BufferedReader":
        return Recipe.construct(type, Reader.class, sourceOfBufferedText(live, room));
      case "java.io.FileReader":
      case "java.io.InputStreamReader":
        Object decoder = Internals.get(live, "sd");
        return Recipe.construct(
            InputStreamReader.class,
            InputStream.class,
            sourceOfDecoder(decoder, room),
            Charset.class,
            Internals.get(decoder, "cs"));
      case "java.nio.HeapByteBuffer":
      case "java.nio.DirectByteBuffer":
        return byteBuffer((ByteBuffer) live, room);
      case "java.nio.HeapCharBuffer":
        CharBuffer chars = (CharBuffer) live;
        return chars.capacity() == chars.array().length
            ? positioned(
                Recipe.factory(CharBuffer.class, "wrap", char[].class, chars.array()), chars)
            : null;
      default:
        return null;
    }
  }

  private static Recipe overArray(Object live, Class<?> arrayType, String markField) {
    Class<?> type = Types.jdkPart(live.getClass());
    Object array = Internals.get(live, "buf");
    int mark = Internals.integer(live, markField);
    int count = Internals.integer(live, "count");
    long read = Internals.integer(live, "pos") - (long) mark;
    Recipe recipe =
        mark == 0 && count == Array.getLength(array)
            ? Recipe.construct(type, arrayType, array)
            : Recipe.construct(type, arrayType, array, int.class, mark, int.class, count - mark);
    return recipe.thenIf(read > 0, "skip", long.class, read);
  }

  /** From JDK 24, a StringReader hands its work to another reader. */
  private static Object cursorOf(Object stringReader) {
    return Internals.has(stringReader, "r") ? Internals.get(stringReader, "r") : stringReader;
  }

  private static boolean isClosed(Object stringReader) {
    Object cursor = cursorOf(stringReader);
    return cursor == stringReader
        ? Internals.find(cursor, "str") == null
        : Internals.flag(cursor, "isClosed");
  }

  private static String stringOf(Object stringReader) {
    if (isClosed(stringReader)) {
      throw new Unreadable("it is closed");
    }
    Object cursor = cursorOf(stringReader);
    return (String) Internals.get(cursor, cursor == stringReader ? "str" : "val$cs");
  }

  private static Recipe pushback(Object live, Class<?> source) {
    Object buffer = Internals.get(live, "buf");
    int size = Array.getLength(buffer);
    int start = Internals.integer(live, "pos");
    return Recipe.construct(
            Types.jdkPart(live.getClass()), source, Internals.get(live, "in"), int.class, size)
        .thenIf(
            start < size,
            "unread",
            buffer.getClass(),
            buffer,
            int.class,
            start,
            int.class,
            size - start);
  }

  // A wrapper that has read ahead gets a new source, which holds what it has not yet handed on.

  private static Object sourceOfBufferedBytes(Object live, int room) {
    int start = Internals.integer(live, "pos");
    int end = Internals.integer(live, "count");
    return prepend(
        ByteBuffer.wrap((byte[]) Internals.get(live, "buf"), start, end - start),
        Internals.get(live, "in"),
        room);
  }

  private static Object sourceOfDecoder(Object decoder, int room) {
    if (Internals.flag(decoder, "haveLeftoverChar")) {
      ByteBuffer leftover =
          ((Charset) Internals.get(decoder, "cs"))
              .encode(Internals.get(decoder, "leftoverChar").toString());
      return prepend(leftover, bytesAfterLeftover(decoder, room), room);
    }
    return bytesAfterLeftover(decoder, room);
  }

  private static Object bytesAfterLeftover(Object decoder, int room) {
    ByteBuffer undecoded = ((ByteBuffer) Internals.get(decoder, "bb")).duplicate();
    return prepend(undecoded, Internals.get(decoder, "in"), room);
  }

  private static Object prepend(ByteBuffer ahead, Object source, int room) {
    if (!ahead.hasRemaining()) {
      return source;
    }
    ByteBuffer rest = restOfBytes(source, room);
    ByteBuffer all = ByteBuffer.allocate(ahead.remaining() + rest.remaining()).put(ahead).put(rest);
    return new ByteArrayInputStream(all.array());
  }

  private static ByteBuffer restOfBytes(Object source, int room) {
    if (source.getClass() == BufferedInputStream.class) {
      return restOfBytes(sourceOfBufferedBytes(source, room), room);
    } else if (FileSources.is(source)) {
      return ByteBuffer.wrap(FileSources.rest(source, room));
    } else if (source.getClass() != ByteArrayInputStream.class) {
      throw readAhead();
    }
    int start = Internals.integer(source, "pos");
    int length = Internals.integer(source, "count") - start;
    Contents.checkRoom(length / 8, room);
    return ByteBuffer.wrap((byte[]) Internals.get(source, "buf"), start, length);
  }

  private static Object sourceOfBufferedText(Object live, int room) {
    Object source = Internals.get(live, "in");
    int start = Internals.integer(live, "nextChar");
    int end = Internals.integer(live, "nChars");
    boolean afterCarriageReturn = Internals.flag(live, "skipLF");
    if (start >= end && !afterCarriageReturn) {
      return source;
    }
    String text =
        new String((char[]) Internals.get(live, "cb"), start, end - start)
            + restOfText(source, room);
    return new StringReader(
        afterCarriageReturn && text.startsWith("\n") ? text.substring(1) : text);
  }

  private static String restOfText(Object source, int room) {
    if (source.getClass() == StringReader.class) {
      return stringOf(source).substring(Internals.integer(cursorOf(source), "next"));
    } else if (source.getClass() == InputStreamReader.class
        || source.getClass() == FileReader.class) {
      Object decoder = Internals.get(source, "sd");
      ByteBuffer rest = restOfBytes(sourceOfDecoder(decoder, room), room);
      return ((Charset) Internals.get(decoder, "cs")).decode(rest).toString();
    }
    throw readAhead();
  }

  private static Unreadable readAhead() {
    return new Unreadable("it has read ahead in a source that is neither memory nor a file");
  }

  private static Recipe byteBuffer(ByteBuffer live, int room) {
    byte[] bytes;
    if (live.hasArray() && live.arrayOffset() == 0 && live.capacity() == live.array().length) {
      bytes = live.array();
    } else {
      Contents.checkRoom(live.capacity() / 8, room);
      bytes = new byte[live.capacity()];
      ByteBuffer whole = live.duplicate();
      whole.clear();
      whole.get(bytes);
    }
    return positioned(Recipe.factory(ByteBuffer.class, "wrap", byte[].class, bytes), live)
        .thenIf(live.order() != ByteOrder.BIG_ENDIAN, "order", ByteOrder.class, live.order());
  }

  private static Recipe positioned(Recipe recipe, Buffer live) {
    return recipe
        .thenIf(live.limit() != live.capacity(), "limit", int.class, live.limit())
        .thenIf(live.position() != 0, "position", int.class, live.position());
  }
}
