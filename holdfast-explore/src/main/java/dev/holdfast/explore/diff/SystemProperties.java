package dev.holdfast.explore.diff;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.TimeZone;
import java.util.TreeMap;

/**
 * Finds the system properties that a run sets or clears, with the default locale and time zone. All
 * builds in a worker share them.
 */
final class SystemProperties {
  private static final Map<Object, Object> BASELINE = new HashMap<>(System.getProperties());

  private static Locale baselineLocale = Locale.getDefault();
  private static String baselineZone = TimeZone.getDefault().getID();

  private final Deque<List<Object>> defaultsBeforeInitializers = new ArrayDeque<>();
  private final Deque<Map<Object, Object>> beforeInitializers = new ArrayDeque<>();

  /** Undoes what earlier runs have set, the search's own included. */
  void reset() {
    beforeInitializers.clear();
    defaultsBeforeInitializers.clear();
    if (!getDefaults().equals(Arrays.asList(baselineLocale, baselineZone))) {
      Locale.setDefault(baselineLocale);
      TimeZone.setDefault(TimeZone.getTimeZone(baselineZone));
    }
    Properties properties = System.getProperties();
    if (!BASELINE.equals(properties)) {
      properties.keySet().retainAll(BASELINE.keySet());
      properties.putAll(BASELINE);
    }
  }

  void beginInitializer() {
    defaultsBeforeInitializers.push(getDefaults());
    beforeInitializers.push(new HashMap<>(System.getProperties()));
  }

  /** A static initializer runs only once, so what it sets must outlast the run. */
  void endInitializer() {
    Map<Object, Object> before = beforeInitializers.poll();
    if (before != null) {
      Map<Object, Object> added = new HashMap<>(System.getProperties());
      added.entrySet().removeAll(before.entrySet());
      BASELINE.putAll(added);
      if (!getDefaults().equals(defaultsBeforeInitializers.pop())) {
        adoptDefaults();
      }
    }
  }

  String describeChanges() {
    Properties properties = System.getProperties();
    Map<String, String> changes = new TreeMap<>();
    if (!BASELINE.equals(properties)) {
      Map<Object, Object> all = new HashMap<>(BASELINE);
      all.putAll(properties);
      for (Object name : all.keySet()) {
        Object value = properties.get(name);
        // The JDK sets user.timezone on first use.
        if (!Objects.equals(value, BASELINE.get(name)) && !name.equals("user.timezone")) {
          changes.put(name.toString(), value == null ? "null" : Sight.ofText(value.toString()));
        }
      }
    }
    if (!Locale.getDefault().equals(baselineLocale)) {
      changes.put("default locale", Locale.getDefault().toLanguageTag());
    }
    if (!TimeZone.getDefault().getID().equals(baselineZone)) {
      changes.put("default time zone", TimeZone.getDefault().getID());
    }
    return changes.isEmpty() ? "none" : changes.toString();
  }

  private static List<Object> getDefaults() {
    return Arrays.asList(Locale.getDefault(), TimeZone.getDefault().getID());
  }

  private static void adoptDefaults() {
    baselineLocale = Locale.getDefault();
    baselineZone = TimeZone.getDefault().getID();
  }
}
