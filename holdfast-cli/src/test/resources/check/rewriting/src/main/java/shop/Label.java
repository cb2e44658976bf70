package shop;

public class Label {
  public static String getText() {
    return "plain";
  }
}
