package shop;

import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

public final class MarkingExtension implements BeforeEachCallback {
  @Override
  public void beforeEach(ExtensionContext context) {
    System.setProperty("shop.extended", "true");
  }
}
