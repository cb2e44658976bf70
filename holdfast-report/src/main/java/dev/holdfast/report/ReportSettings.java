package dev.holdfast.report;

import dev.holdfast.core.settings.Settings;
import java.nio.file.Path;
import java.util.List;

/** The table {@code [report]} of holdfast.toml. */
public record ReportSettings(List<Path> sources) {
  public static ReportSettings in(Settings settings) {
    return settings.section("report", ReportSettings.class);
  }
}
