package dev.holdfast.cli;

import static dev.holdfast.worker.protocol.Statement.Role.ACT_AND_CHECK;
import static dev.holdfast.worker.protocol.Statement.Role.CHECK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.agent.rules.Rules;
import dev.holdfast.core.Progress;
import dev.holdfast.core.WorkFolder;
import dev.holdfast.core.pipeline.Budget;
import dev.holdfast.core.pipeline.Effort;
import dev.holdfast.core.pipeline.Output;
import dev.holdfast.core.pipeline.Pipeline;
import dev.holdfast.core.pipeline.Summary;
import dev.holdfast.core.pipeline.SummaryJson;
import dev.holdfast.core.pipeline.SummaryText;
import dev.holdfast.core.program.ClassPathBuilder;
import dev.holdfast.core.program.Program;
import dev.holdfast.core.workers.Assignment;
import dev.holdfast.core.workers.Installation;
import dev.holdfast.core.workers.Jvm;
import dev.holdfast.core.write.TestFolder;
import dev.holdfast.worker.guard.FileTrees;
import dev.holdfast.worker.protocol.Draft;
import dev.holdfast.worker.protocol.Draft.Trait;
import dev.holdfast.worker.protocol.Framework;
import dev.holdfast.worker.protocol.Job;
import dev.holdfast.worker.protocol.Message;
import dev.holdfast.worker.protocol.Statement;
import dev.holdfast.worker.protocol.Task;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Offers the pipeline drafts that are wrong in each way that it must catch. */
class PipelineIT {
  private static final String SHOP =
      """
      package shop;
      import java.util.*;
      public class Shop {
        private static boolean opened;
        private static int visits;
        static boolean open() { return opened = true; }
        static boolean isOpen() { return opened; }
        static boolean isFirstVisit() { return visits++ == 0; }
        static boolean shouts() { return "i".toUpperCase().equals("I"); }
        static boolean isWestOfTheDateLine() { return TimeZone.getDefault().getRawOffset() < 50_000_000; }
        static boolean asserts() { assert false; return true; }
        static boolean saves(String path) {
          try { new java.io.FileWriter(path).close(); } catch (Throwable ignored) {}
          return true;
        }
      }
      """;

  record Offer(List<Draft> drafts) implements Task {
    @Override
    public void run(Job job, Consumer<Message> controller) {
      drafts.forEach(controller);
    }
  }

  @TempDir Path root;
  private final List<Draft> drafts = new ArrayList<>();
  private Framework framework = Framework.JUNIT5;

  private Draft offer(String name, String... claims) {
    Draft draft = new Draft("shop", "shop.Shop", "shop.Shop#" + name);
    draft.names.add(name);
    draft.branches = new long[] {drafts.size()};
    for (String claim : claims) {
      String text = Statement.staticImport(framework.assertions, "assertTrue") + "(" + claim + ")";
      draft.statements.add(new Statement(draft.statements.isEmpty() ? ACT_AND_CHECK : CHECK, text));
    }
    drafts.add(draft);
    return draft;
  }

  private Summary run() throws IOException {
    Path classes = new Workspace(root).compile("classes", Map.of("shop/Shop.java", SHOP));
    WorkFolder work = WorkFolder.in(root);
    Pipeline pipeline =
        new Pipeline(
            Installation.at(Path.of("target/holdfast")),
            work,
            new Program(Jvm.current(), new ClassPathBuilder(work).add(classes).build(), List.of()),
            Rules.builder().build(),
            new Output(new TestFolder(root.resolve("out")), framework),
            new Effort(Budget.fromNow(Duration.ofHours(1)), 2, 0));
    Job job = pipeline.assign(new Offer(drafts), Long.MAX_VALUE).get(0).job();
    Assignment offer =
        new Assignment(Jvm.current(), job, List.of(), List.of(Path.of("target/test-classes")));
    Summary summary = pipeline.run(List.of(offer), message -> {}, Progress.onStandardError());
    assertThat(root.resolve("out")).as(SummaryJson.of(summary).toPrettyString()).exists();
    return summary;
  }

  private String written() throws IOException {
    return new Workspace(root).filesIn("out").get("java/shop/ShopTest.java");
  }

  private List<String> writtenTests() throws IOException {
    return Pattern.compile("void (\\w+)")
        .matcher(written())
        .results()
        .map(name -> name.group(1))
        .toList();
  }

  @Test
  void writesOnlyWhatPassesEverywhere() throws IOException {
    Path outside = root.resolve("outside.txt");
    offer("changesStatics", "Shop.open()").traits.add(Trait.CHANGES_STATICS);
    offer("needsAnother", "Shop.isOpen()");
    offer("needsToBeFirst", "Shop.isFirstVisit()").traits.add(Trait.CHANGES_STATICS);
    offer("needsToComeEarlier", "!Shop.isOpen()");
    offer("needsZone", "Shop.isWestOfTheDateLine()");
    offer("needsNoAssertions", "Shop.asserts()");
    offer("touchesOutside", "Shop.saves(\"" + outside + "\")");
    offer("doesNotCompile", "Shop.opened");
    offer("importsNothing", Statement.type("no.such", "Type") + ".FLAG");
    offer("losesChecks", "1 < 2", "Shop.missing()", "2 < 3", "Shop.shouts()");
    Draft needsLocale = offer("needsLocale", "Shop.shouts()");
    offer("standsIn", "\"a test that is longer than the other\".length() > 0").branches =
        needsLocale.branches;
    offer("usesFolder", "Shop.saves(tempDir.resolve(\"a\").toString())").traits.add(Trait.TEMP_DIR);
    offer("usesData", "getClass().getResource(\"a.txt\") != null")
        .resources
        .put("a.txt", new byte[] {'a'});

    Summary summary = run();

    assertThat(writtenTests())
        .containsExactly("changesStatics", "losesChecks", "standsIn", "usesData", "usesFolder");
    assertThat(written()).contains("2 < 3").doesNotContain("missing", "shouts");
    assertThat(root.resolve("out/resources/shop/a.txt")).hasContent("a");
    assertThat(outside).doesNotExist();
    assertThat(String.join("\n", SummaryText.lines(summary)))
        .contains("Wrote 5 tests in 1 file", "6  its test failed", "2  its test did not compile")
        .contains("1  it writes a real file", "shop.Shop#touchesOutside: write ");
  }

  @Test
  void verifiesJUnit4AndAddsBesideAFileThatNoLongerCompiles() throws IOException {
    framework = Framework.JUNIT4;
    Path helper =
        new Workspace(root)
            .compile("classes", Map.of("shop/Gone.java", "package shop; class Gone {}"));
    offer("usesFolder", "tempDir.toFile().isDirectory()", "new Gone() != null")
        .traits
        .add(Trait.TEMP_DIR);
    offer("needsLocale", "Shop.shouts()");
    run();
    String before = written();
    assertThat(writtenTests()).containsExactly("usesFolder");

    FileTrees.delete(helper);
    drafts.clear();
    offer("isNew", "1 < 2");
    run();

    assertThat(written()).isEqualTo(before);
    assertThat(root.resolve("out/java/shop/ShopRecordedTest.java"))
        .content()
        .contains("public void isNew");
  }
}
