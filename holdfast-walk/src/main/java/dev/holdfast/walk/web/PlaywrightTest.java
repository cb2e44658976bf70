package dev.holdfast.walk.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdfast.core.AtomicFiles;
import dev.holdfast.core.BadInput;
import dev.holdfast.core.findings.ReplayFile;
import dev.holdfast.walk.browser.Input;
import dev.holdfast.walk.model.Fault;
import dev.holdfast.walk.model.Kind;
import dev.holdfast.walk.model.SampleFile;
import dev.holdfast.walk.model.Step;
import dev.holdfast.walk.model.Target;
import dev.holdfast.walk.page.PageScript;
import dev.holdfast.worker.source.Literals;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A web finding as a JUnit test for Playwright, which fails until the fault is fixed. */
public final class PlaywrightTest {
  private static final int MOST_NAME_WORDS = 6;

  private static final String TEMPLATE =
      """
      import static org.junit.jupiter.api.Assertions.assertEquals;

      import com.microsoft.playwright.*;
      import com.microsoft.playwright.options.*;
      import java.nio.file.Paths;
      import java.util.*;
      import org.junit.jupiter.api.Test;

      /** Exported by Holdfast. -Dbrowser=PATH names a Chromium to use in place of Playwright's own. */
      class %s {
        private final List<String> faults = new ArrayList<>();
        private Page page;
        private String answer = "OK";

        @Test
        void runsWithoutFault() {
          try (Playwright playwright = Playwright.create()) {
            open(playwright, %s);
      %s
            assertEquals(Collections.emptyList(), faults, %s);
          }
        }

        private void open(Playwright playwright, String url) {
          BrowserType.LaunchOptions options = new BrowserType.LaunchOptions();
          if (System.getProperty("browser") != null) {
            options.setExecutablePath(Paths.get(System.getProperty("browser")));
          }
          page = playwright.chromium().launch(options).newPage();
          page.setViewportSize(%d, %d);
          page.onPageError(faults::add);
          page.onCrash(crashed -> faults.add("The page crashed"));
          page.onConsoleMessage(message -> {
            boolean fromScript = !message.args().isEmpty();
            if (fromScript && message.type().matches("error|warning|assert")) {
              faults.add(message.text());
            }
          });
          page.onResponse(response -> {
            if (response.status() >= 500) {
              faults.add(response.url() + " answered " + response.status());
            }
          });
          page.onDialog(dialog -> {
            if (answer.equals("Cancel")) {
              dialog.dismiss();
            } else {
              dialog.accept(answer);
            }
          });
          page.clock().pauseAt(%s);
          page.addInitScript(SEEDED_RANDOMNESS);
          page.navigate(url);
          pass(%d);
        }

        /** Lets requests finish, then moves the page's clock. */
        private void pass(long millis) {
          page.waitForTimeout(150);
          try {
            page.clock().runFor(millis);
          } catch (PlaywrightException thrownByTimer) {
            faults.add(thrownByTimer.getMessage());
          }
          page.waitForTimeout(50);
        }

        /** Ends with a real key, which fill does not send. */
        private void type(Locator field, String text) {
          String kind = String.valueOf(field.getAttribute("type"));
          if (text.isEmpty() || kind.matches("date.*|time|month|week|color|range")) {
            field.fill(text);
            return;
          }
          int last = text.offsetByCodePoints(text.length(), -1);
          field.click();
          page.keyboard().press("ControlOrMeta+a");
          page.keyboard().insertText(text.substring(0, last));
          page.keyboard().type(text.substring(last));
        }

        private void drag(Locator element, int right, int down) {
          element.hover();
          BoundingBox box = element.boundingBox();
          page.mouse().down();
          page.mouse().move(box.x + box.width / 2 + right, box.y + box.height / 2 + down);
          page.mouse().up();
        }

        private static final String SEEDED_RANDOMNESS =
            %s;
      }
      """;

  private PlaywrightTest() {}

  /** Writes the test into a folder of sources. A different file of that name is left alone. */
  public static Path export(ReplayFile file, @Nullable String otherUrl, Path folder)
      throws IOException {
    if (!file.kind().equals(WebFinding.KIND)) {
      throw new BadInput(
          file.path() + " is not a web finding.", "Export a file from holdfast walk URL.");
    }
    WebFinding finding = file.body(WebFinding.class);
    if (finding.fault().type() == Fault.Type.INVARIANT
        || finding.steps().stream().anyMatch(step -> step.kind() == Kind.CUSTOM)) {
      throw new BadInput(
          file.path() + " depends on your walk script, which Playwright does not run.",
          "Keep the file, and run holdfast replay on it.");
    }
    String name = classNameOf(finding.fault());
    String source = source(name, finding, Objects.requireNonNullElse(otherUrl, finding.url()));
    Path target = folder.resolve(name + ".java");
    if (Files.exists(target)
        && !Arrays.equals(Files.readAllBytes(target), source.getBytes(UTF_8))) {
      throw new BadInput(target + " exists and differs.", "Move it away, or name another folder.");
    }
    AtomicFiles.write(target, source);
    return target;
  }

  private static String classNameOf(Fault fault) {
    String words =
        Pattern.compile("[A-Za-z][A-Za-z0-9]*")
            .matcher(fault.gist().replaceFirst("^\\w*Error:", ""))
            .results()
            .limit(MOST_NAME_WORDS)
            .map(
                word ->
                    word.group().substring(0, 1).toUpperCase(Locale.ROOT)
                        + word.group().substring(1).toLowerCase(Locale.ROOT))
            .collect(Collectors.joining());
    return (words.isEmpty() ? "Finding" : words) + "WalkTest";
  }

  private static String source(String name, WebFinding finding, String url) {
    StringBuilder steps = new StringBuilder();
    for (Step step : finding.steps()) {
      steps.append('\n');
      Stream.concat(statementsFor(step).stream(), Stream.of("pass(" + step.millis() + ")"))
          .forEach(statement -> steps.append("      ").append(statement).append(";\n"));
    }
    String randomness =
        ("{"
                + PageScript.bundle("random.js")
                + "generator.state = "
                + finding.seed()
                + "; seedRandomness(window); }")
            .lines()
            .filter(line -> !line.isBlank())
            .map(line -> text(line.strip()))
            .collect(Collectors.joining("\n          + "));
    return TEMPLATE.formatted(
        name,
        text(url),
        steps,
        text("Once: " + finding.fault().describe()),
        Input.WINDOW_WIDTH,
        Input.WINDOW_HEIGHT,
        text(finding.clock()),
        Step.PACE_MILLIS,
        randomness);
  }

  private static List<String> statementsFor(Step step) {
    Optional<SampleFile> file = SampleFile.named(step.answer());
    String it = step.target() == null ? "" : locator(step.target());
    if (file.isPresent()) {
      String content = "Base64.getDecoder().decode(" + text(file.get().base64()) + ")";
      return List.of(
          "page.waitForFileChooser(() -> "
              + it
              + ".click())\n          .setFiles(new FilePayload("
              + text(step.answer())
              + ", \"\", "
              + content
              + "))");
    }
    List<String> statements = new ArrayList<>();
    if (!step.answer().isEmpty()) {
      statements.add("answer = " + text(step.answer()));
    }
    List<String> held =
        step.kind() == Kind.CLICK || step.kind() == Kind.DOUBLE_CLICK
            ? Stream.of(step.value().split("\\+")).filter(key -> !key.isEmpty()).toList()
            : List.of();
    held.forEach(key -> statements.add("page.keyboard().down(" + text(key) + ")"));
    statements.addAll(actionOf(step, it));
    held.forEach(key -> statements.add("page.keyboard().up(" + text(key) + ")"));
    return statements;
  }

  private static List<String> actionOf(Step step, String it) {
    String value = text(step.value());
    return switch (step.kind()) {
      case CLICK, UPLOAD, CHECK, UNCHECK -> List.of(it + ".click()");
      case DOUBLE_CLICK -> List.of(it + ".dblclick()");
      case RIGHT_CLICK ->
          List.of(it + ".click(new Locator.ClickOptions().setButton(MouseButton.RIGHT))");
      case HOVER -> List.of(it + ".hover()");
      case TYPE -> List.of("type(" + it + ", " + value + ")");
      case PRESS -> List.of((it.isEmpty() ? "page.keyboard()" : it) + ".press(" + value + ")");
      case PASTE ->
          List.of(
              "page.context().grantPermissions(Arrays.asList(\"clipboard-write\"))",
              "page.evaluate(\"text => navigator.clipboard.writeText(text)\", " + value + ")",
              it + ".press(\"ControlOrMeta+v\")");
      case SELECT -> List.of(it + ".selectOption(new SelectOption().setLabel(" + value + "))");
      case DRAG ->
          List.of(
              step.to() == null
                  ? "drag(" + it + ", " + step.value().replace(",", ", ") + ")"
                  : it + ".dragTo(" + locator(step.to()) + ")");
      case SCROLL ->
          List.of(
              (it.isEmpty() ? "page.locator(\"body\")" : it) + ".hover()",
              "page.mouse().wheel(0, " + step.value() + ")");
      case BACK -> List.of("page.goBack()");
      case FORWARD -> List.of("page.goForward()");
      case RELOAD -> List.of("page.reload()");
      case WAIT, CUSTOM, EDIT, DROP -> List.of();
    };
  }

  private static String locator(Target target) {
    StringBuilder locator = new StringBuilder("page");
    List<String> selectors = target.selectors();
    for (int i = 0; i < selectors.size(); i++) {
      locator
          .append(i < selectors.size() - 1 ? ".frameLocator(" : ".locator(")
          .append(text(selectors.get(i)))
          .append(')');
    }
    return locator.toString();
  }

  private static String text(String text) {
    return Literals.quote(text, '"');
  }
}
