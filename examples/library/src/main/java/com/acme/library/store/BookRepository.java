package com.acme.library.store;

import com.acme.library.model.Book;
import java.util.List;
import java.util.Optional;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.stereotype.Repository;

@Repository
public class BookRepository {
  private static final RowMapper<Book> BOOK =
      (row, number) ->
          new Book(
              row.getString("isbn"),
              row.getString("title"),
              row.getInt("copies"),
              row.getBoolean("reference_only"));

  private final JdbcTemplate jdbc;

  public BookRepository(JdbcTemplate jdbc) {
    this.jdbc = jdbc;
  }

  public Optional<Book> find(String isbn) {
    return jdbc.query("select * from book where isbn = ?", BOOK, isbn).stream().findFirst();
  }

  public List<Book> withTitle(String part) {
    return jdbc.query(
        "select * from book where lower(title) like ? order by title", BOOK, "%" + part + "%");
  }

  public void insert(Book book) {
    jdbc.update(
        "insert into book values (?, ?, ?, ?)",
        book.isbn(),
        book.title(),
        book.copies(),
        book.referenceOnly());
  }

  public void setCopies(String isbn, int copies) {
    jdbc.update("update book set copies = ? where isbn = ?", copies, isbn);
  }
}
