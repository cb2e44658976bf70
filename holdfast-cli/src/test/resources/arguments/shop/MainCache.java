package shop;

import lib.Client;

public class MainCache {
  private final Client client;

  public MainCache(Client client) { this.client = client; }

  public String readPackagePrivate() { return client.getPackagePrivate().get("a"); }

  public String readPrivate() { return client.getPrivate().get("b"); }

  public String readAnonymous() { return client.getAnonymous().get("c"); }

  public String readLambda() { return client.getLambda().get("d"); }
}
