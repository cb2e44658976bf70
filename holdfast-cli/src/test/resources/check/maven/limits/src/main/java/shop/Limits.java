package shop;

public class Limits {
  public static final int ITEMS = 10;
}
