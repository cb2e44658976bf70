package dev.holdfast.core.pipeline;

import dev.holdfast.core.WorkFolder;
import dev.holdfast.core.program.Program;
import dev.holdfast.core.project.UserBuild;
import dev.holdfast.worker.protocol.Draft;
import dev.holdfast.worker.protocol.Framework;
import dev.holdfast.worker.protocol.Message;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Finds the destination of each class's tests. */
final class Router {
  private final Output output;
  private final Map<Destination, Program> views = new LinkedHashMap<>();

  Router(Output output, Program whole, WorkFolder work) throws IOException {
    this.output = output;
    for (Destination destination : output.destinations()) {
      Path resourceCopies = work.root().resolve("resources/module-" + views.size());
      views.put(destination, destination.view(whole, work, resourceCopies));
    }
  }

  Program programOf(Destination destination) {
    return Objects.requireNonNull(views.get(destination));
  }

  /**
   * The module that declares the class, or else the first that can see it. Empty for a class of a
   * module that the command is not about.
   */
  Optional<Destination> destinationOf(String className) {
    UserBuild build = output.build();
    if (build != null && build.isElsewhere(className)) {
      return Optional.empty();
    }
    List<Destination> all = output.destinations();
    return all.stream()
        .filter(each -> each.bed() != null && each.bed().declares(className))
        .findFirst()
        .or(
            () ->
                all.stream()
                    .filter(each -> programOf(each).classes().names().contains(className))
                    .findFirst())
        .or(() -> Optional.of(all.get(0)));
  }

  /** Where frameworks are mixed, each call is drafted for both, and only one of the two counts. */
  boolean wants(Message message, Framework draftedFor) {
    String className;
    if (message instanceof Draft draft) {
      className = draft.testedClass;
    } else if (message instanceof Message.Dropped dropped) {
      className = dropped.method.split("#")[0];
    } else {
      return true;
    }
    return destinationOf(className).filter(each -> each.framework() == draftedFor).isPresent();
  }
}
