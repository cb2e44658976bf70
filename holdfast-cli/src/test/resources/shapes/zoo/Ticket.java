package zoo;

public final class Ticket {
  private int row;

  private Ticket() {}

  public static Ticket parse(String code) {
    Ticket ticket = new Ticket();
    ticket.row = Integer.parseInt(code.substring(1));
    return ticket;
  }

  public int row() {
    return row;
  }

  public static boolean isFront(Ticket ticket) {
    return ticket.row < 3;
  }
}
