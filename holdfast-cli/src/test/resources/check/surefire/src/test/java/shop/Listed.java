package shop;

public class Listed {
  @org.junit.Test
  public void listed() {
    org.junit.Assert.assertNotNull(System.getProperty("localRepository"));
  }
}
