package zoo;

public interface Animal {
  String name();

  default String greeting() {
    return "I am " + name();
  }
}
