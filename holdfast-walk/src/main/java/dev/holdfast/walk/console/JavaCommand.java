package dev.holdfast.walk.console;

import dev.holdfast.core.BadInput;
import dev.holdfast.core.program.ClassPathBuilder;
import dev.holdfast.core.workers.Jvm;
import dev.holdfast.walk.Programs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a java command line says about the program that it starts. */
record JavaCommand(
    String java,
    List<String> options,
    List<Path> classPath,
    String mainClass,
    List<String> arguments) {
  private static final String EXAMPLE =
      "Give a command such as: -- java -cp target/classes com.acme.Main";
  private static final Pattern PATH_OPTION =
      Pattern.compile("(?:-cp|-classpath|--class-path|-p|--module-path)(?:=(.*))?");
  private static final Pattern WITH_VALUE =
      Pattern.compile("--(add-(opens|exports|modules|reads)|enable-native-access)");

  /** Agents would run before the guards, and assertions are always on. */
  private static final Pattern PASSED_ON =
      Pattern.compile("-D.*|-X(mx|ss).*|--enable-preview|--add-(opens|exports)=java\\..*");

  static JavaCommand parse(List<String> words) throws IOException {
    if (!words.get(0).matches("(?i)(.*[/\\\\])?java(\\.exe)?")) {
      throw new BadInput(words.get(0) + " is neither an address nor java.", EXAMPLE);
    }
    List<String> options = new ArrayList<>();
    List<Path> classPath = new ArrayList<>();
    Deque<String> rest = new ArrayDeque<>(words.subList(1, words.size()));
    String main = null;
    while (main == null) {
      String word = next(rest);
      Matcher pathOption = PATH_OPTION.matcher(word);
      if (pathOption.matches()) {
        String value = pathOption.group(1) == null ? next(rest) : pathOption.group(1);
        classPath.addAll(ClassPathBuilder.entriesOf(value));
        if (word.matches("-p|--module-path.*")) {
          classPath.addAll(jarsInFolders(value));
        }
      } else if (word.equals("-jar")) {
        classPath = new ArrayList<>(ClassPathBuilder.entriesOf(next(rest)));
        main = mainClassOf(classPath.get(0));
      } else if (word.equals("-m") || word.equals("--module")) {
        main = next(rest).replaceFirst(".*/", "");
      } else if (word.startsWith("-")) {
        options.add(WITH_VALUE.matcher(word).matches() ? word + "=" + next(rest) : word);
      } else if (word.endsWith(".java") || word.startsWith("@")) {
        throw new BadInput(
            "A walk needs compiled classes and a whole command, not " + word + ".", EXAMPLE);
      } else {
        main = word;
      }
    }
    if (classPath.isEmpty()) {
      classPath.addAll(ClassPathBuilder.entriesOf(System.getenv().getOrDefault("CLASSPATH", ".")));
    }
    return new JavaCommand(
        words.get(0),
        options.stream().filter(PASSED_ON.asMatchPredicate()).toList(),
        classPath,
        main,
        List.copyOf(rest));
  }

  Jvm jvm() {
    return Jvm.of(
        Programs.find(java)
            .orElseThrow(
                () ->
                    new BadInput(
                        "There is no " + java + " to run.",
                        "Name the java program by its whole path.")));
  }

  private static List<Path> jarsInFolders(String modulePath) throws IOException {
    List<Path> jars = new ArrayList<>();
    for (String entry : modulePath.split(File.pathSeparator)) {
      jars.addAll(
          Files.isDirectory(Path.of(entry)) ? ClassPathBuilder.entriesOf(entry + "/*") : List.of());
    }
    return jars;
  }

  private static String next(Deque<String> words) {
    if (words.isEmpty()) {
      throw new BadInput("The java command names no main class.", EXAMPLE);
    }
    return words.remove();
  }

  private static String mainClassOf(Path jar) {
    try (JarFile file = new JarFile(jar.toFile(), false)) {
      Attributes main =
          Objects.requireNonNullElse(file.getManifest(), new Manifest()).getMainAttributes();
      // A Spring Boot jar's Main-Class only sets up a class loader.
      return Optional.ofNullable(main.getValue("Start-Class"))
          .or(() -> Optional.ofNullable(main.getValue(Attributes.Name.MAIN_CLASS)))
          .orElseThrow(() -> new BadInput(jar + " names no Main-Class.", EXAMPLE));
    } catch (IOException e) {
      throw new BadInput(jar + " is not a jar.", EXAMPLE, e);
    }
  }
}
