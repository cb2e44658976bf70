package dev.holdfast.core.explore;

import com.fasterxml.jackson.core.JsonPointer;
import dev.holdfast.core.settings.Settings;
import dev.holdfast.explore.build.Suggestions;
import java.util.List;
import java.util.Map;

/** The table {@code [explore]} of holdfast.toml. */
public record ExploreSettings(
    Map<String, List<String>> parameters,
    Map<String, List<String>> types,
    Map<String, List<String>> sources) {
  public static void addSuggestions(Settings settings, Suggestions suggestions) {
    ExploreSettings table = settings.section("explore", ExploreSettings.class);
    require(
        settings,
        "parameters",
        table.parameters,
        "[\\w.$]+#(\\w+|<init>)\\(\\w+\\)",
        "Write it like \"Cart#add(0)\", with the parameter's number from 0 or its name.");
    require(
        settings, "types", table.types, "[\\w.$]+", "Write it like \"com.acme.Sku\" or \"int\".");
    require(
        settings,
        "sources",
        table.sources,
        "clock|random|input|(env|property)\\..+",
        "The sources are clock, random, input, \"env.NAME\" and \"property.NAME\".");

    suggestions.byParameter.putAll(table.parameters);
    suggestions.byType.putAll(table.types);
    suggestions.bySource.putAll(table.sources);
  }

  private static void require(
      Settings settings,
      String table,
      Map<String, List<String>> values,
      String form,
      String advice) {
    for (String key : values.keySet()) {
      if (!key.matches(form)) {
        String pointer = JsonPointer.compile("/explore/" + table).appendProperty(key).toString();
        throw settings.reject(
            pointer,
            "\"" + key + "\" is not one of the " + table + " to suggest values for.",
            advice);
      }
    }
  }
}
