package dev.holdfast.walk.page;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.concurrent.atomic.AtomicInteger;

/** Sends "hi" to each client, and counts the clients that send a text message. */
final class WebSocketServer implements Closeable {
  private static final int FINAL_TEXT_FRAME = 0x81;

  final AtomicInteger messageCount = new AtomicInteger();
  private final ServerSocket server = new ServerSocket(0, 10, InetAddress.getLoopbackAddress());

  WebSocketServer() throws IOException {
    new Thread(this::serveNextClient).start();
  }

  String getUrl() {
    return "ws://127.0.0.1:" + server.getLocalPort() + "/";
  }

  private void serveNextClient() {
    try (Socket client = server.accept()) {
      new Thread(this::serveNextClient).start();
      BufferedReader input =
          new BufferedReader(new InputStreamReader(client.getInputStream(), ISO_8859_1));
      String key = "";
      for (String line = input.readLine();
          line != null && !line.isEmpty();
          line = input.readLine()) {
        key = line.startsWith("Sec-WebSocket-Key: ") ? line.substring(19) : key;
      }
      byte[] digest =
          MessageDigest.getInstance("SHA-1")
              .digest((key + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11").getBytes(ISO_8859_1));
      String response =
          "HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: "
              + Base64.getEncoder().encodeToString(digest)
              + "\r\n\r\n\201\002hi";
      client.getOutputStream().write(response.getBytes(ISO_8859_1));
      if (input.read() == FINAL_TEXT_FRAME) {
        messageCount.incrementAndGet();
      }
    } catch (IOException closed) {
      // The test is over, or the browser has left.
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError(e);
    }
  }

  @Override
  public void close() throws IOException {
    server.close();
  }
}
