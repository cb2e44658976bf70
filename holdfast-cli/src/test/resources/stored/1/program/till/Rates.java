package till;

public interface Rates {
  int percentFor(String country);
}
