package outside;

public class Mapper {
  private final long[] caches = new long[50_000];

  public String write(int value) {
    return "[" + value + "]";
  }
}
