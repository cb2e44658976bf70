package awkward;

import java.net.Socket;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.ZonedDateTime;
import java.util.Calendar;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import javax.servlet.http.HttpServletRequest;
import optional.Absent;

public class Inputs {
  public static int grid(int[][] cells) {
    return cells[119][239];
  }

  public static int lambda(Supplier<String> supplier) {
    return supplier.get().length();
  }

  public static int anonymous(Comparable<String> order) {
    return order.compareTo("m");
  }

  public static int enhanced(Account account) {
    return account.balance();
  }

  public static String line(Line line) {
    return line.name();
  }

  public static int rows(ResultSet rows) throws SQLException {
    int sum = 0;
    while (rows.next()) {
      sum += rows.getInt("cents");
    }
    return sum;
  }

  public static int request(HttpServletRequest request) {
    return request.getHeader("Authorization").length();
  }

  public static boolean twice(List<String> one, List<String> other) {
    return one == other;
  }

  public static boolean chain(Link first) {
    return first.next != null;
  }

  public static int clob(Map<String, String> documents) {
    return documents.size();
  }

  public static int dates(Booking booking) {
    return booking.start.getYear() - booking.made.get(Calendar.YEAR);
  }

  public static int optional(Plugins plugins) {
    return plugins.count;
  }

  public static boolean identity(Object lock) {
    return lock.hashCode() == System.identityHashCode(lock);
  }

  public static int touchy(Touchy touchy) {
    throw new Touchy.Complaint();
  }

  public static int recurse(int depth) {
    return recurse(depth + 1) + 1;
  }

  public static int nullField(Link link) {
    return link.next.length(2L, "x");
  }

  public static Object constructInCase(int kind, boolean flag) {
    switch (kind) {
      case 1:
        return new StringBuilder(flag ? "yes" : "no");
      default:
        return new Account(flag ? -1 : 1);
    }
  }

  public static int lazy(List<String> tags) {
    return tags.size();
  }

  public static class Exporter {
    private final outside.Mapper mapper = new outside.Mapper();

    public String export(int value) {
      return mapper.write(value);
    }
  }

  public static class Account {
    public Account() {
      this(0);
    }

    public Account(int opening) {
      if (opening < 0) {
        throw new IllegalArgumentException("negative");
      }
    }

    public int balance() {
      return 0;
    }
  }

  public static class Overdrawn extends Account {
    public Overdrawn() {
      super(-1);
    }
  }

  public static class Line {
    final Socket socket = new Socket();

    public String name() {
      return "line";
    }
  }

  public static class Link {
    public Link next;

    int length(long from, String unit) {
      return 1;
    }
  }

  public static class Booking {
    public ZonedDateTime start;
    public Calendar made;
  }

  public static class Plugins {
    int count = 2;
    Absent absent;
  }

  /** Says so if anything but the program calls it. */
  public static class Touchy extends java.util.AbstractList<String> {
    @Override
    public String get(int index) {
      System.out.println("get");
      return "";
    }

    @Override
    public int size() {
      System.out.println("size");
      return 1;
    }

    static class Complaint extends RuntimeException {
      @Override
      public String getMessage() {
        System.out.println("getMessage");
        return "";
      }
    }
  }
}
