package com.acme.library.store;

import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Repository;

/** Mail that waits to be sent. */
@Repository
public class Outbox {
  private final JdbcTemplate jdbc;

  public Outbox(JdbcTemplate jdbc) {
    this.jdbc = jdbc;
  }

  public void send(String recipient, String message) {
    jdbc.update("insert into outbox values (?, ?)", recipient, message);
  }
}
