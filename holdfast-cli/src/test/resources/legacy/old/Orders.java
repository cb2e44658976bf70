package old;

import java.util.Iterator;
import java.util.List;
import org.w3c.dom.Element;

public class Orders {
  public static void addLine(Element order, String sku) {
    Element line = order.getOwnerDocument().createElement("line");
    line.setAttribute("sku", sku);
    order.appendChild(line);
  }

  public static String take(Iterator<String> words) {
    return words.hasNext() ? words.next() : "";
  }

  public static int letters(List<String> words) {
    return words.size() > 70 ? String.join("", words).length() : 0;
  }

  public static int viaHelper(int count) {
    return new Helper().twice(count);
  }

  private static class Helper {
    int twice(int count) {
      return count * 2;
    }
  }
}
