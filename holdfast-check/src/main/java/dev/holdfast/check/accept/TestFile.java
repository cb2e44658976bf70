package dev.holdfast.check.accept;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import dev.holdfast.check.tell.JavaSource;
import dev.holdfast.core.AtomicFiles;
import dev.holdfast.core.BadInput;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A test's source as it was read. Nothing is written to it before the very end. */
final class TestFile {
  private final Path path;
  private final Charset encoding;
  private final byte[] bytes;
  private final JavaSource original;

  TestFile(Path path, Charset encoding) throws IOException {
    this.path = path;
    this.encoding = encoding;
    bytes = Files.readAllBytes(path);
    original = new JavaSource(new String(bytes, encoding));
    if (!Arrays.equals(original.text().getBytes(encoding), bytes)) {
      throw new BadInput(
          path + " is not " + encoding + " text, so rewriting it would damage it.",
          "Save it as " + encoding + ", or tell the compiler its encoding.");
    }
  }

  Path path() {
    return path;
  }

  JavaSource original() {
    return original;
  }

  /** The methods of its named classes. Edits to their bodies keep this order. */
  static List<MethodTree> methodsOf(JavaSource source) {
    List<MethodTree> methods = new ArrayList<>();
    for (ClassTree type : source.find(ClassTree.class, source.root())) {
      type.getMembers().stream()
          .filter(member -> member instanceof MethodTree && !type.getSimpleName().isEmpty())
          .forEach(member -> methods.add((MethodTree) member));
    }
    return methods;
  }

  /** The text with those of the rewrites that are of this file. */
  String with(Collection<Rewrite> rewrites) {
    List<MethodTree> methods = methodsOf(original);
    List<Edit> edits = new ArrayList<>();
    Set<String> imports = new HashSet<>();
    for (Rewrite rewrite : rewrites) {
      if (rewrite.file == this) {
        MethodTree method = methods.get(rewrite.methodIndex);
        edits.add(new Edit(original.start(method), original.end(method), rewrite.text));
        imports.addAll(rewrite.imports);
      }
    }
    return edits.isEmpty()
        ? original.text()
        : Imports.tidy(original, Edit.apply(original.text(), edits), imports);
  }

  void write(String text) throws IOException {
    if (!Arrays.equals(Files.readAllBytes(path), bytes)) {
      throw new BadInput(
          path + " was edited meanwhile, and has been left as it is.", "Run the command again.");
    }
    AtomicFiles.write(path, text.getBytes(encoding));
  }
}
