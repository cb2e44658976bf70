package server;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

/** Answers one line at a time, for as long as the test likes. */
public class Main {
  public static void main(String[] args) throws IOException {
    Desk desk = new Desk();
    System.out.println("ready");
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      System.out.println(desk.answer(line));
    }
  }
}

class Desk {
  String answer(String question) {
    if (question.startsWith("a")) {
      return "first";
    }
    return question.startsWith("b") ? "second" : "third";
  }
}
