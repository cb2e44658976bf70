package dev.holdfast.runtime.tape;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The one table of the JDK calls whose result depends on the world outside the program. */
final class JdkCalls {
  private static final String FILE = "Ljava/io/File;";
  private static final String PATH = "Ljava/nio/file/Path;";
  private static final String STRING = "Ljava/lang/String;";
  private static final String BY_NAME = "<init>(" + STRING;

  /** These only name files, or leave the work to code that is rewritten itself. */
  private static final String[] NAMING_FILES = {
    "java/io/File ",
    "java/io/FileFilter ",
    "java/io/FilenameFilter ",
    "java/lang/ProcessBuilder",
    "java/nio/file/Path ",
    "java/nio/file/PathMatcher ",
    "java/nio/file/WatchService ",
    "javax/swing/"
  };

  /** How the names of such methods start, or for a constructor, those of the classes. */
  private static final String[] CHANGING_FILES =
      ("FileOutput FileWriter FileImageOutput Print RandomAccess Formatter StreamResult write newOutput"
              + " newBufferedWriter newByteChannel newFileSystem open copy move rename create delete mkdir set")
          .split(" ");

  private static final Map<String, List<Row>> ROWS = new HashMap<>();

  static {
    clocks();
    chance();
    surroundings();
    charsets();
    files();
    connections();
  }

  private JdkCalls() {}

  /** What to do about a call; mostly nothing. Owner and descriptor are as in a class file. */
  static List<Hook> hooks(String owner, String name, String descriptor) {
    List<Hook> hooks = Collections.emptyList();
    List<Row> rows = ROWS.get(owner);
    if (rows != null) {
      String signature = name + descriptor;
      for (Row row : rows) {
        if (row.matches(signature)) {
          hooks = with(hooks, row.hook);
        }
      }
    }
    hooks = takesFile(owner, descriptor) ? with(hooks, Hook.FILE) : hooks;
    if (hooks.contains(Hook.FILE) && mayChangeFiles(owner, name)) {
      hooks.set(hooks.indexOf(Hook.FILE), Hook.FILE_CHANGE);
    }
    return hooks;
  }

  private static boolean mayChangeFiles(String owner, String name) {
    String subject = name.equals("<init>") ? owner.substring(owner.lastIndexOf('/') + 1) : name;
    for (String start : CHANGING_FILES) {
      if (subject.startsWith(start)) {
        return true;
      }
    }
    return false;
  }

  static boolean isStandardInput(String owner, String field) {
    return owner.equals("java/lang/System") && field.equals("in");
  }

  private static void clocks() {
    add(Hook.CLOCK, "java/lang/System", "currentTimeMillis(");
    add(Hook.NANO_TIME, "java/lang/System", "nanoTime(");
    add(Hook.CLOCK, "java/util/Date", "<init>()");
    add(Hook.CLOCK, "java/time/Clock java/time/InstantSource", "instant( millis(");
    add(
        Hook.CLOCK,
        "java/time/Instant java/time/LocalDate java/time/LocalDateTime java/time/LocalTime"
            + " java/time/ZonedDateTime java/time/OffsetDateTime java/time/OffsetTime"
            + " java/time/Year java/time/YearMonth java/time/MonthDay",
        "now(");
    add(
        Hook.CLOCK,
        "java/util/Calendar java/util/GregorianCalendar",
        "getInstance( <init>() <init>(Ljava/util/");
    add(Hook.SLEEP, "java/lang/Thread java/util/concurrent/TimeUnit", "sleep(");
  }

  private static void chance() {
    String seedable = "java/util/Random java/util/SplittableRandom";
    add(
        Hook.RANDOM,
        seedable
            + " java/security/SecureRandom java/util/concurrent/ThreadLocalRandom"
            + " java/util/random/RandomGenerator",
        "next ints( longs( doubles( generateSeed(");
    add(Hook.RANDOM, "java/lang/Math java/lang/StrictMath", "random(");
    add(Hook.RANDOM, "java/util/UUID", "randomUUID(");
    add(Hook.SEED, seedable, "<init>(J) setSeed(");
    add(Hook.SEED, "java/util/random/RandomGeneratorFactory", "create(J create([B");
    add(Hook.SHUFFLE, "java/util/Collections", "shuffle(");
    add(
        Hook.RANDOM_ARGUMENT,
        "java/math/BigInteger",
        "<init>(ILjava/util/Random; <init>(IILjava/util/Random; probablePrime(");
  }

  private static void surroundings() {
    add(Hook.ENV, "java/lang/System", "getenv(");
    add(Hook.PROPERTY, "java/lang/System java/util/Properties", "getProperty(");
    add(Hook.PROPERTY, "java/lang/Boolean", "getBoolean(");
    add(Hook.PROPERTY, "java/lang/Integer java/lang/Long", "getInteger( getLong(");

    String calendars =
        "java/util/Calendar java/util/GregorianCalendar java/text/DateFormat"
            + " java/text/SimpleDateFormat java/text/MessageFormat";
    String factories =
        "<init>( getInstance( getDateInstance( getTimeInstance( getDateTimeInstance(";
    add(Hook.LOCALE, calendars, factories);
    add(Hook.LOCALE, "java/util/Locale", "getDefault( getDisplay");
    add(Hook.LOCALE, "java/lang/String", "toLowerCase( toUpperCase( format");
    add(Hook.LOCALE, "java/io/PrintStream java/io/PrintWriter java/io/Console", "printf( format(");
    add(Hook.LOCALE, "java/text/MessageFormat", "format(" + STRING);
    add(Hook.LOCALE, "java/text/NumberFormat java/text/DecimalFormat", "<init>( get");
    add(
        Hook.LOCALE,
        "java/text/DecimalFormatSymbols java/text/DateFormatSymbols java/text/Collator"
            + " java/util/Formatter java/util/Scanner java/util/ResourceBundle",
        "<init>( getInstance( getBundle(");
    add(Hook.LOCALE, "java/text/BreakIterator java/util/Currency", "get");
    add(Hook.LOCALE, "java/time/format/DateTimeFormatter", "of");
    add(Hook.LOCALE, "java/time/format/DateTimeFormatterBuilder", "toFormatter(");

    add(Hook.TIME_ZONE, calendars, factories);
    add(Hook.TIME_ZONE, "java/util/TimeZone", "getDefault(");
    add(Hook.TIME_ZONE, "java/time/ZoneId java/time/Clock", "systemDefault");
    add(
        Hook.TIME_ZONE,
        "java/util/Date java/sql/Date java/sql/Time java/sql/Timestamp",
        "<init>( parse( valueOf( toString( toLocal getYear( getMonth( getDa getHours( getMinutes(");
  }

  private static void charsets() {
    add(Hook.DEFAULT_CHARSET, "java/nio/charset/Charset", "defaultCharset(");
    add(Hook.CHARSET_ARGUMENT, "java/lang/String", "getBytes() <init>([B) <init>([BII)");
    add(Hook.CHARSET_ARGUMENT, "java/io/InputStreamReader", "<init>(Ljava/io/InputStream;)");
    double classVersion = Double.parseDouble(System.getProperty("java.class.version"));
    // From Java 18, a writer on a PrintStream takes that stream's charset instead.
    add(
        classVersion < 62 ? Hook.CHARSET_ARGUMENT : Hook.CHARSET_NOTE,
        "java/io/OutputStreamWriter",
        "<init>(Ljava/io/OutputStream;)");
    Hook sinceJava11 = classVersion >= 55 ? Hook.CHARSET_ARGUMENT : Hook.CHARSET_NOTE;
    add(
        sinceJava11,
        "java/io/FileReader java/io/FileWriter java/io/PrintWriter java/io/PrintStream",
        "<init>(" + FILE + ") " + BY_NAME + ")");
    add(sinceJava11, "java/util/Scanner", "<init>(Ljava/io/InputStream;) <init>(" + FILE + ")");
  }

  /** Besides these, there is every JDK method that takes a File or a Path. */
  private static void files() {
    add(
        Hook.FILE,
        "java/io/FileInputStream java/io/FileOutputStream java/io/FileReader java/io/FileWriter"
            + " java/io/RandomAccessFile java/io/PrintWriter java/io/PrintStream"
            + " java/util/Formatter java/util/zip/ZipFile java/util/jar/JarFile",
        BY_NAME);
    add(
        Hook.FILE,
        "java/io/File",
        "exists( isFile( isDirectory( can length( lastModified( list( listFiles( create delete"
            + " mkdir renameTo( set");
    add(Hook.FILE, "java/nio/file/Files", "createTemp");
    add(Hook.FILE, "java/nio/file/Path", "toRealPath(");
  }

  private static void connections() {
    add(Hook.URL, "java/net/URL", "openConnection( openStream(");
    add(
        Hook.URL,
        "java/net/URLConnection java/net/HttpURLConnection javax/net/ssl/HttpsURLConnection",
        "getResponse getInputStream( getErrorStream( getHeaderField getContentType("
            + " getContentLength getContentEncoding(");
    add(Hook.HTTP_CLIENT, "java/net/http/HttpClient", "send");
    add(Hook.DRIVER_MANAGER, "java/sql/DriverManager", "getConnection(");
    add(Hook.JDBC, "java/sql/Connection", "createStatement( prepare");
    add(
        Hook.JDBC,
        "java/sql/Statement java/sql/PreparedStatement java/sql/CallableStatement",
        "set execute getResultSet( getGeneratedKeys(");
    add(Hook.JDBC, "java/sql/ResultSet", "next( get");
  }

  private static boolean takesFile(String owner, String descriptor) {
    int parametersEnd = descriptor.indexOf(')');
    if (!owner.startsWith("java")
        || !(owner.startsWith("java/") || owner.startsWith("javax/"))
        || (descriptor.lastIndexOf(FILE, parametersEnd) < 0
            && descriptor.lastIndexOf(PATH, parametersEnd) < 0)) {
      return false;
    }
    for (String naming : NAMING_FILES) {
      if ((owner + ' ').startsWith(naming)) {
        return false;
      }
    }
    return true;
  }

  private static List<Hook> with(List<Hook> hooks, Hook hook) {
    List<Hook> more = new ArrayList<>(hooks);
    if (!more.contains(hook)) {
      more.add(hook);
    }
    return more;
  }

  /** A call matches when its name and descriptor start with one of the given words. */
  private static void add(Hook hook, String owners, String starts) {
    Row row = new Row(hook, starts.split(" "));
    for (String owner : owners.split(" ")) {
      List<Row> rows = ROWS.get(owner);
      if (rows == null) {
        rows = new ArrayList<>();
        ROWS.put(owner, rows);
      }
      rows.add(row);
    }
  }

  private static final class Row {
    final Hook hook;
    final String[] starts;

    Row(Hook hook, String[] starts) {
      this.hook = hook;
      this.starts = starts;
    }

    boolean matches(String signature) {
      for (String start : starts) {
        if (signature.startsWith(start)) {
          return hook != Hook.LOCALE || !namesLocale(signature);
        }
      }
      return false;
    }

    private static boolean namesLocale(String signature) {
      return signature.lastIndexOf("Ljava/util/Locale;", signature.indexOf(')')) >= 0;
    }
  }
}
