package dev.holdfast.core.settings;

import dev.holdfast.agent.rules.Nesting;
import dev.holdfast.worker.protocol.Framework;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The top level of holdfast.toml: what to record, and how to write its tests. */
public record RecordSettings(
    List<String> include,
    List<String> exclude,
    @Nullable Framework framework,
    @Nullable Path out,
    @Nullable Nesting nesting,
    @Nullable Collection<String> exceptions,
    @Nullable Integer maxTests,
    @Nullable Double tolerance,
    @Nullable Collection<String> ignoreFields,
    @Nullable String comparison,
    Map<String, Pinning> method,
    List<String> stub,
    List<String> neverStub,
    List<String> allowNative,
    @Nullable Boolean logs,
    @Nullable Secrets secrets) {

  /** How calls are pinned. An absent collection is inherited; an empty one means none. */
  public record Pinning(
      @Nullable Nesting nesting,
      @Nullable Collection<String> exceptions,
      @Nullable Integer maxTests,
      @Nullable Double tolerance,
      @Nullable Collection<String> ignoreFields,
      @Nullable String comparison) {}

  /** Changes to what counts as a secret. */
  public record Secrets(
      @Nullable Boolean mask, List<String> names, List<String> shapes, List<String> notSecret) {}

  Pinning forAllMethods() {
    return new Pinning(nesting, exceptions, maxTests, tolerance, ignoreFields, comparison);
  }
}
