package generated;

/** Main defines this class itself, as a proxy library would. */
public class Prices$$EnhancerByTest extends lib.Prices {
  @Override
  public int getPrice(String item) { return 40; }
}
