package dev.holdfast.walk.browser;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The browser's proxy for all but HTTP requests to the allowed hosts. It forwards nothing except
 * WebSockets to those hosts, whose messages the DevTools protocol cannot intercept.
 */
final class FilteringProxy implements Closeable {
  private static final Pattern CONNECT =
      Pattern.compile("CONNECT (\\[[^]]+]|[\\w.-]+):(\\d{1,5}) ");
  private static final int TLS_HANDSHAKE_RECORD = 0x16;
  private static final int MAX_HEADER_BYTES = 1 << 20;

  private final ServerSocket server =
      new ServerSocket(0, 200, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
  private final Hosts hosts;
  private final WriteConsent consent;

  private interface IoTask {
    void run() throws IOException;
  }

  FilteringProxy(Hosts hosts, WriteConsent consent) throws IOException {
    this.hosts = hosts;
    this.consent = consent;
    startThread(this::acceptConnections, server);
  }

  int getPort() {
    return server.getLocalPort();
  }

  private void acceptConnections() throws IOException {
    while (!server.isClosed()) {
      Socket browser = server.accept();
      startThread(() -> serveConnection(browser), browser);
    }
  }

  private void serveConnection(Socket browser) throws IOException {
    DataInputStream input = new DataInputStream(new BufferedInputStream(browser.getInputStream()));
    Matcher target = CONNECT.matcher(readHeader(input));
    if (!target.lookingAt() || !hosts.allows(target.group(1))) {
      return;
    }
    String host = target.group(1);
    int port = Integer.parseInt(target.group(2));
    try (Socket upstream = connect(host, port)) {
      browser.setTcpNoDelay(true);
      upstream.setTcpNoDelay(true);
      browser.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\n".getBytes(ISO_8859_1));
      input.mark(1);
      boolean isEncrypted = input.read() == TLS_HANDSHAKE_RECORD;
      input.reset();
      String origin = Hosts.formatOrigin(isEncrypted ? "https" : "http", host, port);
      // An encrypted message cannot be told from the handshake.
      if (isEncrypted && !consent.admitRequest(origin, "a WebSocket connection", true)) {
        return;
      }
      startThread(() -> upstream.getInputStream().transferTo(browser.getOutputStream()), browser);
      OutputStream output = upstream.getOutputStream();
      if (consent.isAllowed(origin)) {
        input.transferTo(output);
      } else {
        output.write(readHeader(input).getBytes(ISO_8859_1));
        WebSocketFrames.forwardControlFrames(
            input, output, () -> consent.admitRequest(origin, "a WebSocket message", true));
      }
    }
  }

  private static Socket connect(String host, int port) throws IOException {
    // The browser resolves these names itself, and the system may not.
    String name = host.endsWith(".localhost") ? "localhost" : host;
    IOException failure = new ConnectException(host);
    for (InetAddress address : InetAddress.getAllByName(name)) {
      try {
        return new Socket(address, port);
      } catch (IOException refused) {
        failure = refused;
      }
    }
    throw failure;
  }

  /** An HTTP request up to and with its empty line. */
  private static String readHeader(DataInputStream input) throws IOException {
    StringBuilder header = new StringBuilder();
    while (header.indexOf("\r\n\r\n", header.length() - 4) < 0) {
      if (header.length() > MAX_HEADER_BYTES) {
        throw new IOException("The header is longer than " + MAX_HEADER_BYTES + " bytes");
      }
      header.append((char) input.readUnsignedByte());
    }
    return header.toString();
  }

  private static void startThread(IoTask task, Closeable socket) {
    Runnable body =
        () -> {
          try (socket) {
            task.run();
          } catch (IOException disconnected) {
            // Closing the socket passes the failure on to the browser.
          }
        };
    Thread thread = new Thread(body, "browser proxy");
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void close() throws IOException {
    server.close();
  }
}
