package app;

import java.lang.invoke.MethodHandles;
import java.nio.file.Files;
import java.nio.file.Paths;
import orm.Mapper;
import store.*;

public class Main {
  public static void main(String[] arguments) throws Throwable {
    int depth = Integer.parseInt(Files.readAllLines(Paths.get(arguments[0])).get(0));
    Layers layers = new Layers();
    layers.wrap(depth);
    Layers.measureDepth(layers.getContent());
    Layers.nestMaps(depth);
    Tree.createShared(depth).getHeight();

    Item item = Item.class.getConstructor().newInstance();
    Mapper.getField(Item.class, "price").set(item, 7);
    item.toJson();
    item.readPrice();
    item.getPriceOfCopy();
    item.reprice(9);
    Mapper.getField(Item.class, "fee").setInt(null, 3);
    MethodHandles.lookup().unreflectSetter(Mapper.getField(Item.class, "currency")).invoke("USD");
    Item.formatFee();

    ignoreFailure(() -> new Shelf(-1));
    ignoreFailure(() -> new Shelf("many"));
    // No replay of main reaches this call, so its test needs the agent's capture.
    Thread other = new Thread(() -> ignoreFailure(() -> new Shelf(1L << 40)));
    other.start();
    other.join();
  }

  private static void ignoreFailure(Runnable action) {
    try {
      action.run();
    } catch (RuntimeException expected) {
      System.out.println(expected);
    }
  }
}
