package app;

import java.awt.geom.Point2D;
import java.io.FileOutputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.*;
import java.util.function.IntSupplier;
import javax.xml.parsers.DocumentBuilderFactory;
import old.*;
import org.w3c.dom.Document;

public class Main {
  public static void main(String[] args) throws Exception {
    // So many readings leave the recording no room to note the file.
    for (int i = 0; i < 11_000; i++) {
      System.nanoTime();
    }
    try (FileOutputStream log = new FileOutputStream(args[0], true)) {
      log.write('x');
    }
    // Only a replay asks, so that the test itself looks up no host.
    if (Main.class.getClassLoader() != ClassLoader.getSystemClassLoader()) {
      try {
        InetAddress.getLocalHost();
      } catch (UnknownHostException e) {
        System.out.println("no name");
      }
    }
    Orders.viaHelper(1);
    Orders.letters(Arrays.asList(String.join(",", Collections.nCopies(71, "ab")).split(",")));
    Box box = new Box(1, 2, 3);
    box.widen(4);
    box.isLeftOf(new Point2D.Float(9, 0));
    Stamp stamp = new Stamp();
    stamp.setTime(1_000);
    stamp.nextDay();
    stamp.seconds();
    Document document = DocumentBuilderFactory.newInstance().newDocumentBuilder().newDocument();
    Orders.addLine(document.createElement("order"), "tea");
    Iterator<String> words = new ArrayList<>(Arrays.asList("a", "b")).iterator();
    words.next();
    Orders.take(words);
    Map<String, List<Integer>> entries = new HashMap<>();
    entries.put("tea", new ArrayList<>(Arrays.asList(1)));
    new Index<>(entries).size();
    new Label("tea").widthIn(new Label.Fixed());
    Port.HOME.rename("Oslo");
    try {
      Port.tag(document);
    } catch (org.w3c.dom.DOMException e) {
      System.out.println("no tag");
    }
    ring().total();
  }

  private static Ring ring() throws Exception {
    Constructor<Ring> constructor = Ring.class.getDeclaredConstructor();
    constructor.setAccessible(true);
    Ring first = constructor.newInstance();
    Ring second = constructor.newInstance();
    set(first, "next", second);
    set(second, "next", first);
    set(second, "amount", 6);
    set(first, "rate", (IntSupplier) () -> 7);
    return first;
  }

  private static void set(Ring ring, String name, Object value) throws Exception {
    Field field = Ring.class.getDeclaredField(name);
    field.setAccessible(true);
    field.set(ring, value);
  }
}
