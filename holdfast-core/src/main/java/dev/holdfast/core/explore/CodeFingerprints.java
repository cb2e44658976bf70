package dev.holdfast.core.explore;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.holdfast.agent.rules.Rules;
import dev.holdfast.core.program.ClassFiles;
import dev.holdfast.core.program.ClassIndex;
import dev.holdfast.core.project.Fingerprint;
import dev.holdfast.explore.search.Lookup;
import dev.holdfast.worker.guard.LookupListener.Kind;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;

/** Tells whether anything that a class can use has changed. */
final class CodeFingerprints {
  /** A class as a constant, or within a descriptor or signature. */
  private static final Pattern TYPE = Pattern.compile("L([^;<:]+)[;<]");

  private static final int UTF8_TAG = 1;
  private static final int LARGEST_READ = 1 << 20;
  private static final Pattern NO_RESOURCE =
      Pattern.compile(".*\\.(class|java)|(.*/)?\\..*|META-INF/(MANIFEST.MF|maven/.*)");

  private final Map<String, Integer> numbers = new HashMap<>();
  private final List<Long> contents = new ArrayList<>();
  private final List<BitSet> uses = new ArrayList<>();
  private final Map<Integer, BitSet> closures = new HashMap<>();
  private final Fingerprint surroundings = new Fingerprint();
  private final Map<String, Long> lookupResults = new HashMap<>();
  private final ClassIndex index;
  private final List<Path> ownEntries;

  /** Folders, and jars with an included class, count class by class. Other jars count whole. */
  CodeFingerprints(ClassIndex index, Rules rules) throws IOException {
    Set<Path> own = new HashSet<>(index.classPath().stream().filter(Files::isDirectory).toList());
    index.names().stream().filter(rules::includesClass).map(index::homeOf).forEach(own::add);
    this.index = index;
    ownEntries = index.classPath().stream().filter(own::contains).toList();
    for (Path entry : index.classPath()) {
      if (!own.contains(entry)) {
        surroundings.add(Long.toString(Fingerprint.of(entry)));
      } else if (Files.isDirectory(entry)) {
        addResources(entry.toFile(), "");
      } else {
        addResourcesOfJar(entry);
      }
    }
    List<String> names =
        index.names().stream().filter(name -> own.contains(index.homeOf(name))).toList();
    for (String name : names) {
      numbers.put(name.replace('.', '/'), uses.size());
      uses.add(new BitSet());
    }
    try (ClassFiles files = new ClassFiles(index)) {
      for (String name : names) {
        add(files.read(name));
      }
    }
  }

  /** Covers these classes, all that they name in turn, their subtypes, resources and libraries. */
  long of(List<String> classNames) {
    BitSet all = new BitSet();
    classNames.forEach(
        name -> all.or(closureOf(requireNonNull(numbers.get(name.replace('.', '/'))))));
    return surroundings.value() + all.stream().mapToLong(contents::get).sum();
  }

  /**
   * Whether {@link #of} may miss the target of this lookup: its caller's bytecode does not name it.
   */
  boolean isDynamic(Lookup lookup) {
    Integer caller = numbers.get(lookup.caller.replace('.', '/'));
    Integer target = numbers.get(lookup.name.replace('.', '/'));
    if (lookup.kind != Kind.LOAD_CLASS) {
      return true;
    } else if (target == null) {
      // A library's class counts with its jar. An absent class may be added.
      return !index.names().contains(lookup.name);
    }
    return caller == null || !uses.get(caller).get(target);
  }

  /** Covers what each lookup would find now. */
  long ofLookups(Collection<Lookup> lookups) {
    return lookups.stream()
        .mapToLong(
            lookup ->
                lookupResults.computeIfAbsent(
                    lookup.kind + lookup.name, key -> fingerprintResult(lookup)))
        .sum();
  }

  private long fingerprintResult(Lookup lookup) {
    Fingerprint result = new Fingerprint().add(lookup.name);
    if (lookup.kind == Kind.ENVIRONMENT_VARIABLE) {
      Map<String, String> variables = new TreeMap<>(System.getenv());
      result.add(String.valueOf(lookup.name.isEmpty() ? variables : variables.get(lookup.name)));
    } else if (lookup.kind == Kind.RESOURCE) {
      ownEntries.forEach(entry -> addResourceTree(entry, lookup.name, result));
    } else {
      String className = lookup.name.replaceAll("^\\[+L|;$", "");
      if (numbers.containsKey(className.replace('.', '/'))) {
        result.add(Long.toString(of(List.of(className))));
      }
    }
    return result.value();
  }

  /** A resource may be a directory, whose files the code can then list and read. */
  private static void addResourceTree(Path entry, String name, Fingerprint result) {
    try (FileSystem jar = Files.isDirectory(entry) ? null : FileSystems.newFileSystem(entry)) {
      Path root = jar == null ? entry : jar.getPath("/");
      Path resource = root.resolve(name).normalize();
      if (resource.startsWith(root.normalize()) && Files.exists(resource)) {
        try (Stream<Path> tree = Files.walk(resource)) {
          for (Path file : tree.filter(Files::isRegularFile).sorted().toList()) {
            result.add(root.relativize(file).toString());
            result.add(
                Files.size(file) > LARGEST_READ
                    ? Files.getLastModifiedTime(file).toString().getBytes(UTF_8)
                    : Files.readAllBytes(file));
          }
        }
      }
    } catch (IOException | UncheckedIOException | InvalidPathException unreadable) {
      result.add("unreadable");
    }
  }

  private BitSet closureOf(int start) {
    BitSet seen = new BitSet();
    Deque<Integer> open = new ArrayDeque<>(List.of(start));
    while (!open.isEmpty()) {
      int next = open.remove();
      if (closures.containsKey(next) && !seen.get(next)) {
        seen.or(closures.get(next));
      } else if (!seen.get(next)) {
        seen.set(next);
        uses.get(next).stream().forEach(open::add);
      }
    }
    closures.put(start, seen);
    return seen;
  }

  private void add(byte[] classFile) {
    int number = contents.size();
    contents.add(new Fingerprint().add(classFile).value());
    try {
      ClassReader reader = new ClassReader(classFile);
      for (String text : textsIn(reader, classFile)) {
        Stream.concat(
                Stream.of(text.replace('.', '/')),
                TYPE.matcher(text).results().map(type -> type.group(1)))
            .map(numbers::get)
            .filter(Objects::nonNull)
            .forEach(uses.get(number)::set);
      }
      // A search makes its inputs from subtypes too.
      Stream.concat(Stream.of(reader.getInterfaces()), Stream.ofNullable(reader.getSuperName()))
          .map(numbers::get)
          .filter(Objects::nonNull)
          .forEach(parent -> uses.get(parent).set(number));
    } catch (IllegalArgumentException | IndexOutOfBoundsException unreadable) {
      uses.get(number).set(0, uses.size());
    }
  }

  private static List<String> textsIn(ClassReader reader, byte[] classFile) {
    List<String> texts = new ArrayList<>();
    for (int item = 1; item < reader.getItemCount(); item++) {
      int at = reader.getItem(item);
      if (at > 0 && classFile[at - 1] == UTF8_TAG) {
        texts.add(new String(classFile, at + 2, reader.readUnsignedShort(at), UTF_8));
      }
    }
    return texts;
  }

  /** The class path may hold ".", so large files are not read and links to folders not followed. */
  private void addResources(File folder, String prefix) throws IOException {
    String[] names = requireNonNullElse(folder.list(), new String[0]);
    Arrays.sort(names);
    for (String name : names) {
      File file = new File(folder, name);
      if (NO_RESOURCE.matcher(prefix + name).matches()) {
        continue;
      }
      if (Files.isDirectory(file.toPath(), LinkOption.NOFOLLOW_LINKS)) {
        addResources(file, prefix + name + "/");
      } else if (file.isFile() && file.canRead()) {
        surroundings.add(
            prefix
                + name
                + (file.length() > LARGEST_READ
                    ? file.lastModified()
                    : Fingerprint.of(file.toPath())));
      }
    }
  }

  private void addResourcesOfJar(Path file) throws IOException {
    try (JarFile jar = new JarFile(file.toFile(), false)) {
      jar.stream()
          .filter(entry -> !entry.isDirectory() && !NO_RESOURCE.matcher(entry.getName()).matches())
          .forEach(entry -> surroundings.add(entry.getName() + entry.getCrc()));
      // Package gives these to the code without a lookup.
      Stream.ofNullable(jar.getManifest())
          .flatMap(manifest -> manifest.getMainAttributes().entrySet().stream())
          .map(Object::toString)
          .filter(attribute -> attribute.matches("(Implementation|Specification)-.*"))
          .forEach(surroundings::add);
    }
  }
}
