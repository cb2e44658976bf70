package dev.holdfast.worker.effects;

import java.io.File;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Replaces real hosts and files in a test's inputs by ones that do not exist. A written test runs
 * without the sandbox, so after a refactoring it could reach whatever its inputs name. One instance
 * gives equal locations equal placeholders, and different ones different placeholders.
 */
public final class LocationPlaceholders {
  /** The kinds of location, in the order in which they are replaced. */
  public enum Kind {
    /** The address of a database, broker or other server, anywhere in a text. */
    CONNECTION_STRING,
    /** An absolute path that exists on this machine, or whose directory does. */
    EXISTING_PATH,
    /** A path in the recorded working directory or a usual data directory. It may be just a key. */
    POSSIBLE_PATH,
    /** A web URL, or a host with a port. It may be just an identifier, as a namespace is. */
    POSSIBLE_ENDPOINT
  }

  private static final String PLACEHOLDER_DIRECTORY = "nonexistent";

  /** What a text is made of up to the end of an address. */
  private static final String ADDRESS_CHARACTER = "[^\\s\"'<>]";

  private static final String HOST = "(?:\\[[0-9a-fA-F:]++]|[\\w.-]++)";
  private static final String CREDENTIALS = "(?:[^\\s\"'<>/@]*+@)?";
  private static final Pattern HOST_AND_PORT = Pattern.compile("(" + HOST + ")(?::\\d++)?");

  /** Group 1 is a list of hosts with their ports. */
  private static final Pattern SERVER_URL =
      Pattern.compile(
          "(?i)\\b(?:(?:jdbc|r2dbc):[\\w:+-]{1,60}?(?://|@//|@|\\(host=)"
              + "|(?:jdbc|r2dbc):oracle:\\w++:[^\\s\"'@]{0,200}@(?://|\\([^\\n\"']{0,200}?host ?= ?)?"
              + "|(?:mongodb(?:\\+srv)?|rediss?|amqps?|postgres(?:ql)?|mysql|mariadb|ldaps?|s?ftps?"
              + "|ssh|smb|smtps?|imaps?|pop3s?|tcp|ssl|udp|nats|mqtts?|stomp|kafka|plaintext|pulsar"
              + "|s3[an]?|gs|hdfs|rmi|t3s?|wss?|bolt|neo4j(?:\\+s)?|couchbases?|grpcs?)://)"
              + CREDENTIALS
              + "("
              + HOST
              + "(?::\\d++)?(?:,"
              + HOST
              + "(?::\\d++)?){0,50})");

  /** Group 1 is the file of an embedded database, or the name of a local one. */
  private static final Pattern EMBEDDED_DATABASE_URL =
      Pattern.compile(
          "(?i)\\b(?:jdbc|r2dbc):(?:(?:p6spy|log4jdbc|pool|tc):)?+[\\w-]++:"
              + "(?:(?:file|nio|split|zip|directory):)*+(?:(?<=ucanaccess:)//)?+"
              + "(?!mem\\b|memory:|:memory:|:resource:|res:|classpath:|//(?!/)|[\\w-]{2,}:)"
              + "((?:(?![;?])"
              + ADDRESS_CHARACTER
              + ")++)");

  /** The start of a whole text, or of the value in a line of properties or YAML. */
  private static final String VALUE_START =
      "(?m)(?:\\A|^[ \\t]*+[\\w.-]++[ \\t]*+[=:][ \\t]*+[\"']?)";

  private static final String VALUE_END = "(?=[\"']?[ \\t]*+\\r?$)";

  private static final Pattern ABSOLUTE_PATH =
      Pattern.compile(
          VALUE_START
              + "(?:file:(?://)?)?((?:/|[A-Za-z]:[/\\\\]|\\\\\\\\)[^\\r\\n\"'\\x00]{1,1000}+)"
              + VALUE_END);
  private static final Pattern RELATIVE_PATH =
      Pattern.compile(
          VALUE_START + "((?=[^./\\s]{0,200}+[./])[\\w.][\\w./-]{2,1000}+)" + VALUE_END);
  private static final Pattern DATA_DIRECTORY =
      Pattern.compile("/(?:var|srv|etc|opt|mnt|root|Users|Volumes)/.+/.+|[A-Za-z]:.+|\\\\\\\\.+");
  private static final Pattern SYSTEM_DIRECTORY =
      Pattern.compile("/(?:dev|proc|sys|s?bin|lib|usr/(?:s?bin|lib|share))(?:/.*)?");

  private static final Pattern WEB_URL =
      Pattern.compile(VALUE_START + "(?i:https?)://" + CREDENTIALS + "(" + HOST + ")");
  private static final Pattern HOST_LIST =
      Pattern.compile(
          VALUE_START
              + "((?:(?:localhost|\\d++(?:\\.\\d++){3}|[a-z][\\w-]*+(?:\\.[\\w-]++){1,9})"
              + ":\\d{2,5}+,?){1,50})"
              + VALUE_END);
  private static final Pattern URL_HOST = Pattern.compile("://" + CREDENTIALS + "(" + HOST + ")");

  /** RFC 2606 reserves these, and nothing that a user owns answers there. */
  private static final Pattern RESERVED_HOST =
      Pattern.compile("(?i)(?:.*\\.)?(?:invalid|test|example|example\\.(?:com|org|net))");

  private final Map<String, String> hosts = new HashMap<>();
  private final Map<String, String> directories = new HashMap<>();
  private final @Nullable File workingDirectory;

  /**
   * @param workingDirectory of the recorded run, if there was one
   */
  public LocationPlaceholders(@Nullable File workingDirectory) {
    this.workingDirectory = workingDirectory;
  }

  /** The text with each location of that kind replaced. */
  public String replaceLocations(Kind kind, String text) {
    switch (kind) {
      case CONNECTION_STRING:
        if (text.indexOf(':') < 0) {
          return text;
        }
        String withoutHosts = replaceGroups(SERVER_URL, text, this::replaceHosts);
        return replaceGroups(EMBEDDED_DATABASE_URL, withoutHosts, this::replacePath);
      case EXISTING_PATH:
        return replaceGroups(ABSOLUTE_PATH, text, path -> exists(path) ? replacePath(path) : path);
      case POSSIBLE_PATH:
        String withoutDataPaths =
            replaceGroups(
                ABSOLUTE_PATH,
                text,
                path -> DATA_DIRECTORY.matcher(path).matches() ? replacePath(path) : path);
        return workingDirectory == null
            ? withoutDataPaths
            : replaceGroups(RELATIVE_PATH, withoutDataPaths, this::replaceRelativePath);
      default:
        return replaceGroups(
            HOST_LIST, replaceGroups(WEB_URL, text, this::replaceHosts), this::replaceHosts);
    }
  }

  /** A played request's key, with the hosts that the test's inputs no longer name replaced too. */
  public String replaceKnownHosts(String request) {
    return replaceGroups(URL_HOST, request, host -> hosts.getOrDefault(host, host));
  }

  private String replaceHosts(String hostList) {
    return replaceGroups(
        HOST_AND_PORT,
        hostList,
        host ->
            RESERVED_HOST.matcher(host).matches()
                ? host
                : hosts.computeIfAbsent(host, key -> number("host", hosts) + ".invalid"));
  }

  private String replaceRelativePath(String path) {
    boolean isReal = !path.matches("[./]*") && new File(workingDirectory, path).exists();
    return isReal ? replacePath(path).substring(1) : path;
  }

  private String replacePath(String path) {
    if (path.startsWith("/" + PLACEHOLDER_DIRECTORY)) {
      return path;
    }
    String trimmed = path.replaceFirst("[/\\\\]+$", "");
    int nameStart = Math.max(trimmed.lastIndexOf('/'), trimmed.lastIndexOf('\\')) + 1;
    String directory =
        directories.computeIfAbsent(
            path.substring(0, nameStart), key -> number("/" + PLACEHOLDER_DIRECTORY, directories));
    return directory + "/" + path.substring(nameStart);
  }

  /** A single name such as /home is as likely a web route, and every machine has it. */
  private static boolean exists(String path) {
    if (SYSTEM_DIRECTORY.matcher(path).matches()) {
      return false;
    }
    File file = new File(path);
    File directory = file.getParentFile();
    return (isNested(file) && file.exists())
        || (directory != null && isNested(directory) && directory.isDirectory());
  }

  private static boolean isNested(File file) {
    File parent = file.getParentFile();
    return parent != null && parent.getParentFile() != null && !file.getName().matches("\\.\\.?");
  }

  private static String number(String base, Map<String, String> used) {
    return used.isEmpty() ? base : base + (used.size() + 1);
  }

  /** Replaces group 1 of each match. */
  private static String replaceGroups(Pattern pattern, String text, UnaryOperator<String> change) {
    StringBuilder result = new StringBuilder();
    int end = 0;
    for (Matcher match = pattern.matcher(text); match.find(); end = match.end(1)) {
      result.append(text, end, match.start(1)).append(change.apply(match.group(1)));
    }
    return end == 0 ? text : result.append(text, end, text.length()).toString();
  }
}
