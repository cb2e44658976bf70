package dev.holdfast.agent.edge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.agent.rules.Rules;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.net.Socket;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;

class EdgeTest {
  private static final Rules NOTHING = Rules.builder().build();
  private static final Rules HERE = Rules.builder().include("dev.holdfast.agent.edge").build();

  interface Mailer {}

  static class Dao {
    Connection connection;
  }

  static class Facade {
    Dao dao;
  }

  private static final class SmtpMailer implements Mailer {}

  record Money(long cents) {}

  @Test
  void aJdbcObjectIsMockedByItsMostSpecificInterface() {
    Object pooled =
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {Mailer.class, Statement.class, PreparedStatement.class},
            (self, method, arguments) -> null);

    assertThat(Edge.stubType(pooled, NOTHING)).isEqualTo(PreparedStatement.class);
  }

  @Test
  void whatHoldsAConnectionIsACollaboratorUnlessItIsIncluded() {
    assertThat(Edge.stubType(new Facade(), NOTHING)).isEqualTo(Facade.class);
    assertThat(Edge.stubType(new Dao(), HERE)).isNull();
  }

  @Test
  void onlyALambdaFromOutsideIsACollaborator() {
    Runnable lambda = () -> {};

    assertThat(Edge.stubType(lambda, NOTHING)).isEqualTo(Runnable.class);
    assertThat(Edge.stubType(lambda, HERE)).isNull();
  }

  @Test
  void settingsMoveTheBoundary() {
    Rules rules = HERE.toBuilder().stub("*Mailer").neverStub("java.net.Socket").build();

    assertThat(Edge.stubType(new SmtpMailer(), rules)).isEqualTo(Mailer.class);
    assertThat(Edge.stubTypeOfClass(Socket.class, NOTHING)).isEqualTo(Socket.class);
    assertThat(Edge.stubTypeOfClass(Socket.class, rules)).isNull();
  }

  @Test
  void valuesAndLoggersAreNeverMocked() {
    Rules everything = Rules.builder().stub("*").build();

    assertThat(Edge.stubType(new ArrayList<>(), NOTHING)).isNull();
    assertThat(Edge.stubType(new Money(1), everything)).isNull();
    assertThat(Edge.stubType(BigDecimal.TEN, everything)).isNull();
    assertThat(Edge.stubType(Logger.getGlobal(), everything)).isNull();
  }
}
