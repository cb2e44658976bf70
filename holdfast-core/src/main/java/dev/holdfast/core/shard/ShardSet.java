package dev.holdfast.core.shard;

import dev.holdfast.core.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** All the shards of one run, in order. */
public record ShardSet(List<ShardFile> shards) {
  /** Reads the files, and those in the folders. Refuses a set that is mixed or has a gap. */
  public static ShardSet read(List<Path> places) throws IOException {
    Map<Integer, ShardFile> byIndex = new TreeMap<>();
    List<Path> files = filesIn(places);
    if (files.isEmpty()) {
      throw new BadInput(
          "There is no shard in " + places.get(0) + ".",
          "Make them with --shard I/N, and name their files or folders.");
    }
    ShardFile first = ShardFile.read(files.get(0));
    for (Path file : files) {
      ShardFile shard = file.equals(files.get(0)) ? first : ShardFile.read(file);
      if (!shard.command().equals(first.command())
          || shard.shard().count() != first.shard().count()
          || shard.inputs() != first.inputs()) {
        throw new BadInput(
            files.get(0) + " and " + file + " are from different commands, options or code.",
            "Delete the old one, or name only the files of one run.");
      }
      byIndex.put(shard.shard().index(), shard);
    }
    for (int index = 0; index < first.shard().count(); index++) {
      if (!byIndex.containsKey(index)) {
        Shard missing = new Shard(index, first.shard().count());
        throw new BadInput(
            "Shard " + missing + " is missing.",
            "Bring its file here, or run: holdfast "
                + first.command()
                + " --shard "
                + missing
                + " ...");
      }
    }
    return new ShardSet(List.copyOf(byIndex.values()));
  }

  public ShardFile first() {
    return shards.get(0);
  }

  public <T> List<T> items(Class<T> type) {
    return shards.stream().flatMap(shard -> shard.items(type).stream()).toList();
  }

  private static List<Path> filesIn(List<Path> places) throws IOException {
    Set<Path> files = new TreeSet<>();
    for (Path place : places) {
      if (Files.isDirectory(place)) {
        try (Stream<Path> tree = Files.walk(place)) {
          tree.filter(file -> file.toString().endsWith(ShardFile.ENDING)).forEach(files::add);
        }
      } else if (Files.exists(place) || places.size() > 1) {
        files.add(place);
      }
    }
    return List.copyOf(files);
  }
}
