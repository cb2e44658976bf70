package dev.holdfast.golden.host;

import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Says which parts of the JDK a case may use in a warm JVM: those that keep nothing for the next
 * case and do not reveal the host. Whatever is not listed as safe needs a real process.
 */
final class SharedState {
  private static final Pattern JDK_CLASS = Pattern.compile("(java|javax|jdk|sun|com/sun)/.*");

  private static final Pattern SAFE_CLASS =
      Pattern.compile(
          "java/lang/((annotation|constant|invoke|ref|reflect|runtime)/)?[^/]+"
              + "|java/util/((concurrent|function|jar|random|regex|stream|zip)/.+|[^/]+)"
              + "|java/(io|math|text|time|nio/(charset|file))/.+"
              + "|java/nio/([^/]+|channels/(Channels|FileChannel.*|\\w*ByteChannel))"
              + "|java/net/(URI|URL|URLDecoder|URLEncoder|\\w+Exception)"
              + "|java/security/(MessageDigest|SecureRandom|AccessController|ProtectionDomain|CodeSource|\\w+Exception)"
              + "|java/sql/(Date|Time|Timestamp)"
              + "|javax/xml/(parsers|stream|transform|xpath|namespace)/.+");

  private static final Pattern UNSAFE_MEMBER =
      Pattern.compile(
          "java/lang/System\\.(load|loadLibrary|console|inheritedChannel|setSecurityManager|setProperties|getLogger)"
              + "|java/lang/Runtime\\.(load|loadLibrary|exec|\\w+ShutdownHook|\\w+Memory)"
              + "|java/lang/(ProcessBuilder|ProcessHandle|ThreadGroup|ModuleLayer|StackWalker|IO)\\..*"
              + "|java/lang/ClassLoader\\.(<init>|getSystem\\w+)"
              + "|java/lang/invoke/MethodHandles\\$Lookup\\.define\\w+"
              + "|java/io/FileDescriptor\\.(in|out|err)"
              + "|java/nio/channels/FileChannel\\.(lock|tryLock)"
              + "|java/nio/file/FileSystems\\.newFileSystem"
              + "|java/net/URL\\.setURLStreamHandlerFactory"
              + "|java/time/zone/ZoneRulesProvider\\.registerProvider");

  /** Matched by name alone, because a call may name a subclass of the program's. */
  private static final List<String> UNSAFE_ANYWHERE =
      Arrays.asList("deleteOnExit", "setDefaultUncaughtExceptionHandler", "getAllStackTraces");

  private static final Pattern PROCESS_FILE =
      Pattern.compile("/dev/(std(in|out|err)|tty|fd/.*)|/proc/self.*");

  private SharedState() {}

  static boolean isTouchedBy(String owner, String member, Predicate<String> isProgramClass) {
    if (UNSAFE_ANYWHERE.contains(member)) {
      return true;
    }
    if (!JDK_CLASS.matcher(owner).matches()) {
      return false;
    }
    if (SAFE_CLASS.matcher(owner).matches()) {
      return UNSAFE_MEMBER.matcher(owner + "." + member).matches();
    }
    return !isProgramClass.test(owner);
  }

  static boolean isFileOfTheProcess(String path) {
    return PROCESS_FILE.matcher(path).matches();
  }
}
