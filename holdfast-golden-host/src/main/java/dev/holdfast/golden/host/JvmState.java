package dev.holdfast.golden.host;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.TimeZone;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the JDK shares between cases, as it was before the first. */
final class JvmState {
  private static final int THREAD_GRACE_MILLIS = 50;

  /** The JDK reads many of these once, so putting them back would undo nothing. */
  private static final Pattern JDK_PROPERTY =
      Pattern.compile(
          "(java|javax|jdk|sun|com\\.sun|user|file|line|path|os|native|stdout|stderr|org\\.xml|org\\.w3c)\\..*");

  // Before the properties are copied, because the first call sets user.timezone.
  private final TimeZone timeZone = TimeZone.getDefault();
  private final Locale locale = Locale.getDefault();
  private final Locale displayLocale = Locale.getDefault(Locale.Category.DISPLAY);
  private final Locale formatLocale = Locale.getDefault(Locale.Category.FORMAT);
  private final Properties properties = (Properties) System.getProperties().clone();
  private final Set<Thread> knownThreads = new HashSet<>(liveThreads());

  @Nullable Thread anyNewUserThread() {
    for (Thread thread : liveThreads()) {
      if (!thread.isDaemon() && !knownThreads.contains(thread)) {
        return thread;
      }
    }
    return null;
  }

  /**
   * Puts back what a case changed.
   *
   * @param exiter the thread that waits for ever in System.exit, if any
   * @return what cannot be put back, or empty
   */
  String restore(@Nullable Thread exiter) {
    if (exiter != null) {
      knownThreads.add(exiter);
    }
    for (Thread thread : liveThreads()) {
      if (!knownThreads.contains(thread) && !awaitBriefly(thread)) {
        return "it leaves threads running";
      }
    }
    Properties now = System.getProperties();
    now.put("java.class.path", properties.get("java.class.path"));
    if (!now.equals(properties)) {
      Set<String> keys = new TreeSet<>(now.stringPropertyNames());
      keys.addAll(properties.stringPropertyNames());
      for (String key : keys) {
        if (JDK_PROPERTY.matcher(key).matches()
            && !Objects.equals(now.get(key), properties.get(key))) {
          return "it changes a system property of the JDK";
        }
      }
      now.clear();
      now.putAll(properties);
    }
    Locale.setDefault(locale);
    Locale.setDefault(Locale.Category.DISPLAY, displayLocale);
    Locale.setDefault(Locale.Category.FORMAT, formatLocale);
    TimeZone.setDefault(timeZone);
    return "";
  }

  /** Returns whether the thread has ended. */
  static boolean awaitBriefly(Thread thread) {
    try {
      thread.join(THREAD_GRACE_MILLIS);
    } catch (InterruptedException e) {
      throw new IllegalStateException("The program interrupted the host", e);
    }
    return !thread.isAlive();
  }

  private static List<Thread> liveThreads() {
    ThreadGroup root = Thread.currentThread().getThreadGroup().getParent();
    Thread[] threads = new Thread[2 * root.activeCount() + 16];
    return Arrays.asList(threads).subList(0, root.enumerate(threads));
  }
}
