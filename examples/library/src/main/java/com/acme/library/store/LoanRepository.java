package com.acme.library.store;

import com.acme.library.model.Loan;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.support.GeneratedKeyHolder;
import org.springframework.jdbc.support.KeyHolder;
import org.springframework.stereotype.Repository;

@Repository
public class LoanRepository {
  private final JdbcTemplate jdbc;

  public LoanRepository(JdbcTemplate jdbc) {
    this.jdbc = jdbc;
  }

  public Optional<Loan> find(long id) {
    return jdbc.query("select * from loan where id = ?", LoanRepository::loan, id).stream()
        .findFirst();
  }

  public List<Loan> openOf(long memberId) {
    return jdbc.query(
        "select * from loan where member_id = ? and returned is null order by id",
        LoanRepository::loan,
        memberId);
  }

  public List<Loan> dueBefore(LocalDate day) {
    return jdbc.query(
        "select * from loan where due < ? and returned is null order by id",
        LoanRepository::loan,
        day);
  }

  public int countOut(String isbn) {
    return jdbc.queryForObject(
        "select count(*) from loan where isbn = ? and returned is null", Integer.class, isbn);
  }

  /** Gives a new loan its id. */
  public void save(Loan loan) {
    if (loan.getId() != null) {
      jdbc.update(
          "update loan set due = ?, renewals = ?, returned = ? where id = ?",
          loan.getDue(),
          loan.getRenewals(),
          loan.getReturned(),
          loan.getId());
      return;
    }
    KeyHolder keys = new GeneratedKeyHolder();
    jdbc.update(
        connection -> {
          PreparedStatement insert =
              connection.prepareStatement(
                  "insert into loan (member_id, isbn, due, renewals) values (?, ?, ?, 0)",
                  new String[] {"id"});
          insert.setLong(1, loan.getMemberId());
          insert.setString(2, loan.getIsbn());
          insert.setObject(3, loan.getDue());
          return insert;
        },
        keys);
    loan.setId(keys.getKey().longValue());
  }

  private static Loan loan(ResultSet row, int number) throws SQLException {
    Loan loan =
        new Loan(
            row.getLong("member_id"), row.getString("isbn"), row.getObject("due", LocalDate.class));
    loan.setId(row.getLong("id"));
    loan.setRenewals(row.getInt("renewals"));
    loan.setReturned(row.getObject("returned", LocalDate.class));
    return loan;
  }
}
