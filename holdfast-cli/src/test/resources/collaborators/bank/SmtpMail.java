package bank;

import java.net.Socket;

/** Final, and a collaborator for holding a socket. */
public final class SmtpMail implements Mail {
  private Socket socket;

  @Override
  public void send(String text) {}
}
