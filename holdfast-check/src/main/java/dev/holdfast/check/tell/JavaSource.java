package dev.holdfast.check.tell;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;

/** A parsed source file. Syntax newer than this JDK spoils only the statement that uses it. */
public final class JavaSource {
  private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
  private static final JavaFileManager FILES = JAVAC.getStandardFileManager(null, null, null);

  private final String text;
  private final CompilationUnitTree root;
  private final SourcePositions positions;

  public JavaSource(String text) {
    this.text = text;
    JavaFileObject file =
        new SimpleJavaFileObject(URI.create("string:///Source.java"), JavaFileObject.Kind.SOURCE) {
          @Override
          public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text;
          }
        };
    List<String> options = List.of("-proc:none", "-XDallowStringFolding=false");
    JavacTask task =
        (JavacTask) JAVAC.getTask(null, FILES, diagnostic -> {}, options, null, List.of(file));
    try {
      root = task.parse().iterator().next();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    positions = Trees.instance(task).getSourcePositions();
  }

  public String text() {
    return text;
  }

  public CompilationUnitTree root() {
    return root;
  }

  public int start(Tree tree) {
    return (int) positions.getStartPosition(root, tree);
  }

  public int end(Tree tree) {
    return (int) positions.getEndPosition(root, tree);
  }

  public String text(Tree tree) {
    return text.substring(start(tree), end(tree));
  }

  public int lineAt(int position) {
    return (int) root.getLineMap().getLineNumber(position);
  }

  public boolean spans(Tree tree, int line) {
    return end(tree) > 0 && lineAt(start(tree)) <= line && line <= lineAt(end(tree) - 1);
  }

  public boolean encloses(Tree outer, Tree inner) {
    return start(outer) <= start(inner) && end(inner) <= end(outer);
  }

  /** The nodes of one kind in a tree, each after those inside it: the order of evaluation. */
  public <T extends Tree> List<T> find(Class<T> kind, Tree within) {
    List<T> found = new ArrayList<>();
    new TreeScanner<@Nullable Void, @Nullable Void>() {
      @Override
      public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
        super.scan(tree, null);
        if (kind.isInstance(tree)) {
          found.add(kind.cast(tree));
        }
        return null;
      }
    }.scan(within, null);
    return found;
  }
}
