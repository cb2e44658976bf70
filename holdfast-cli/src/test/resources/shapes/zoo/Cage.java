package zoo;

import java.util.function.IntPredicate;

public final class Cage {
  private final int width;
  private final String label;

  private Cage(Builder builder) {
    width = builder.width;
    label = builder.label;
  }

  public static Builder builder() {
    return new Builder();
  }

  public String describe() {
    return label + ":" + width;
  }

  public boolean suits(IntPredicate isWideEnough) {
    return isWideEnough.test(width);
  }

  public static final class Builder {
    private int width;
    private String label;

    private Builder() {}

    public Builder width(int width) {
      this.width = width;
      return this;
    }

    public Builder label(String label) {
      this.label = label;
      return this;
    }

    public Cage build() {
      return new Cage(this);
    }
  }
}
