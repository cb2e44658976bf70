package dev.holdfast.worker.protocol;

import java.io.Serializable;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The system properties and environment variables that the user's build sets for its tests. A null
 * value is withheld: the build sets it, but the worker runs without it.
 */
public final class BuildSettings implements Serializable {
  private static final long serialVersionUID = 1L;

  public final Map<String, @Nullable String> properties = new TreeMap<>();
  public final Map<String, @Nullable String> variables = new TreeMap<>();

  /** The tests must compile without holdfast-runtime. */
  public boolean excludesRuntime;

  /** The settings that hold in every module. One on which the modules differ is withheld. */
  public static BuildSettings intersect(Collection<BuildSettings> modules) {
    BuildSettings common = new BuildSettings();
    intersect(modules, module -> module.properties, common.properties);
    intersect(modules, module -> module.variables, common.variables);
    common.excludesRuntime = modules.stream().anyMatch(module -> module.excludesRuntime);
    return common;
  }

  private static void intersect(
      Collection<BuildSettings> modules,
      Function<BuildSettings, Map<String, @Nullable String>> table,
      Map<String, @Nullable String> common) {
    for (BuildSettings module : modules) {
      table
          .apply(module)
          .forEach(
              (name, value) -> {
                boolean isCommon =
                    modules.stream()
                        .allMatch(other -> Objects.equals(table.apply(other).get(name), value));
                common.put(name, isCommon ? value : null);
              });
    }
  }

  @Override
  public String toString() {
    return properties + " " + variables + " " + excludesRuntime;
  }
}
