package com.acme.invoicing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;

/** Prints an invoice for each order in a file. */
public final class Main {
  private Main() {}

  public static void main(String[] args) throws IOException {
    OrderParser parser = new OrderParser();
    for (String row : Files.readAllLines(Paths.get(args[0]))) {
      parser.read(row);
    }
    InvoicePrinter printer = new InvoicePrinter(new Terms(10000), 2041);
    for (Order order : parser.getOrders()) {
      System.out.println(printer.print(order));
    }
    for (String problem : parser.getProblems()) {
      System.out.println("Skipped a line: " + problem);
    }
  }
}
