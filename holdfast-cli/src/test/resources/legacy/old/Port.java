package old;

public class Port {
  public static final Port HOME = new Port();
  public String name = "";

  public int rename(String other) {
    name = other;
    return other.length();
  }

  /** The JDK words the exception's message, in the user's language. */
  public static void tag(org.w3c.dom.Document document) {
    document.createElement("<");
  }
}
