package dev.holdfast.core.project;

import dev.holdfast.agent.rules.Rules;
import dev.holdfast.runtime.secrets.Secrets;
import dev.holdfast.worker.protocol.BuildSettings;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a worker takes over from the JVM that a build starts for its tests. */
public final class TestJvm {
  private static final Pattern TAKES_NEXT_ARGUMENT =
      Pattern.compile("--add-(opens|exports|reads|modules)");

  /** They change what the program can do. Agents, logs and ports would act outside the sandbox. */
  private static final Pattern PROGRAM_OPTION =
      Pattern.compile(
          "--add-(opens|exports|reads)=.*|--add-modules=((java\\.|jdk\\.|ALL-(SYSTEM|DEFAULT))[\\w.]*,?)+"
              + "|--enable-preview|--illegal-access=.*|-noverify|-Xverify:.*");

  /** They would hinder a search, or another JDK than the build's may not know them. */
  private static final Pattern BUILD_ONLY_OPTION =
      Pattern.compile(
          "-(ea|da|esa|dsa|(enable|disable)(system)?assertions)(:.*)?|-Xss.*|-Xmx.*|-XX:AutoBoxCacheMax=.*"
              + "|-XX:[+-]ShowCodeDetailsInExceptionMessages|--sun-misc-unsafe-memory-access=.*"
              + "|--(enable|illegal)-final-field-mutation=.*");

  /** The JDK may read these before a worker can set them. */
  private static final Pattern STARTUP_PROPERTY =
      Pattern.compile(
          "(java\\.locale|jdk|sun)\\..*|file\\.encoding|user\\.(language|country|region|script|variant|timezone)");

  /** A worker has its own values of these. */
  private static final Pattern WORKER_PROPERTY =
      Pattern.compile("user\\.(dir|home)|java\\.(io\\.tmpdir|class\\.path|home)|\\w+\\.separator|");

  private static final Pattern TAPE_AGENT =
      Pattern.compile("-javaagent:.*holdfast-runtime[^/\\\\]*");
  private static final Pattern BEHAVIOUR_AGENT =
      Pattern.compile("-javaagent:(?!.*(jacoco|mockito|byte-buddy|holdfast-)).*");

  private final TestRun run;
  private final Path projectRoot;
  private final List<String> options = new ArrayList<>();
  private final Map<String, String> properties = new TreeMap<>();

  TestJvm(TestRun run, Path projectRoot) {
    this.run = run;
    this.projectRoot = projectRoot;
    for (Iterator<String> arguments = run.jvmOptions().iterator(); arguments.hasNext(); ) {
      String option = arguments.next();
      if (TAKES_NEXT_ARGUMENT.matcher(option).matches() && arguments.hasNext()) {
        options.add(option + "=" + arguments.next());
      } else if (option.startsWith("-D")) {
        String[] parts = option.substring(2).split("=", 2);
        properties.put(parts[0], parts.length == 2 ? parts[1] : "");
      } else {
        options.add(option);
      }
    }
    properties.keySet().removeIf(WORKER_PROPERTY.asMatchPredicate());
  }

  /** The options for every worker that runs the module's code on a Java of this feature version. */
  public List<String> getWorkerOptions(int feature) {
    List<String> chosen = new ArrayList<>();
    options.stream()
        .filter(PROGRAM_OPTION.asMatchPredicate())
        .filter(option -> feature > 8 || !option.startsWith("--"))
        .forEach(chosen::add);
    properties.forEach(
        (name, value) -> {
          if (STARTUP_PROPERTY.matcher(name).matches()) {
            chosen.add("-D" + name + "=" + value);
          }
        });
    return chosen;
  }

  /** The further options for the run that reproduces the build. */
  public List<String> getBuildOnlyOptions() {
    return options.stream().filter(BUILD_ONLY_OPTION.asMatchPredicate()).toList();
  }

  /** The properties and variables with their real values. */
  public BuildSettings getAllSettings() {
    return getSettings((name, value) -> false);
  }

  /** Withholds the values that no test may contain: secrets, databases and this machine's paths. */
  BuildSettings getPortableSettings(Rules rules) {
    Secrets secrets = createSecrets(rules);
    return getSettings((name, value) -> isSecret(name, value, secrets) || isLocal(value));
  }

  public boolean hasSecrets(Rules rules) {
    Secrets secrets = createSecrets(rules);
    return Stream.concat(properties.entrySet().stream(), run.environment().entrySet().stream())
        .anyMatch(setting -> isSecret(setting.getKey(), setting.getValue(), secrets));
  }

  public Optional<String> getProperty(String name) {
    return Optional.ofNullable(properties.get(name));
  }

  /** Whether the Tape's agent is there from the start. */
  public boolean hasTapeAgent() {
    return options.stream().anyMatch(TAPE_AGENT.asMatchPredicate());
  }

  /** The jars of the agents that may change behaviour. No worker runs them. */
  List<String> getOmittedAgents() {
    return options.stream()
        .filter(BEHAVIOUR_AGENT.asMatchPredicate())
        .map(option -> option.split("=", 2)[0].replaceFirst(".*[:/\\\\]", ""))
        .toList();
  }

  private BuildSettings getSettings(BiPredicate<String, String> isWithheld) {
    BuildSettings settings = new BuildSettings();
    properties.forEach(
        (name, value) -> {
          if (!STARTUP_PROPERTY.matcher(name).matches()) {
            settings.properties.put(name, isWithheld.test(name, value) ? null : value);
          }
        });
    run.environment()
        .forEach(
            (name, value) ->
                settings.variables.put(name, isWithheld.test(name, value) ? null : value));
    return settings;
  }

  private static Secrets createSecrets(Rules rules) {
    return new Secrets(rules.secretNames(), rules.secretShapes(), rules.notSecretNames());
  }

  private static boolean isSecret(String name, String value, Secrets secrets) {
    return !value.equals(secrets.mask(name, value));
  }

  private boolean isLocal(String value) {
    File file = new File(value);
    return value.startsWith("jdbc:")
        || value.contains(projectRoot.toString())
        || value.contains(System.getProperty("user.home") + File.separator)
        || (file.isAbsolute() && file.getParent() != null && file.exists());
  }
}
