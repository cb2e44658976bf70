package dev.holdfast.check;

import dev.holdfast.core.BadInput;
import dev.holdfast.core.Progress;
import dev.holdfast.core.WorkFolder;
import dev.holdfast.core.diff.Side;
import dev.holdfast.core.settings.Settings;
import dev.holdfast.worker.guard.FileTrees;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;

/**
 * A project compiled twice: as a git commit holds it, and as it is now.
 *
 * @param ownClasses patterns for the packages of the project's own classes
 */
public record Revisions(Side old, Side fresh, Set<String> ownClasses) {
  private static final String NEXT_MOVE =
      "Run this in a git repository, and name a commit, branch or tag of it.";

  /** Leaves the working tree and git's index as they are. */
  public static Revisions since(String reference, Settings settings, Path here, Progress progress)
      throws IOException {
    Path top = Path.of(git(here, Map.of(), "rev-parse", "--show-toplevel")).toRealPath();
    String commit =
        git(here, Map.of(), "rev-parse", "--verify", "--end-of-options", reference + "^{commit}");
    WorkFolder work = WorkFolder.in(settings.folder());
    try (Closeable ignored = work.lock("diff")) {
      Path folder = work.folder("diff");
      Path tree = checkOut(top, commit, folder.resolve(commit.substring(0, 12)));
      CheckSettings given = settings.section("check", CheckSettings.class);
      Location current = new Location(top, given, here, settings.folder().toRealPath());
      Location committed = current.moveTo(tree);
      if (!committed.openSource().root().startsWith(tree)) {
        throw new BadInput(
            reference + " does not hold this project's build file.",
            "Name a later commit, or build both yourself and give --old and --new.");
      }
      Set<String> own = new TreeSet<>();
      RevisionCompiler oldCompiler =
          new RevisionCompiler(
              "The sources of " + reference, tree.resolveSibling("build"), own, progress);
      Side old = oldCompiler.compile(committed.openSource(), committed.here(), () -> committed);
      RevisionCompiler newCompiler =
          new RevisionCompiler("The sources", folder.resolve("now"), new HashSet<>(), progress);
      Side fresh =
          newCompiler.compile(
              current.openSource(),
              here,
              () -> current.moveTo(copyWorkingTree(top, folder.resolve("working-tree"))));
      return new Revisions(old, fresh, own);
    }
  }

  /** A copy of the repository, with the working directory and the settings inside it. */
  record Location(Path top, CheckSettings settings, Path here, Path settingsDirectory) {
    ProjectSource openSource() throws IOException {
      return new ProjectSource(settings, here, settingsDirectory);
    }

    Location moveTo(Path newTop) throws IOException {
      UnaryOperator<Path> move =
          path -> path.startsWith(top) ? newTop.resolve(top.relativize(path)) : path;
      return new Location(
          newTop,
          settings.moved(move),
          Files.createDirectories(move.apply(here)),
          Files.createDirectories(move.apply(settingsDirectory)));
    }
  }

  /** Copies the files that git does not ignore, so that no earlier build's output comes along. */
  private static Path copyWorkingTree(Path top, Path copy) throws IOException {
    FileTrees.delete(copy);
    String names =
        git(top, Map.of(), "ls-files", "-z", "--cached", "--others", "--exclude-standard");
    for (String name : new TreeSet<>(List.of(names.split("\0")))) {
      Path file = top.resolve(name);
      if (Files.isRegularFile(file) || Files.isSymbolicLink(file)) {
        Files.createDirectories(Objects.requireNonNull(copy.resolve(name).getParent()));
        Files.copy(
            file,
            copy.resolve(name),
            StandardCopyOption.COPY_ATTRIBUTES,
            LinkOption.NOFOLLOW_LINKS);
      }
    }
    return Files.createDirectories(copy).toRealPath();
  }

  private static Path checkOut(Path top, String commit, Path folder) throws IOException {
    Path tree = folder.resolve("tree");
    if (!Files.isDirectory(tree)) {
      FileTrees.delete(folder);
      Path partial = Files.createDirectories(folder.resolve("partial"));
      Map<String, String> ownIndex = Map.of("GIT_INDEX_FILE", folder.resolve("index").toString());
      git(top, ownIndex, "read-tree", commit);
      git(top, ownIndex, "checkout-index", "--all", "--prefix=" + partial + File.separator);
      Files.move(partial, tree, StandardCopyOption.ATOMIC_MOVE);
    }
    return tree.toRealPath();
  }

  private static String git(Path folder, Map<String, String> environment, String... words)
      throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder("git").directory(folder.toFile()).redirectErrorStream(true);
    builder.command().addAll(List.of(words));
    builder.environment().putAll(environment);
    Process process;
    try {
      process = builder.start();
    } catch (IOException e) {
      throw new BadInput(
          "Cannot run git: " + e.getMessage(), "Install git, or give --old and --new.", e);
    }
    String said =
        new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip();
    if (process.onExit().join().exitValue() != 0) {
      throw new BadInput("git " + String.join(" ", words) + " failed: " + said, NEXT_MOVE);
    }
    // Any warnings come first.
    return said.substring(said.lastIndexOf('\n') + 1);
  }
}
