package dev.holdfast.checkworker.protocol;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.net.Socket;

/** Messages over a loopback socket; the standard streams belong to the user's code. */
public final class Line implements Closeable {
  private final Socket socket;
  private final ObjectOutputStream out;
  private final ObjectInputStream in;

  public Line(Socket socket) throws IOException {
    this.socket = socket;
    socket.setTcpNoDelay(true);
    out = new ObjectOutputStream(new BufferedOutputStream(socket.getOutputStream()));
    out.flush();
    in = new ObjectInputStream(new BufferedInputStream(socket.getInputStream()));
  }

  public synchronized void send(Object message) throws IOException {
    out.reset();
    out.writeObject(message);
    out.flush();
  }

  public Object receive() throws IOException {
    try {
      return in.readObject();
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
