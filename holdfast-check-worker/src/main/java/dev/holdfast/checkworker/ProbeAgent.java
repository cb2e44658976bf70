package dev.holdfast.checkworker;

import java.io.File;
import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.security.ProtectionDomain;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Swaps in the probed copy of a class, which the controller put in the folder "probed" beside the
 * class folder. The class path itself stays plain, for tests that look at it.
 */
public final class ProbeAgent implements ClassFileTransformer {
  static volatile List<String> folders = Collections.emptyList();
  static volatile ClassLoader testLoader = ClassLoader.getSystemClassLoader();
  static volatile boolean escaped;

  private ProbeAgent() {}

  public static void premain(@Nullable String options, Instrumentation instrumentation) {
    instrumentation.addTransformer(new ProbeAgent());
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] original) {
    if (name == null || redefined != null || domain == null || domain.getCodeSource() == null) {
      return null;
    }
    URL location = domain.getCodeSource().getLocation();
    if (location == null
        || !location.getProtocol().equals("file")
        || !location.getPath().endsWith("/")) {
      return null;
    }
    try {
      File folder = new File(location.toURI());
      if (!folders.contains(folder.getPath())) {
        return null;
      }
      if (loader != testLoader) {
        // Mocks and proxies borrow the code source of the class that they stand for.
        escaped |= !(loader instanceof ProjectLoader) && new File(folder, name + ".class").isFile();
        return null;
      }
      File probed = new File(folder.getParentFile(), "probed/" + name + ".class");
      return probed.isFile() ? Files.readAllBytes(probed.toPath()) : null;
    } catch (IOException | URISyntaxException e) {
      escaped = true;
      return null;
    }
  }
}
