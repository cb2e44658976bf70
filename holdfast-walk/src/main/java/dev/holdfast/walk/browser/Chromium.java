package dev.holdfast.walk.browser;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.holdfast.core.BadInput;
import dev.holdfast.core.settings.Settings;
import dev.holdfast.walk.Programs;
import dev.holdfast.worker.guard.FileTrees;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A Chromium or Chrome of our own, with an empty profile, that reaches only the allowed hosts. */
public final class Chromium implements Closeable {
  private static final List<String> PROGRAMS =
      List.of(
          "chromium",
          "chromium-browser",
          "google-chrome",
          "google-chrome-stable",
          "chrome",
          "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
          "/Applications/Chromium.app/Contents/MacOS/Chromium");

  private static final List<String> FLAGS =
      List.of(
          "--remote-debugging-port=0",
          "--no-startup-window",
          "--no-first-run",
          "--no-default-browser-check",
          "--disable-gpu",
          "--disable-quic",
          "--disable-background-networking",
          "--disable-component-update",
          "--disable-sync",
          "--disable-extensions",
          "--disable-breakpad",
          "--disable-hang-monitor",
          "--disable-smooth-scrolling",
          "--disable-ipc-flooding-protection",
          "--disable-renderer-backgrounding",
          "--disable-backgrounding-occluded-windows",
          "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
          "--deny-permission-prompts",
          "--password-store=basic",
          "--use-mock-keychain",
          "--mute-audio",
          "--lang=en-US",
          // The rest halve the cost of a reload, with which every walk begins, and keep each step
          // from waiting for the next frame.
          "--in-process-gpu",
          "--enable-features=NetworkServiceInProcess2",
          "--disable-features=RenderDocument,BackForwardCache,PaintHolding,"
              + "ProactivelySwapBrowsingInstance,SpareRendererForSitePerProcess,Translate,"
              + "OptimizationHints,MediaRouter,AutofillServerCommunication,HttpsUpgrades,"
              + "WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,WebUIReloadButton,"
              + "PreloadTopChromeWebUI,DeferRendererTasksAfterInput");

  /**
   * A browser ends when its debugging pipe closes. Nothing is sent through this one: it is the
   * shell's input, which closes however Holdfast ends. Java cannot hand on descriptors 3 and 4.
   */
  private static final String TETHER =
      "\"$@\" --remote-debugging-pipe 3<&0 4>/dev/null; rm -rf \"$0\" || { sleep 1; rm -rf \"$0\"; }";

  private final FilteringProxy proxy;
  private final Path folder = Files.createTempDirectory("holdfast-browser");
  private final Thread onExit = new Thread(this::stop);
  private final Process process;
  private final DevTools devTools;

  /** The browser that the settings name, or else the first on the PATH. */
  public static Optional<Path> find(@Nullable String named) {
    return (named == null ? PROGRAMS.stream() : Stream.of(named))
        .flatMap(name -> Programs.find(name).stream())
        .findFirst();
  }

  public static Path require(@Nullable String named) {
    return find(named)
        .orElseThrow(
            () ->
                new BadInput(
                    named == null
                        ? "There is no Chromium or Chrome on the PATH."
                        : "There is no browser at " + named + ".",
                    "Install one (on Debian: apt install chromium), or name it as browser under [walk] in "
                        + Settings.FILE_NAME
                        + "."));
  }

  public Chromium(Path program, Hosts hosts, boolean headed) throws IOException {
    this(program, hosts, WriteConsent.denyAll(), headed);
  }

  public Chromium(Path program, Hosts hosts, WriteConsent consent, boolean headed)
      throws IOException {
    proxy = new FilteringProxy(hosts, consent);
    List<String> command = new ArrayList<>();
    if (File.separatorChar == '/') {
      command.addAll(List.of("/bin/sh", "-c", TETHER, folder.toString()));
    }
    command.add(program.toString());
    command.addAll(FLAGS);
    command.add("--user-data-dir=" + folder.resolve("profile"));
    command.add("--proxy-server=http://127.0.0.1:" + proxy.getPort());
    // "<-loopback>" takes away the exceptions that are built in, which include link-local hosts.
    command.add(
        hosts.all().stream()
            .map(host -> ";http://" + host + ";https://" + host)
            .collect(Collectors.joining("", "--proxy-bypass-list=<-loopback>", "")));
    if (!headed) {
      command.add("--headless");
    }
    if (System.getProperty("user.name").equals("root")) {
      command.add("--no-sandbox");
    }
    File log = Files.createFile(folder.resolve("log")).toFile();
    // Opened first, since the folder goes with a browser that fails to start.
    try (InputStream output = new FileInputStream(log)) {
      process = new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log).start();
      Runtime.getRuntime().addShutdownHook(onExit);
      HttpClient client =
          HttpClient.newBuilder()
              .proxy(HttpClient.Builder.NO_PROXY)
              .executor(Runnable::run)
              .build();
      devTools = new DevTools(client, awaitAddress(program, output));
    }
  }

  public DevTools devTools() {
    return devTools;
  }

  /** A folder that lasts as long as the browser. */
  public Path scratchFolder() {
    return folder;
  }

  private URI awaitAddress(Path program, InputStream log) throws IOException {
    Pattern announcement = Pattern.compile("DevTools listening on (ws://\\S+)\\R");
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    try {
      for (int tries = 0; tries < 6000; tries++) {
        boolean ended = process.waitFor(10, TimeUnit.MILLISECONDS);
        log.transferTo(output);
        Matcher address = announcement.matcher(output.toString(UTF_8));
        if (address.find()) {
          return URI.create(address.group(1));
        }
        if (ended) {
          break;
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    close();
    throw new BadInput(
        program + " did not start.\n" + output.toString(UTF_8).strip(),
        "Check that it is Chromium or Chrome, and that --headed has a display to use.");
  }

  private void stop() {
    removeSocket();
    List<ProcessHandle> family =
        Stream.concat(Stream.of(process.toHandle()), process.descendants()).toList();
    family.forEach(ProcessHandle::destroyForcibly);
    process.onExit().join();
    for (int tries = 0; tries < 5 && Files.exists(folder); tries++) {
      try {
        FileTrees.delete(folder);
      } catch (IOException | UncheckedIOException stillBeingWritten) {
        // A helper process that is still dying may add a file.
      }
    }
  }

  /** The browser keeps a socket outside its profile, which it cannot remove when it is killed. */
  private void removeSocket() {
    try {
      Path socket = Files.readSymbolicLink(folder.resolve("profile/SingletonSocket"));
      Files.delete(socket);
      Files.delete(socket.resolveSibling("SingletonCookie"));
      Files.delete(requireNonNull(socket.getParent()));
    } catch (IOException none) {
      // It has ended by itself, or keeps no such socket on this platform.
    }
  }

  @Override
  public void close() throws IOException {
    Runtime.getRuntime().removeShutdownHook(onExit);
    stop();
    proxy.close();
  }
}
