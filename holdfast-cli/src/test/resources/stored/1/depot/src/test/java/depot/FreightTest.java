// Written by Holdfast (format 1, checksum 868cc7b6), which leaves this file alone once you edit it.
package depot;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrowsExactly;

import dev.holdfast.runtime.Console;
import dev.holdfast.runtime.Disk;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FreightTest {
  @Test
  void computeFeeReturns450For12() {
    assertEquals(450, Freight.computeFee(12));
  }

  @Test
  void computeFeeReturns450For30() {
    assertEquals(450, Freight.computeFee(30));
  }

  @Test
  void computeFeeReturns900() {
    assertEquals(900, Freight.computeFee(100));
  }

  @Test
  void countParcelsPrints60Parcels(@TempDir Path tempDir) throws Exception {
    try (Disk disk = Disk.in(tempDir).file("parcels.txt", getClass(), "parcels.txt-mchgz7i.fixture");
        Console console = Console.capture()) {
      Freight.countParcels("parcels.txt");
      assertEquals("60 parcels\n", console.out());
    }
  }

  @Test
  void newFreightCompletes() {
    assertDoesNotThrow(() -> new Freight());
  }

  @Test
  void computeFeeReturns450() {
    assertEquals(450, Freight.computeFee(1));
  }

  @Test
  void countParcelsThrowsNoSuchFileExceptionForA(@TempDir Path tempDir) throws Exception {
    try (Disk disk = Disk.in(tempDir)) {
      assertThrowsExactly(NoSuchFileException.class, () -> Freight.countParcels("a"));
    }
  }

  @Test
  void getZoneReturnsA() {
    assertEquals('a', Freight.getZone("a"));
  }
}
