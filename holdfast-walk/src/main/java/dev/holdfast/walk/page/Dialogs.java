package dev.holdfast.walk.page;

import dev.holdfast.core.AtomicFiles;
import dev.holdfast.walk.browser.DevTools;
import dev.holdfast.walk.model.SampleFile;
import dev.holdfast.walk.model.Step;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Optional;

/** Answers what would block a page: alerts, questions and file choosers. */
final class Dialogs {
  private final DevTools.Session tab;
  private final Path folder;
  private String answer = "";
  private String given = "";
  private String opened = "";
  private String acceptedQuestion = "";
  private int chooser;

  Dialogs(DevTools.Session tab, Path folder) {
    this.tab = tab;
    this.folder = folder;
    tab.on(
        "Page.javascriptDialogOpening",
        event -> reply(event.path("type").asText(), event.path("message").asText()));
    tab.on("Page.fileChooserOpened", event -> chooser = event.path("backendNodeId").asInt());
  }

  void expect(String answerToGive) {
    answer = answerToGive;
    given = "";
    opened = "";
    acceptedQuestion = "";
  }

  /** The text of the question that was accepted since {@link #expect}, or empty. */
  String getAcceptedQuestion() {
    return acceptedQuestion;
  }

  /** The answer given since {@link #expect}; empty if nothing was asked. */
  String given() {
    return given;
  }

  /** "confirm", "prompt", "file", or empty. */
  String opened() {
    return opened;
  }

  /** Picks a sample file if a chooser is open. */
  Optional<DevTools.Reply> chooseFile() {
    if (chooser == 0) {
      return Optional.empty();
    }
    SampleFile sample = SampleFile.named(answer).orElse(SampleFile.TEXT);
    Path file = folder.resolve(sample.fileName());
    AtomicFiles.write(file, Base64.getDecoder().decode(sample.base64()));
    DevTools.Reply reply =
        tab.send(
            "DOM.setFileInputFiles", "backendNodeId", chooser, "files", List.of(file.toString()));
    chooser = 0;
    opened = "file";
    given = sample.fileName();
    return Optional.of(reply);
  }

  private void reply(String type, String message) {
    boolean isQuestion = type.equals("confirm") || type.equals("prompt");
    if (isQuestion) {
      opened = type;
      given = answer.isEmpty() ? Step.OK : answer;
      acceptedQuestion = given.equals(Step.CANCEL) ? "" : message;
    }
    tab.send(
        "Page.handleJavaScriptDialog",
        "accept",
        !(isQuestion && given.equals(Step.CANCEL)),
        "promptText",
        given);
  }
}
