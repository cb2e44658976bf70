package dev.holdfast.agent.recording;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How the recorded JVM was started, with secrets masked. */
public final class Launch {
  /** The java.home property; on Java 8 that is the JDK's jre folder. */
  public String javaHome = "";

  /** The feature release, such as 8 or 17. */
  public int javaVersion;

  public String workingFolder = "";

  /**
   * The class whose main was seen to start: for a Spring Boot jar, the application's own. Null if
   * none was, as when the agent was attached later.
   */
  public @Nullable String mainClass;

  public final List<String> arguments = new ArrayList<>();

  /**
   * The user's options that change behaviour, one word each: {@code -Dname=value}, {@code
   * --add-opens=...} and its kin, {@code --enable-preview}, {@code -Xss...}, {@code -ea}.
   */
  public final List<String> options = new ArrayList<>();

  /** Absolute paths. */
  public final List<String> classPath = new ArrayList<>();

  /** Absolute paths. */
  public final List<String> modulePath = new ArrayList<>();

  /** Main returned, threw or called exit. A server may have gone on running afterwards. */
  public boolean mainEnded;

  /** A secret among the arguments or options was replaced. */
  public boolean masked;

  /** It opened a socket to listen on, at which a replay of main would be stopped. */
  public boolean listened;

  /** How long the run had taken when the recording was last written to. */
  public long millis;

  /**
   * The part of {@link #millis} that was not idle: the JVM's CPU time, if that is known and less.
   */
  public long workMillis;

  /**
   * Whether it is a forked test runner of a build tool or IDE, which cannot run without its parent.
   */
  public static boolean isTestRunner(String mainClass) {
    return mainClass.startsWith("org.apache.maven.surefire.")
        || mainClass.startsWith("org.gradle.")
        || mainClass.startsWith("worker.org.gradle.")
        || mainClass.startsWith("com.intellij.rt.")
        || mainClass.startsWith("org.eclipse.jdt.internal.junit.");
  }

  void writeTo(Payload.Writer out) {
    out.text(javaHome).number(javaVersion).text(workingFolder).optionalText(mainClass);
    out.texts(arguments)
        .texts(options)
        .texts(classPath)
        .texts(modulePath)
        .flag(masked)
        .flag(listened);
  }

  static Launch readFrom(Payload.Reader in) {
    Launch launch = new Launch();
    launch.javaHome = in.text();
    launch.javaVersion = (int) in.number();
    launch.workingFolder = in.text();
    launch.mainClass = in.optionalText();
    launch.arguments.addAll(in.texts());
    launch.options.addAll(in.texts());
    launch.classPath.addAll(in.texts());
    launch.modulePath.addAll(in.texts());
    launch.masked = in.flag();
    launch.listened = in.flag();
    return launch;
  }
}
