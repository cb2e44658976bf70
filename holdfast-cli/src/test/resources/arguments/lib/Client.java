package lib;

/** A collaborator whose operations are objects that no test can name. */
public class Client {
  public interface Operations<K> { String get(K key); }

  private final java.sql.Connection connection = null;

  public Operations<String> getPackagePrivate() { return new DefaultOperations(this); }

  public Operations<String> getPrivate() { return new PrivateOperations(); }

  public Operations<String> getAnonymous() {
    return new Operations<String>() {
      @Override
      public String get(String key) { return send("anonymous " + key); }
    };
  }

  public Operations<String> getLambda() { return key -> send("lambda " + key); }

  public Cursor openCursor() { return new Cursor(); }

  String send(String text) { return text; }

  private final class PrivateOperations implements Operations<String> {
    @Override
    public String get(String key) { return send("private " + key); }
  }

  /** No mock can replace it. */
  public final class Cursor {
    public String next() { return send("row"); }
  }
}

class DefaultOperations implements Client.Operations<String> {
  private final Client client;

  DefaultOperations(Client client) { this.client = client; }

  @Override
  public String get(String key) { return client.send("package-private " + key); }
}
