package bank;

import java.util.function.Supplier;

public interface Transactions {
  <T> T run(Supplier<T> work);
}
