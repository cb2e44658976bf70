package shop;

import java.util.ArrayList;
import java.util.List;

/** Shaped like the criteria that MyBatis generates. */
public class Example {
  private String orderBy;
  private final List<Criterion> storedCriteria = new ArrayList<>();

  public Example and(String condition, Object value) {
    storedCriteria.add(new Criterion(condition, value));
    return this;
  }

  public String getOrderBy() { return orderBy; }
  public void setOrderBy(String orderBy) { this.orderBy = orderBy; }
  public List<Criterion> getCriteria() { return storedCriteria; }

  public static class Criterion {
    public final String condition;
    public final Object value;

    Criterion(String condition, Object value) {
      this.condition = condition;
      this.value = value;
    }
  }
}
