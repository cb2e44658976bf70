package store;

public class Shelf extends java.util.ArrayList<String> {
  public Shelf(int capacity) {
    super(capacity);
  }

  public Shelf(String capacity) {
    this(Integer.parseInt(capacity));
  }

  public Shelf(long capacity) {
    this(Math.toIntExact(capacity));
  }
}
