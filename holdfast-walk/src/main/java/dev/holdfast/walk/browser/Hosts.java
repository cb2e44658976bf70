package dev.holdfast.walk.browser;

import dev.holdfast.core.BadInput;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;

/** The hosts that a walk may reach: this machine, and those that the user named. */
public final class Hosts {
  private final Set<String> allowed = new TreeSet<>(List.of("localhost", "127.0.0.1", "[::1]"));

  public Hosts(List<String> named) {
    for (String host : named) {
      if (!host.matches("[\\w.-]+|\\[[\\p{XDigit}:.]+]")) {
        throw new BadInput(
            "\"" + host + "\" is not a host's name.",
            "Give --allow-host a name or an address alone, such as staging.example.com.");
      }
      allowed.add(host.toLowerCase(Locale.ROOT));
    }
  }

  /** Reads the address that a walk starts at, and checks that it may be walked. */
  public URI admit(String address) {
    URI url = parse(address);
    String host = url.getHost().toLowerCase(Locale.ROOT);
    if (host.matches("127(\\.\\d{1,3}){3}|.+\\.localhost")) {
      allowed.add(host);
    }
    if (!allows(host)) {
      throw new BadInput(
          host + " is not this machine, and a walk presses every button, Delete included.",
          "To walk it, add --allow-host " + host + ".");
    }
    return url;
  }

  public boolean allows(String host) {
    return allowed.contains(host.toLowerCase(Locale.ROOT));
  }

  public List<String> all() {
    return List.copyOf(allowed);
  }

  /** Scheme, host and port, as the browser spells them. */
  public static String originOf(URI url) {
    return formatOrigin(url.getScheme(), url.getHost(), url.getPort());
  }

  /** The origin of an address that the user gave. */
  public static String parseOrigin(String address) {
    return originOf(parse(address.replaceFirst("(?i)^ws(s?)://", "http$1://")));
  }

  static String formatOrigin(String scheme, String host, int port) {
    int defaultPort = scheme.equalsIgnoreCase("https") ? 443 : 80;
    String suffix = port < 0 || port == defaultPort ? "" : ":" + port;
    return (scheme + "://" + host + suffix).toLowerCase(Locale.ROOT);
  }

  private static URI parse(String address) {
    String nextMove = "Give an address such as http://localhost:8080/. Files need a server too.";
    try {
      URI url = new URI(address.matches("[\\w.-]+:\\d+(/.*)?") ? "http://" + address : address);
      if (url.getHost() == null || !String.valueOf(url.getScheme()).matches("(?i)https?")) {
        throw new BadInput("\"" + address + "\" is not an http or https address.", nextMove);
      }
      return url;
    } catch (URISyntaxException e) {
      throw new BadInput(
          "\"" + address + "\" is not an address: " + e.getReason() + ".", nextMove, e);
    }
  }
}
