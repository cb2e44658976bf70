package dev.holdfast.core.write;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.holdfast.core.layout.JavaText;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;

/** Checksums of test bodies that ignore white space, comments and the qualification of types. */
public final class TestChecksums {
  /** The checksum of no test body. */
  public static final long DISABLED = -1;

  private static final Pattern DISABLING = Pattern.compile("@(?:[\\w.]+\\.)?(Disabled|Ignore)\\b");
  private static final Pattern CLASS = Pattern.compile("(?<![.\\w])class\\s");

  private TestChecksums() {}

  /** The positive checksum of each enabled test in {@code source}, by its method's name. */
  public static Map<String, Long> computeAll(String source) {
    JavaText code = JavaText.of(source);
    String mask = code.mask();
    Map<String, Long> checksums = new HashMap<>();
    Matcher type = CLASS.matcher(mask);
    if (type.find() && DISABLING.matcher(mask).region(0, type.start()).find()) {
      return checksums;
    }
    for (Matcher test = PinnedTests.TEST.matcher(mask); test.find(); ) {
      int annotationsStart = test.start();
      while (annotationsStart > 0 && ";{}".indexOf(mask.charAt(annotationsStart - 1)) < 0) {
        annotationsStart--;
      }
      if (!DISABLING.matcher(mask).region(annotationsStart, test.end()).find()) {
        String body = Step.normal(code.slice(test.end(), code.closing(test.end() - 1)));
        CRC32 checksum = new CRC32();
        // The callers decode a file differently, and written tests are ASCII.
        checksum.update(body.replaceAll("\\P{ASCII}", "").getBytes(US_ASCII));
        checksums.put(test.group(1), checksum.getValue() + 1);
      }
    }
    return checksums;
  }
}
