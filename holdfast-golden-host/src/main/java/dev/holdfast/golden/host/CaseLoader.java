package dev.holdfast.golden.host;

import java.net.URL;
import java.net.URLClassLoader;
import java.security.CodeSource;
import java.security.cert.Certificate;
import java.util.jar.Manifest;

/** Defines the program's classes afresh, which gives one case its own static state. */
final class CaseLoader extends URLClassLoader {
  static {
    registerAsParallelCapable();
  }

  private final Program program;

  CaseLoader(Program program) {
    super(program.urls(), getSystemClassLoader().getParent());
    this.program = program;
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (name.equals(Hooks.class.getName())) {
      return Hooks.class;
    }
    if (!program.hasDefined(name)) {
      return super.loadClass(name, resolve);
    }
    // Asking the parent first would cost an exception for each class of each case.
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : findClass(name);
    }
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    Program.Definition definition = program.definition(name).orElse(null);
    if (definition == null) {
      throw new ClassNotFoundException(name);
    }
    int dot = name.lastIndexOf('.');
    if (definition.manifest != null && dot > 0) {
      definePackageOnce(name.substring(0, dot), definition.manifest, definition.origin);
    }
    CodeSource source = new CodeSource(definition.origin, (Certificate[]) null);
    return defineClass(name, definition.bytes, 0, definition.bytes.length, source);
  }

  private synchronized void definePackageOnce(String name, Manifest manifest, URL origin) {
    if (getPackage(name) == null) {
      definePackage(name, manifest, origin);
    }
  }
}
