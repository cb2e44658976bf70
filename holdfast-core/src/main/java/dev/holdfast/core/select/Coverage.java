package dev.holdfast.core.select;

import dev.holdfast.worker.protocol.Draft;
import java.util.stream.LongStream;

/** What one test of a method reaches: code, which is branches and methods, and other goals. */
@SuppressWarnings("ArrayRecordComponent") // Thousands of identifiers each, and never compared.
public record Coverage(String method, long[] code, long[] goals) {
  public static Coverage of(Draft draft) {
    long[] code =
        LongStream.concat(LongStream.of(draft.branches), LongStream.of(draft.entries)).toArray();
    return new Coverage(draft.method, code, draft.goals);
  }
}
