package bank;

import java.io.IOException;
import java.net.Socket;

/** Throws a checked exception that it does not declare, as Kotlin and Lombok let code do. */
public class RemoteLedger implements Ledger {
  private final Socket socket = new Socket();

  public void post(Object entry) {}

  public void tag(Object... labels) {}

  public int total() {
    return RemoteLedger.<RuntimeException>fail(new IOException("offline"));
  }

  @SuppressWarnings("unchecked")
  private static <T extends Throwable> int fail(Throwable thrown) throws T {
    throw (T) thrown;
  }
}
