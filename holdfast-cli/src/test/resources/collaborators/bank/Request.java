package bank;

public interface Request {
  String getHeader(String name);
}
