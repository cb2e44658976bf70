package bank;

public interface Mail {
  void send(String text);
}
