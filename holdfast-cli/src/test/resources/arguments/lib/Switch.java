package lib;

/** State outside the included code, which the replay of a captured call lacks. */
public class Switch {
  private static boolean isOn;

  public static void turnOn() { isOn = true; }

  public static boolean isOn() { return isOn; }
}
