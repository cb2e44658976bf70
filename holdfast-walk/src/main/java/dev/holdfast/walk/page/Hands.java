package dev.holdfast.walk.page;

import com.fasterxml.jackson.databind.JsonNode;
import dev.holdfast.walk.browser.DevTools;
import dev.holdfast.walk.browser.Input;
import dev.holdfast.walk.browser.Json;
import dev.holdfast.walk.model.Kind;
import dev.holdfast.walk.model.Step;
import dev.holdfast.walk.model.Target;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns a step into input events. */
final class Hands {
  private static final Input.Point MIDDLE =
      new Input.Point(Input.WINDOW_WIDTH / 2, Input.WINDOW_HEIGHT / 2);

  private final Tab tab;
  private final Input input;
  private final boolean headed;
  private @Nullable JsonNode dragged;

  record Located(int x, int y, Target target, boolean checked, boolean picked, boolean focused) {
    Input.Point point() {
      return new Input.Point(x, y);
    }
  }

  Hands(Tab tab, boolean headed) {
    this.tab = tab;
    this.headed = headed;
    input = new Input(tab.session);
    tab.session.on("Input.dragIntercepted", event -> dragged = event.path("data"));
  }

  /** Takes the mouse off the page, or it would hover over whatever loads under it. */
  void withdraw() {
    input.move(new Input.Point(-1, -1), false);
  }

  /** The step as it was done; empty if a person could not do it now. */
  Optional<Step> perform(Step step, boolean lenient) {
    Target target = step.target();
    if (target == null) {
      return onPage(step) ? Optional.of(step) : Optional.empty();
    }
    return locate(target, step, lenient)
        .flatMap(at -> onElement(step.withTargets(at.target, step.to()), at, lenient));
  }

  private Optional<Located> locate(Target target, Step step, boolean lenient) {
    String caption = headed ? step.describe() : null;
    return tab.tryCall(
        "locate",
        Json.object("target", target, "lenient", lenient, "caption", caption),
        Located.class);
  }

  private boolean onPage(Step step) {
    switch (step.kind()) {
      case PRESS -> {
        tab.ask("releaseFocus", null);
        tab.await(input.press(step.value()));
      }
      case SCROLL -> tab.await(input.wheel(MIDDLE, Integer.parseInt(step.value())));
      case BACK, FORWARD -> {
        // No answer means that the document went away, as it should.
        return tab.tryCall("traverse", step.kind(), Boolean.class).orElse(true);
      }
      case RELOAD -> tab.ask("reload", null);
      case CUSTOM -> {
        return tab.ask("runCustom", step.value());
      }
      default -> {
        return step.kind() == Kind.WAIT;
      }
    }
    return true;
  }

  private Optional<Step> onElement(Step step, Located at, boolean lenient) {
    switch (step.kind()) {
      case CLICK, UPLOAD -> tab.await(input.click(at.point(), "left", 1, step.value()));
      case DOUBLE_CLICK -> tab.await(input.click(at.point(), "left", 2, step.value()));
      case RIGHT_CLICK -> tab.await(input.click(at.point(), "right", 1, ""));
      case HOVER -> tab.await(input.move(at.point(), false));
      case SCROLL -> tab.await(input.wheel(at.point(), Integer.parseInt(step.value())));
      case CHECK, UNCHECK -> {
        if (at.checked != (step.kind() == Kind.CHECK)) {
          tab.await(input.click(at.point(), "left", 1, ""));
        }
      }
      case TYPE, SELECT -> {
        return at.picked ? pick(step) : type(step, at);
      }
      case PRESS, PASTE -> {
        if (!at.focused && !tab.ask("focus", null)) {
          return Optional.empty();
        }
        tab.await(step.kind() == Kind.PRESS ? input.press(step.value()) : paste(step.value()));
      }
      case DRAG -> {
        return drag(step, at.point(), lenient);
      }
      default -> {
        return Optional.empty();
      }
    }
    return Optional.of(step);
  }

  private Optional<Step> pick(Step step) {
    Optional<String> key = tab.tryCall("approach", step.value(), String.class);
    key.filter(name -> !name.isEmpty()).ifPresent(name -> tab.await(input.press(name)));
    return key.map(name -> step);
  }

  private Optional<Step> type(Step step, Located at) {
    if (!at.focused) {
      tab.await(input.click(at.point(), "left", 1, ""));
      if (!tab.ask("focus", null)) {
        return Optional.of(Step.of(Kind.CLICK, at.target, ""));
      }
    }
    tab.await(input.replaceText(step.value()));
    return Optional.of(step);
  }

  private DevTools.Reply paste(String text) {
    tab.ask("offerClipboard", text);
    input.edit("copy", "c");
    return input.edit("paste", "v");
  }

  private Optional<Step> drag(Step step, Input.Point from, boolean lenient) {
    dragged = null;
    input.hold(from);
    Input.Point begun = new Input.Point(from.x() + 6, from.y() + 6);
    tab.await(input.move(begun, true));
    // Looked for only now, since some places to drop appear when the drag begins.
    Target to = step.to();
    Optional<Located> end = to == null ? Optional.empty() : locate(to, step, lenient);
    String offset = to == null ? step.value() : "6,6";
    Input.Point last = end.map(Located::point).orElseGet(() -> moved(from, offset));
    tab.await(input.move(last, true));
    if (tab.ask("isDragging", null) && tab.session.waitUntil(() -> dragged != null, 1000)) {
      for (String type : List.of("dragEnter", "dragOver", "drop")) {
        tab.await(
            tab.session.send(
                "Input.dispatchDragEvent",
                "type",
                type,
                "x",
                last.x(),
                "y",
                last.y(),
                "data",
                dragged));
      }
    }
    tab.await(input.release(last));
    if (end.isEmpty() && to != null && !lenient) {
      return Optional.empty();
    }
    return Optional.of(
        new Step(
            Kind.DRAG,
            step.target(),
            end.isEmpty() ? offset : "",
            end.map(Located::target).orElse(null),
            step.answer()));
  }

  private static Input.Point moved(Input.Point from, String offset) {
    String[] parts = offset.split(",");
    return new Input.Point(
        from.x() + Integer.parseInt(parts[0]), from.y() + Integer.parseInt(parts[1]));
  }
}
