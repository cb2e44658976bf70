import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.function.LongBinaryOperator;

/** The Java subject: evaluates each line of a file in reverse Polish notation. */
public final class Calculator {
  private static final Map<String, LongBinaryOperator> OPERATORS =
      Map.of("+", Long::sum, "-", (a, b) -> a - b, "*", (a, b) -> a * b);

  private static int lineNumber;

  public static void main(String[] args) throws IOException {
    for (String line : Files.readAllLines(Paths.get(args[0]))) {
      System.out.println(++lineNumber + ": " + evaluate(line));
    }
    System.exit(0);
  }

  private static long evaluate(String line) {
    Deque<Long> stack = new ArrayDeque<>();
    for (String word : line.split(" ")) {
      LongBinaryOperator operator = OPERATORS.get(word);
      if (operator == null) {
        stack.push(Long.parseLong(word));
      } else {
        long right = stack.pop();
        stack.push(operator.applyAsLong(stack.pop(), right));
      }
    }
    return stack.pop();
  }
}
