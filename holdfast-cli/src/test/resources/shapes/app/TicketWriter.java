package app;

import dev.holdfast.runtime.ValueWriter;
import zoo.Ticket;

public final class TicketWriter implements ValueWriter<Ticket> {
  @Override
  public Class<Ticket> type() {
    return Ticket.class;
  }

  @Override
  public Expression write(Ticket ticket) {
    return Expression.factory(Ticket.class, "parse", "W" + ticket.row());
  }
}
