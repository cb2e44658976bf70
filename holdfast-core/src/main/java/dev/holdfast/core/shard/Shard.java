package dev.holdfast.core.shard;

import dev.holdfast.core.BadInput;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One of the parts that a command's work is split into. The index counts from 0. */
public record Shard(int index, int count) implements Serializable {
  public static final Shard ALL = new Shard(0, 1);

  /** Reads I/N, in which I counts from 1. */
  public static Shard parse(String text) {
    Matcher form = Pattern.compile("([1-9]\\d{0,3})/([1-9]\\d{0,3})").matcher(text);
    if (!form.matches() || Integer.parseInt(form.group(1)) > Integer.parseInt(form.group(2))) {
      throw new BadInput("--shard cannot be " + text + ".", "Write it like 2/4, counting from 1.");
    }
    return new Shard(Integer.parseInt(form.group(1)) - 1, Integer.parseInt(form.group(2)));
  }

  /** Depends on the name alone, so a new class or case moves no other to another shard. */
  public boolean owns(String name) {
    return Math.floorMod(
            UUID.nameUUIDFromBytes(name.getBytes(StandardCharsets.UTF_8)).hashCode(), count)
        == index;
  }

  /** One worker's part of this shard. Shards may have different numbers of workers. */
  public Shard part(int worker, int workers) {
    return new Shard(index + count * worker, count * workers);
  }

  @Override
  public String toString() {
    return (index + 1) + "/" + count;
  }
}
