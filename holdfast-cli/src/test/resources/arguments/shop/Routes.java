package shop;

public class Routes {
  public static String selectRoute(boolean isRepeated) {
    return isRepeated ? "detour" : "direct";
  }

  public static int measureRoute(String route) {
    return route.length();
  }
}
