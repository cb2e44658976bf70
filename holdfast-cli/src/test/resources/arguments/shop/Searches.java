package shop;

import java.util.concurrent.CompletableFuture;

/** The subject of a search. */
public class Searches {
  public interface Index {
    int select(Example example);

    CompletableFuture<String> fetch();
  }

  public static int selectByCity(Index index, String city) {
    return index.select(new Example().and("city =", city).and("active =", true));
  }

  /** A worker's stub throws for an unstubbed future, where Mockito's would not. */
  public static String catchError(Index index) {
    try {
      index.fetch();
      return "fetched";
    } catch (Throwable e) {
      return e instanceof RuntimeException ? "failed" : "internal error";
    }
  }
}
