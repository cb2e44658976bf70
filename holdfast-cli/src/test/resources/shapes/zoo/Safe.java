package zoo;

/** Only reflection can make one, as with an object that a framework loads. */
public final class Safe {
  private int code;

  private Safe() {}

  public boolean opensWith(int guess) {
    return guess == code;
  }
}
