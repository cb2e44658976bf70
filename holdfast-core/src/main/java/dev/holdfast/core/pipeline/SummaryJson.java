package dev.holdfast.core.pipeline;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.holdfast.core.project.TestBed;
import dev.holdfast.core.project.TestLibrary;
import dev.holdfast.worker.protocol.DropReason;
import java.nio.file.Path;
import java.util.Locale;

/** The closing summary as JSON, which lists every method that lost a call. */
public final class SummaryJson {
  private static final int FORMAT = 1;

  private SummaryJson() {}

  public static ObjectNode of(Summary summary) {
    ObjectMapper mapper = new ObjectMapper();
    ObjectNode json = mapper.createObjectNode().put("version", FORMAT);
    json.set("summary", mapper.valueToTree(summary.counts()));
    json.set("files", mapper.valueToTree(summary.files.stream().map(Path::toString).toList()));
    json.set(
        "dependencies",
        mapper.valueToTree(summary.needed().stream().map(TestLibrary::coordinates).toList()));
    ArrayNode missing = json.putArray("missingDependencies");
    for (Delivery delivery : summary.deliveries) {
      TestBed bed = delivery.destination().bed();
      if (bed != null) {
        delivery
            .missing()
            .forEach(
                library ->
                    missing
                        .addObject()
                        .put("module", bed.module().name())
                        .put("dependency", library.coordinates()));
      }
    }
    json.set("conflicts", mapper.valueToTree(summary.conflicts()));
    ArrayNode dropped = json.putArray("dropped");
    summary.drops.forEach(
        (reason, drops) ->
            dropped
                .addObject()
                .put("reason", getReasonId(reason))
                .put("count", drops.count)
                .put("cause", reason.cause)
                .put("remedy", reason.remedy)
                .set("methods", mapper.valueToTree(drops.details)));
    ArrayNode untested = json.putArray("untestedMethods");
    for (UntestedMethod method : summary.untestedMethods) {
      untested
          .addObject()
          .put("method", method.method())
          .put("descriptor", method.descriptor())
          .put("reason", method.reason().id())
          .put("cause", method.reason().cause())
          .put("detail", method.detail())
          .put("remedy", method.reason().remedy());
    }
    json.set("notes", mapper.valueToTree(summary.notes));
    return json;
  }

  static String getReasonId(DropReason reason) {
    return reason.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
