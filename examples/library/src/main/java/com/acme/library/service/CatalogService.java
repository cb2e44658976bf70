package com.acme.library.service;

import com.acme.library.model.Book;
import com.acme.library.store.BookRepository;
import com.acme.library.store.LoanRepository;
import java.util.List;
import java.util.Locale;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

@Service
public class CatalogService {
  public record Hit(String isbn, String title, int onShelf) {}

  private final BookRepository books;
  private final LoanRepository loans;

  public CatalogService(BookRepository books, LoanRepository loans) {
    this.books = books;
    this.loans = loans;
  }

  @Transactional(readOnly = true)
  public List<Hit> search(String words) {
    String part = words.strip().toLowerCase(Locale.ROOT);
    if (part.length() < 2) {
      throw new Refusal("Search for two letters or more");
    }
    return books.withTitle(part).stream()
        .map(book -> new Hit(book.isbn(), book.title(), book.copies() - loans.countOut(book.isbn())))
        .toList();
  }

  /** Returns how many copies the library now owns. */
  @Transactional
  public int addCopies(String printedIsbn, String title, int copies) {
    String isbn = printedIsbn.replace("-", "");
    if (!isValid(isbn)) {
      throw new Refusal(printedIsbn + " is no ISBN");
    }
    if (copies < 1) {
      throw new Refusal("Add one copy or more");
    }
    Book known = books.find(isbn).orElse(null);
    if (known == null) {
      books.insert(new Book(isbn, title, copies, false));
      return copies;
    }
    int total = known.copies() + copies;
    books.setCopies(isbn, total);
    return total;
  }

  private static boolean isValid(String isbn) {
    if (!isbn.matches("[0-9]{13}")) {
      return false;
    }
    int sum = 0;
    for (int i = 0; i < isbn.length(); i++) {
      sum += (isbn.charAt(i) - '0') * (i % 2 == 0 ? 1 : 3);
    }
    return sum % 10 == 0;
  }
}
