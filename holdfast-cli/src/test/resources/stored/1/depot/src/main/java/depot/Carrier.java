package depot;

public interface Carrier {
  int quote(String country);
}
