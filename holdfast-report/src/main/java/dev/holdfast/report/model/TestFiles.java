package dev.holdfast.report.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdfast.core.facts.TestFacts;
import dev.holdfast.core.layout.JavaText;
import dev.holdfast.core.layout.Seal;
import dev.holdfast.core.write.PinnedTests;
import dev.holdfast.core.write.TestChecksums;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;

/** The written tests as they are on disk now. One that was deleted or edited pins nothing. */
public final class TestFiles {
  private final Masker masker;
  private final Map<Path, TestFile> byFile = new HashMap<>();
  private final Map<String, Boolean> isUnchangedById = new HashMap<>();
  private final Map<String, Map<String, Code>> byClass = new TreeMap<>();

  /** The body of a test. */
  public record Code(int line, String text) {}

  private record TestFile(Map<String, Code> tests, Map<String, Long> checksums, boolean isSealed) {}

  TestFiles(Masker masker) {
    this.masker = masker;
  }

  /** The tests that were asked about and found, by class and then by name. */
  public Map<String, Map<String, Code>> found() {
    return byClass;
  }

  /** The tests that were found, but edited or disabled since any facts about them were stored. */
  int countEditedTests() {
    return (int) isUnchangedById.values().stream().filter(isUnchanged -> !isUnchanged).count();
  }

  boolean hasUnchanged(Path folder, TestFacts.Test test) throws IOException {
    String id = test.id();
    String className = id.substring(0, id.indexOf('#'));
    String name = id.substring(className.length() + 1);
    Path file = folder.resolve(className.replace('.', '/') + ".java");
    TestFile testFile = byFile.get(file);
    if (testFile == null) {
      String source = Files.isRegularFile(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
      testFile =
          new TestFile(
              testsIn(source), TestChecksums.computeAll(source), Seal.open(source).isPresent());
      byFile.put(file, testFile);
    }
    Code code = testFile.tests().get(name);
    if (code == null) {
      return false;
    }
    byClass.computeIfAbsent(className, none -> new TreeMap<>()).put(name, code);
    Long checksum = testFile.checksums().get(name);
    boolean isUnchanged =
        test.checksum() == 0
            ? testFile.isSealed()
            : checksum != null && checksum == test.checksum();
    isUnchangedById.merge(id, isUnchanged, Boolean::logicalOr);
    return isUnchanged;
  }

  /**
   * For a test that {@link #hasUnchanged} found. Facts of release 0.2 do not say; its body does.
   */
  boolean isExceptionFree(TestFacts.Test test) {
    if (test.checksum() != 0) {
      return test.exceptionFree();
    }
    String[] id = test.id().split("#", 2);
    Code code = byClass.getOrDefault(id[0], Map.of()).get(id[1]);
    return code != null && !code.text().contains("assertThrows");
  }

  private Map<String, Code> testsIn(String file) {
    String source = masker.source(file);
    JavaText code = JavaText.of(source);
    Map<String, Code> tests = new LinkedHashMap<>();
    int line = 1;
    int counted = 0;
    for (Matcher test = PinnedTests.TEST.matcher(code.mask()); test.find(); ) {
      for (; counted < test.end(); counted++) {
        line += source.charAt(counted) == '\n' ? 1 : 0;
      }
      String body = source.substring(test.end(), code.closing(test.end() - 1));
      tests.put(test.group(1), new Code(line, body.stripTrailing().stripIndent().strip()));
    }
    return tests;
  }
}
