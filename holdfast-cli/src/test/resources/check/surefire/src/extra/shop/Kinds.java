package shop;

public class Kinds {
  public static class Slow {}

  public static class VerySlow extends Slow {}

  public interface Flaky {}
}
