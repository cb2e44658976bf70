package shop;

public class Order {
  private long id;
  private String state;
  private String note;
  private String trace;
  private int a, b, c, d, e, f, g;

  public void setAmounts(int base) {
    a = base; b = base + 1; c = base + 2; d = base + 3; e = base + 4; f = base + 5; g = base + 6;
  }

  public long getId() { return id; }
  public void setId(long id) { this.id = id; }
  public String getState() { return state; }
  public void setState(String state) { this.state = state; }
  public String getNote() { return note; }
  public void setNote(String note) { this.note = note; }
  public String getTrace() { return trace; }
  public void setTrace(String trace) { this.trace = trace; }
  public int getA() { return a; }
  public int getB() { return b; }
  public int getC() { return c; }
  public int getD() { return d; }
  public int getE() { return e; }
  public int getF() { return f; }
  public int getG() { return g; }
}
