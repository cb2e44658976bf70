package dev.holdfast.cli;

import dev.holdfast.core.settings.SecretMasker;
import dev.holdfast.core.shard.Shard;
import dev.holdfast.core.shard.ShardSet;
import dev.holdfast.core.shard.Split;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The option of every command whose work can be split among machines. */
final class ShardOptions {
  /** These take a value, and change nothing that is found. */
  private static final Pattern OWN_TO_A_SHARD =
      Pattern.compile("--(shard|jobs|json|junit-xml|tap)(=.*)?");

  @Option(
      names = "--shard",
      paramLabel = "I/N",
      description = "Do part I of N, and store it for `holdfast merge`.")
  private @Nullable String shard;

  @Spec(Spec.Target.MIXEE)
  private @Nullable CommandSpec command;

  private @Nullable ShardSet merged;

  /** Has the command take in these shards, in place of doing their work. */
  void merge(ShardSet set) {
    merged = set;
  }

  Split split() {
    if (merged != null) {
      return new Split.Merge(merged);
    }
    return shard == null ? new Split.Whole() : new Split.Part(Shard.parse(shard), commonWords());
  }

  private List<String> commonWords() {
    List<String> words = new ArrayList<>();
    Iterator<String> given =
        Objects.requireNonNull(command)
            .root()
            .commandLine()
            .getParseResult()
            .originalArgs()
            .iterator();
    while (given.hasNext()) {
      String word = given.next();
      if (words.contains("--") || !OWN_TO_A_SHARD.matcher(word).matches()) {
        words.add(word);
      } else if (!word.contains("=")) {
        given.next();
      }
    }
    // merge runs the arguments of generate and explore again, and only compares the others.
    if (words.get(0).equals("golden") || words.get(0).equals("walk")) {
      words.replaceAll(SecretMasker.forDirectory(Path.of(""))::mask);
    }
    return words;
  }
}
