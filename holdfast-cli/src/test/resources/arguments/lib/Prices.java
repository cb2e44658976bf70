package lib;

public class Prices {
  public interface Reader { int read(String key); }

  public interface Writer { int write(String key); }

  public int getPrice(String item) { return 1; }
}
