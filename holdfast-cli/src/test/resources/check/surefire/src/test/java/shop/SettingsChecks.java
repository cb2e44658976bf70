package shop;

import static org.junit.Assert.*;

import java.io.File;
import org.junit.Test;
import org.junit.experimental.categories.Category;

public class SettingsChecks {
  @Test
  public void properties() {
    assertEquals("EUR", System.getProperty("currency"));
    assertEquals("shop_1", System.getProperty("schema"));
    assertEquals("north", System.getProperty("region"));
  }

  @Test
  public void classPath() {
    assertNull(getClass().getResource("/org/jspecify/annotations/Nullable.class"));
    assertNotNull(getClass().getResource("/org/opentest4j/AssertionFailedError.class"));
  }

  @Test
  public void jdk() throws Exception {
    String home = new File(System.getProperty("java.home")).getCanonicalPath();
    assertTrue(home, home.startsWith(new File(System.getProperty("jdk")).getCanonicalPath()));
  }

  @Test
  @Category(Kinds.VerySlow.class)
  public void slow() {
    fail();
  }

  @Test
  @Category(Kinds.Flaky.class)
  public void flaky() {
    fail();
  }
}
