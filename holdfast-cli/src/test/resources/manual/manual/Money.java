package manual;

public record Money(long cents) {}
