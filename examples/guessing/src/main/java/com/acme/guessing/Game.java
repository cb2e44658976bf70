package com.acme.guessing;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Random;

/** Guess a number from 1 to a million in seven tries. Nobody wins this by luck. */
public final class Game {
  private static final int HIGHEST = 1_000_000;
  private static final int TRIES = 7;

  private final BufferedReader in =
      new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
  private final Random random = new Random();
  private int best = Integer.MAX_VALUE;

  public static void main(String[] args) throws IOException {
    Game game = new Game();
    do {
      game.playRound();
    } while (game.ask("Again? (yes/no)").equalsIgnoreCase("yes"));
  }

  private void playRound() throws IOException {
    int secret = 1 + random.nextInt(HIGHEST);
    for (int tries = 1; tries <= TRIES; tries++) {
      String answer = ask("Your guess, or \"hint\" or \"give up\":");
      if (answer.equals("give up")) {
        break;
      }
      if (answer.equals("hint")) {
        System.out.println(secret % 2 == 0 ? "It is even." : "It is odd.");
      } else if (isRight(answer, secret)) {
        congratulate(tries);
        return;
      }
    }
    System.out.println("It was " + secret + ".");
  }

  private static boolean isRight(String answer, int secret) {
    if (!answer.matches("-?\\d{1,9}")) {
      System.out.println("That is not a number.");
      return false;
    }
    int guess = Integer.parseInt(answer);
    if (guess < 1 || guess > HIGHEST) {
      System.out.println("It is from 1 to " + HIGHEST + ".");
    } else if (guess < secret) {
      System.out.println(secret - guess < 10 ? "A little higher." : "Higher.");
    } else if (guess > secret) {
      System.out.println("Lower.");
    }
    return guess == secret;
  }

  private void congratulate(int tries) {
    System.out.println(tries == 1 ? "Right first time!" : "Right, in " + tries + " tries.");
    if (tries < best) {
      best = tries;
      System.out.println("That is your best yet.");
    }
  }

  private String ask(String question) throws IOException {
    System.out.println(question);
    String line = in.readLine();
    return line == null ? "give up" : line.trim();
  }
}
