package manual;

import static dev.holdfast.suite.Suite.check;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.io.TempDir;

/** What the manual's examples use without showing. */
public class StandIns {
  public static class Fixture {
    @TempDir protected Path tempDir;
    protected final List<String> seen = new ArrayList<>();

    protected void checks() {
      check("first").isTrue(() -> true);
      assertEquals(List.of("first"), seen);
    }
  }

  public static class Ids {
    private static int next;

    public static int take() {
      return ++next;
    }
  }

  public static class Receipt {
    public static String format(int total) {
      return String.format("total%n%d", total);
    }
  }

  public static class Reports {
    public static void summarize(String file) throws IOException {
      String count = Files.readAllLines(Path.of(file)).size() + " orders\n";
      System.out.print(count);
      Files.writeString(Path.of("summary.txt"), LocalDate.now() + ": " + count);
    }
  }

  public enum Plan {
    BASIC
  }

  public record Member(long id, String name, String email, Plan plan, int owed, LocalDate joined) {}

  public static class Loan {
    private LocalDate returned;

    public final long memberId;
    public final String isbn;
    public final LocalDate due;

    public Loan(long memberId, String isbn, LocalDate due) {
      this.memberId = memberId;
      this.isbn = isbn;
      this.due = due;
    }

    public LocalDate getReturned() {
      return returned;
    }
  }

  public interface BookRepository {}

  public interface MemberRepository {
    Optional<Member> find(long id);

    void setOwed(long id, int cents);
  }

  public interface LoanRepository {
    Optional<Loan> find(long id);

    void save(Loan loan);
  }

  public interface Outbox {
    void send(String recipient, String message);
  }

  public static class FinePolicy {}

  public record Criterion(String condition, Object value) {}

  public record Example(java.util.List<Criterion> criteria) {}

  public interface OrderMapper {
    int count(Example example);
  }

  public record OrderService(OrderMapper orders) {
    public int countOpen(long member) {
      return orders.count(new Example(java.util.List.of(new Criterion("member =", member))));
    }
  }

  public record LoanService(
      BookRepository books,
      MemberRepository members,
      LoanRepository loans,
      Outbox outbox,
      FinePolicy fines,
      Clock clock,
      int maxRenewals) {
    public int giveBack(long id) {
      Loan loan = loans.find(id).orElseThrow();
      loan.returned = LocalDate.now(clock);
      loans.save(loan);
      return 0;
    }
  }
}
