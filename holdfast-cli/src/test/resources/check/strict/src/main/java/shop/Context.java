package shop;

import java.io.IOException;
import java.io.InputStream;
import java.util.random.RandomGeneratorFactory;

public final class Context {
  private static final String MODE = System.getenv("SHOP_MODE");

  private Context() {}

  public static String readResource() throws IOException {
    try (InputStream input = ClassLoader.getSystemResourceAsStream("origin.txt")) {
      return input == null ? "missing" : new String(input.readAllBytes(), "UTF-8");
    }
  }

  public static String getCurrency() { return System.getProperty("shop.currency", "USD"); }

  public static String getPassword() { return System.getProperty("db.password", "none"); }

  public static String getMode() { return MODE; }

  public static int rollDie() { return RandomGeneratorFactory.of("L32X64MixRandom").create(5).nextInt(6); }

  public static int switchOnType() {
    Object value = "ab";
    return switch (value) {
      case String text -> text.length();
      default -> 0;
    };
  }

  public static boolean opensJavaUtil() throws NoSuchFieldException {
    return java.util.ArrayList.class.getDeclaredField("size").trySetAccessible();
  }

  public static boolean isSystemLoaded() { return Context.class.getClassLoader() == ClassLoader.getSystemClassLoader(); }

  public static boolean matchesWithHamcrest() { return org.hamcrest.Matchers.greaterThan(3).matches(4); }

  public static boolean isUnextended() { return System.getProperty("shop.extended") == null; }

  public static int saveIfExtended() throws IOException {
    if (!isUnextended()) {
      new java.io.File(System.getProperty("basedir"), "real.txt").createNewFile();
    }
    return 1;
  }

  @Deprecated
  public static int getOldRate() { return 16; }
}
