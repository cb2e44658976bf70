package dev.holdfast.agent.jvm;

import dev.holdfast.agent.recording.Launch;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import org.jspecify.annotations.Nullable;

/** Works out how this JVM was started. */
public final class CommandLine {
  private static final String[] KEPT_OPTIONS = {
    "-D", "--add-opens=", "--add-exports=", "--enable-preview", "-Xss", "-ea", "-enableassertions"
  };
  private static final String[] LAUNCHER_PROPERTIES = {
    "-Djava.class.path=", "-Dsun.java.", "-Djdk.module.", "-Dapplication.home=", "-Denv.class.path="
  };

  private final String command = System.getProperty("sun.java.command", "");
  private final List<String> jvmOptions;
  private final String classPath;
  private final Attributes manifest = new Attributes();

  public CommandLine(List<String> jvmOptions) throws IOException {
    this.jvmOptions = jvmOptions;
    classPath = withoutAgents(System.getProperty("java.class.path", ""), jvmOptions);
    if (isJar()) {
      try (JarFile jar = new JarFile(classPath, false)) {
        Manifest found = jar.getManifest();
        if (found != null) {
          manifest.putAll(found.getMainAttributes());
        }
      }
    }
  }

  /** The class whose main is the program's own, or null if the command does not say. */
  public @Nullable String mainClass() {
    if (isJar()) {
      String behindLauncher = manifest.getValue("Start-Class");
      String name = behindLauncher != null ? behindLauncher : manifest.getValue("Main-Class");
      return name == null ? null : name.trim().replace('/', '.');
    }
    String first = command.split(" ", 2)[0];
    String module = System.getProperty("jdk.module.main");
    if (module == null) {
      return first.isEmpty() ? null : first.replace('/', '.');
    }
    return first.startsWith(module + "/")
        ? first.substring(module.length() + 1)
        : declaredMainClass(module);
  }

  /** Everything but main and its arguments, which are known once it starts. Nothing is masked. */
  public Launch launch() {
    Launch launch = new Launch();
    launch.javaHome = System.getProperty("java.home");
    launch.javaVersion = JdkAccess.featureVersion();
    launch.workingFolder = new File("").getAbsolutePath();
    addPaths(classPath, launch.classPath);
    addPaths(System.getProperty("jdk.module.path", ""), launch.modulePath);
    for (String option : jvmOptions) {
      if (startsWithAny(option, KEPT_OPTIONS) && !startsWithAny(option, LAUNCHER_PROPERTIES)) {
        launch.options.add(option);
      }
    }
    addManifestOptions("Add-Opens", "--add-opens=", launch);
    addManifestOptions("Add-Exports", "--add-exports=", launch);
    return launch;
  }

  // Java 8 adds each agent's jar to the property.
  private static String withoutAgents(String classPath, List<String> jvmOptions) {
    String rest = classPath;
    for (int i = jvmOptions.size() - 1; i >= 0; i--) {
      if (jvmOptions.get(i).startsWith("-javaagent:")) {
        String jar = jvmOptions.get(i).substring("-javaagent:".length()).split("=", 2)[0];
        if (rest.endsWith(File.pathSeparator + jar)) {
          rest = rest.substring(0, rest.length() - jar.length() - 1);
        }
      }
    }
    return rest;
  }

  // With -jar, the command starts with the jar's path, which may hold spaces.
  private boolean isJar() {
    return (command + " ").startsWith(classPath + " ") && new File(classPath).isFile();
  }

  private void addManifestOptions(String attribute, String option, Launch launch) {
    String packages = manifest.getValue(attribute);
    if (packages != null && launch.javaVersion > 8) {
      for (String name : packages.split(" ")) {
        if (!name.isEmpty()) {
          launch.options.add(option + name + "=ALL-UNNAMED");
        }
      }
    }
  }

  private static @Nullable String declaredMainClass(String moduleName) {
    try {
      Class<?> layers = Class.forName("java.lang.ModuleLayer");
      Object boot = layers.getMethod("boot").invoke(null);
      Object module =
          call(layers.getMethod("findModule", String.class).invoke(boot, moduleName), "get");
      return (String) call(call(call(module, "getDescriptor"), "mainClass"), "get");
    } catch (ReflectiveOperationException e) {
      return null;
    }
  }

  private static Object call(Object target, String method) throws ReflectiveOperationException {
    return target.getClass().getMethod(method).invoke(target);
  }

  private static void addPaths(String paths, List<String> absolute) {
    for (String path : paths.split(File.pathSeparator)) {
      if (!path.isEmpty()) {
        absolute.add(new File(path).getAbsolutePath());
      }
    }
  }

  private static boolean startsWithAny(String option, String[] prefixes) {
    for (String prefix : prefixes) {
      if (option.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }
}
