package com.acme.library.store;

import com.acme.library.model.Member;
import com.acme.library.model.Plan;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.Optional;
import java.util.UUID;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Repository;

@Repository
public class MemberRepository {
  private final JdbcTemplate jdbc;

  public MemberRepository(JdbcTemplate jdbc) {
    this.jdbc = jdbc;
  }

  public Optional<Member> find(long id) {
    return jdbc.query("select * from member where id = ?", this::member, id).stream().findFirst();
  }

  /** Throws DuplicateKeyException if the address is taken. */
  public long insert(String name, String email, Plan plan, LocalDate joined) {
    jdbc.update(
        "insert into member (name, email, plan, owed_cents, joined) values (?, ?, ?, 0, ?)",
        name,
        email,
        plan.name(),
        joined);
    return jdbc.queryForObject("select id from member where email = ?", Long.class, email);
  }

  public void setOwed(long id, int cents) {
    jdbc.update("update member set owed_cents = ? where id = ?", cents, id);
  }

  public void addPayment(UUID receipt, long id, int cents) {
    jdbc.update("insert into payment values (?, ?, ?)", receipt, id, cents);
  }

  private Member member(ResultSet row, int number) throws SQLException {
    return new Member(
        row.getLong("id"),
        row.getString("name"),
        row.getString("email"),
        Plan.valueOf(row.getString("plan")),
        row.getInt("owed_cents"),
        row.getObject("joined", LocalDate.class));
  }
}
