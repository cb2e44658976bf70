package shop;

public class Reply {
  public final int status;

  Reply(int status) { this.status = status; }
}
