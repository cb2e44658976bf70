package shop;

public class BrokenChecks {
  @org.junit.Test
  public void broken() {
    org.junit.Assert.fail();
  }
}
