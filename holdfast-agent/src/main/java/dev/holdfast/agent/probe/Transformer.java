package dev.holdfast.agent.probe;

import dev.holdfast.agent.edge.InlineMocks;
import dev.holdfast.agent.rules.Rules;
import dev.holdfast.runtime.secrets.Secrets;
import dev.holdfast.runtime.state.Types;
import dev.holdfast.runtime.tape.TapeSites;
import java.lang.instrument.ClassFileTransformer;
import java.net.URL;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodTooLargeException;

/** Sees every class that is loaded, and adds probes to the included ones. */
public final class Transformer implements ClassFileTransformer {
  /** Is told what loading classes brings to light. */
  public interface Findings {
    void codeSource(String url);

    void includedClass(String binaryName);

    void listening();

    void rules(Rules rules);

    void failure(String line);
  }

  /** Besides proxies, frameworks put these helpers in the program's packages while it runs. */
  private static final String[] GENERATED_MARKS = {
    "$$Lambda",
    "$$FastClassBy",
    "$HibernateInstantiator",
    "$HibernateAccessOptimizer",
    "_Accessor_",
    "_Instantiator_"
  };

  private final Sites sites;
  private final Scope scope;
  private final Findings findings;
  private final Secrets secretNames;
  private final Runnable onReachingOut;
  private final @Nullable ClassLoader platform = ClassLoader.getSystemClassLoader().getParent();
  private @Nullable URL lastLocation;

  public Transformer(Sites sites, Scope scope, Findings findings, Runnable onReachingOut) {
    this.onReachingOut = onReachingOut;
    this.sites = sites;
    this.scope = scope;
    this.findings = findings;
    Rules rules = scope.rules();
    secretNames =
        new Secrets(rules.secretNames(), Collections.<String>emptyList(), rules.notSecretNames());
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String internalName,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] bytes) {
    if (loader == null && internalName != null && reachesOut(internalName)) {
      onReachingOut.run();
    }
    if (loader == null
        && ("java/net/ServerSocket".equals(internalName)
            || "sun/nio/ch/ServerSocketChannelImpl".equals(internalName))) {
      findings.listening();
    }
    if (loader == null && internalName != null) {
      InlineMocks.onBootstrapClass(internalName);
    }
    if (internalName == null || !isPrograms(loader)) {
      return null;
    }
    String name = internalName.replace('/', '.');
    try {
      return noteSource(name, domain) ? transform(name, bytes) : null;
    } catch (RuntimeException | LinkageError e) {
      // The JVM would discard it silently.
      if (scope.rules().includesClass(name)) {
        findings.failure(name + " has no probes: " + (e.getMessage() == null ? e : e.getMessage()));
      }
      return null;
    }
  }

  /** For a class that was loaded before the agent: whether it needs to be transformed again. */
  public boolean needsProbes(Class<?> loaded) {
    return isPrograms(loaded.getClassLoader())
        && !loaded.isArray()
        && noteSource(loaded.getName(), loaded.getProtectionDomain())
        && scope.rules().includesClass(loaded.getName());
  }

  /**
   * Whether the JDK loads this class only for a socket or a process, at which a replay would stop.
   */
  private static boolean reachesOut(String internalName) {
    return internalName.equals("java/lang/ProcessImpl")
        || internalName.equals("java/net/SocksSocketImpl")
        || internalName.equals("sun/nio/ch/NioSocketImpl")
        || internalName.equals("sun/nio/ch/SocketChannelImpl")
        || internalName.equals("sun/nio/ch/ServerSocketChannelImpl");
  }

  private static boolean isGenerated(String name) {
    for (String mark : GENERATED_MARKS) {
      if (name.contains(mark)) {
        return true;
      }
    }
    return false;
  }

  private boolean isPrograms(@Nullable ClassLoader loader) {
    return loader != null && loader != platform && loader != Transformer.class.getClassLoader();
  }

  /** Returns false for a class that is not part of the program as it lies on disk. */
  private boolean noteSource(String name, @Nullable ProtectionDomain domain) {
    if (name.equals("dev.holdfast.agent.Agent")
        || name.startsWith("sun.reflect.")
        || name.startsWith("jdk.internal.")
        || isGenerated(name)
        || Types.isProxyName(name)) {
      return false;
    }
    CodeSource source = domain == null ? null : domain.getCodeSource();
    URL location = source == null ? null : source.getLocation();
    if (location != null && location != lastLocation) {
      if (location.getProtocol().equals("jrt")) {
        return false;
      }
      findings.codeSource(location.toString());
      lastLocation = location;
    }
    return true;
  }

  private byte @Nullable [] transform(String name, byte[] bytes) {
    ClassReader reader = new ClassReader(bytes);
    Rules annotated = RecordedAnnotations.in(reader);
    if (annotated != null) {
      scope.addAnnotated(annotated);
    }
    if ((name.indexOf('.') < 0 && scope.addGuessed(name)) || annotated != null) {
      findings.rules(scope.rulesForTests());
    }
    Rules rules = scope.rules();
    boolean isMainClass = name.equals(scope.mainClass);
    if (rules.includesClass(name)) {
      findings.includedClass(name);
    } else if (!isMainClass) {
      return null;
    }
    boolean getsTape = TapeSites.covers(reader.getClassName()) && TapeSites.mayHaveSites(reader);
    Set<String> tooLarge = new HashSet<>();
    while (true) {
      ClassWriter writer = new ClassWriter(reader, 0);
      ClassVisitor last = getsTape ? TapeSites.listeningVisitor(writer) : writer;
      SecretProbes secretProbes = new SecretProbes(last, secretNames);
      last = rules.masksSecrets() ? secretProbes : last;
      reader.accept(new ClassProbes(last, reader, sites, rules, isMainClass, tooLarge), 0);
      try {
        return secretProbes.addProbes(writer.toByteArray());
      } catch (MethodTooLargeException e) {
        if (!tooLarge.add(e.getMethodName() + e.getDescriptor())) {
          throw e;
        }
        findings.failure(name + '#' + e.getMethodName() + " has no probes: it would pass 64 KB");
      }
    }
  }
}
