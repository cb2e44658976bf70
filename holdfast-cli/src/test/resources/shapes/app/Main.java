package app;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.math.BigDecimal;
import java.time.ZonedDateTime;
import java.util.*;
import zoo.*;

public final class Main {
  public static void main(String[] args) throws Exception {
    Values.negate(0.0);
    Values.isNumber(Float.NaN);
    Values.shout("\"*/ \\u000a \u00e9\ud800\n");
    Values.kind((Object) "x");
    Values.kind((String) null);
    Values.kind(1);
    Values.sum(1, 2, 3);
    Values.larger("a", "b");
    Values.firstKey(new TreeMap<>(Collections.singletonMap("k", 1)));
    Values.dayOf(ZonedDateTime.parse("2020-02-29T23:00+09:00[Asia/Tokyo]"));
    Values.yearOf(new GregorianCalendar(1999, 5, 5));
    Values.doubled(new BigDecimal("1.50"));
    List<String> shared = new ArrayList<>();
    Values.appendTo(shared, shared);
    int[][] grid = new int[120][240];
    Arrays.stream(grid).forEach(row -> Arrays.setAll(row, i -> i));
    Values.total(grid);
    Values.lengthOf(Collections.singletonMap("clob", String.join("", Collections.nCopies(70_000, "z"))), "clob");
    Values.factorial(4);
    Values.third(1);
    java.nio.file.Path file = java.nio.file.Paths.get("lines.txt");
    java.nio.file.Files.write(file, Arrays.asList("one", "two", "three and many more"));
    try (java.io.BufferedReader reader = java.nio.file.Files.newBufferedReader(file)) {
      reader.readLine();
      Values.firstLine(reader);
    }
    try {
      Values.factorial(-1);
    } catch (IllegalArgumentException expected) {
      System.out.println("refused");
    }

    new Ruled("label", 77);
    Ruled.depth(2);
    Ruled.outer(2);
    Ruled.parse("12");
    try {
      Ruled.parse("twelve");
    } catch (NumberFormatException expected) {
      System.out.println("no number");
    }
    Arrays.asList(-1, 0, 1).forEach(Ruled::sign);
    Ruled.title("No");

    Cat tom = new Cat("Tom");
    Cat kit = new Cat("Kit");
    tom.setFriend(kit);
    kit.setFriend(tom);
    tom.isLovedBack();
    tom.greeting();
    tom.fall();
    Collections.sort(Arrays.asList(tom, kit));
    tom.new Collar().label();
    new Cat.Lion("Leo").sound();

    Cage cage = Cage.builder().width(3).label("north").build();
    cage.describe();
    cage.suits(width -> width > 2);

    Link chain = null;
    for (int i = 0; i < 9_000; i++) {
      chain = new Link(chain);
    }
    chain.countFrom(1);
    Ticket.isFront(Ticket.parse("R2"));

    Constructor<Safe> constructor = Safe.class.getDeclaredConstructor();
    constructor.setAccessible(true);
    Safe safe = constructor.newInstance();
    Field code = Safe.class.getDeclaredField("code");
    code.setAccessible(true);
    code.set(safe, 42);
    safe.opensWith(42);
  }
}
