package dev.holdfast.core.project;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a description of a build was made from.
 *
 * @param testedPaths paths whose existence matters, such as those that activate a profile
 * @param variables the names of the environment variables that the build reads
 * @param readsAnyVariable whether the build runs code that may read others too
 */
record ProjectInputs(
    List<FileSet> files,
    List<String> testedPaths,
    Set<String> variables,
    boolean readsAnyVariable) {

  /** The build tools' own launchers read these. */
  private static final Pattern TOOL_VARIABLE =
      Pattern.compile(
          "(?i)PATH|LANG|LC_ALL|LC_CTYPE|TZ|_?(JDK_)?JAVA_(HOME|(TOOL_)?OPTIONS|OPTS)"
              + "|MAVEN_(ARGS|OPTS|CONFIG)|(ORG_)?GRADLE_.*");

  /** These differ between two shells of one user. They count only if a build file names them. */
  private static final Pattern SESSION_VARIABLE =
      Pattern.compile(
          "_|(OLD)?PWD|SHLVL|COLUMNS|LINES|WINDOWID|STY|(COLOR)?TERM.*|TMUX.*|GPG_TTY"
              + "|(SSH|ITERM|VSCODE|WT|XDG_SESSION|DBUS|HOLDFAST)_.*");

  /** As a POM names a variable, and as a script does. */
  private static final Pattern VARIABLE_REFERENCE =
      Pattern.compile(
          "(?:\\benv\\.|(?:getenv|environmentVariable)[(\\s)\\[.]*[\"']?)(\\w[\\w.-]*)");

  /** A variable whose name is itself computed. */
  private static final Pattern COMPUTED_REFERENCE = Pattern.compile("\\{env\\.\\w*\\$\\{");

  private static final long MAX_SCANNED_BYTES = 4 << 20;

  /** Adds files, and the variables that the text of any input file names. */
  ProjectInputs complete(List<FileSet> moreFiles) throws IOException {
    List<FileSet> allFiles = Stream.concat(files.stream(), moreFiles.stream()).distinct().toList();
    Set<String> names = new TreeSet<>(variables);
    boolean readsAny = readsAnyVariable;
    for (FileSet set : allFiles) {
      for (Path file : set.files()) {
        if (Files.size(file) > MAX_SCANNED_BYTES) {
          readsAny = true;
          continue;
        }
        String text = Files.readString(file, ISO_8859_1);
        VARIABLE_REFERENCE.matcher(text).results().forEach(name -> names.add(name.group(1)));
        readsAny |= COMPUTED_REFERENCE.matcher(text).find();
      }
    }
    return new ProjectInputs(allFiles, testedPaths, names, readsAny);
  }

  /** A SHA-256 digest of {@code context} and of the inputs as they are in {@code environment}. */
  byte[] computeDigest(String context, Map<String, String> environment) throws IOException {
    StringBuilder text = new StringBuilder(context);
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    names.addAll(variables);
    new TreeMap<>(environment)
        .forEach(
            (name, value) -> {
              if (names.contains(name)
                  || TOOL_VARIABLE.matcher(name).matches()
                  || (readsAnyVariable && !SESSION_VARIABLE.matcher(name).matches())) {
                text.append('\0').append(name).append('=').append(value);
              }
            });
    testedPaths.forEach(path -> text.append('\0').append(new File(path).exists()));
    text.append('\0').append(new Fingerprint().addFiles(files).value());
    try {
      return MessageDigest.getInstance("SHA-256").digest(text.toString().getBytes(UTF_8));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
