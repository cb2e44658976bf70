package dev.holdfast.runtime.tape;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.security.cert.Certificate;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import javax.net.ssl.HttpsURLConnection;
import org.jspecify.annotations.Nullable;

/** A connection that opens no socket. It is the secure kind, so that either cast succeeds. */
final class PlayedConnection extends HttpsURLConnection {
  private final ByteArrayOutputStream sent = new ByteArrayOutputStream();
  private @Nullable Exchange exchange;

  private PlayedConnection(URL url) {
    super(url);
  }

  /** The same address, which opens as a played connection. */
  static URL url(URL real) {
    URLStreamHandler handler =
        new URLStreamHandler() {
          @Override
          protected URLConnection openConnection(URL url) {
            return new PlayedConnection(real);
          }

          @Override
          protected URLConnection openConnection(URL url, java.net.Proxy proxy) {
            return openConnection(url);
          }
        };
    try {
      return new URL(null, real.toString(), handler);
    } catch (MalformedURLException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public OutputStream getOutputStream() {
    if (method.equals("GET")) {
      method = "POST";
    }
    return sent;
  }

  @Override
  public int getResponseCode() throws IOException {
    return exchange().status();
  }

  @Override
  public InputStream getInputStream() throws IOException {
    int status = getResponseCode();
    if (status == HTTP_NOT_FOUND || status == HTTP_GONE) {
      throw new FileNotFoundException(url.toString());
    }
    if (status >= HTTP_BAD_REQUEST) {
      throw new IOException("Server returned HTTP response code: " + status + " for URL: " + url);
    }
    return new ByteArrayInputStream(exchange().body());
  }

  @Override
  public @Nullable InputStream getErrorStream() {
    return exchange == null || exchange.status() < HTTP_BAD_REQUEST
        ? null
        : new ByteArrayInputStream(exchange.body());
  }

  @Override
  public @Nullable String getHeaderField(String name) {
    List<String> values = getHeaderFields().get(name);
    return values == null ? null : values.get(0);
  }

  @Override
  public Map<String, List<String>> getHeaderFields() {
    try {
      return exchange().headers();
    } catch (IOException e) {
      return Collections.emptyMap();
    }
  }

  @Override
  public void connect() {}

  @Override
  public void disconnect() {}

  @Override
  public boolean usingProxy() {
    return false;
  }

  @Override
  public String getCipherSuite() {
    return "none";
  }

  @Override
  public Certificate[] getLocalCertificates() {
    return new Certificate[0];
  }

  @Override
  public Certificate[] getServerCertificates() {
    return new Certificate[0];
  }

  private Exchange exchange() throws IOException {
    if (exchange == null) {
      exchange = Exchange.played(method + ' ' + url, sent.toByteArray());
    }
    return exchange;
  }
}
