package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class CustomerTest {
  @Test
  void printsItsFields() {
    assertEquals("Customer(name=Ada)", new Customer("Ada").toString());
  }
}
