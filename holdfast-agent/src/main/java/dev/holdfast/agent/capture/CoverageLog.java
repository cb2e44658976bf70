package dev.holdfast.agent.capture;

import dev.holdfast.agent.bridge.HoldfastHooks;
import dev.holdfast.agent.probe.MethodSite;
import dev.holdfast.agent.probe.Sites;
import dev.holdfast.agent.recording.MethodCoverage;
import dev.holdfast.agent.recording.MethodCoverage.CaptureLoss;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Records the first hit of each method and branch, captured or not. A hit is written at once, so
 * that it survives a kill, except in a burst, whose remainder waits for the next capture or tick.
 */
final class CoverageLog {
  private static final int MAX_IMMEDIATE_WRITES_PER_TICK = 256;

  private final Sites sites;
  private final Journal journal;
  private final boolean[] loggedProbes = new boolean[HoldfastHooks.MARKS.length];
  private final Map<MethodSite, MethodCoverage> pending = new LinkedHashMap<>();
  private int immediateWriteCount;
  private boolean isShuttingDown;

  CoverageLog(Sites sites, Journal journal) {
    this.sites = sites;
    this.journal = journal;
  }

  boolean isLogged(int probe) {
    return loggedProbes[probe];
  }

  /** See {@link MethodCoverage} for the meaning of the last two parameters. */
  synchronized void logHit(int probe, boolean isDeferred, @Nullable OpenCapture enclosingCapture) {
    int index = sites.getCoverageIndex(probe);
    if (index >= 0) {
      MethodCoverage method = getPending(sites.method(probe));
      method.hits.set(index);
      method.deferredHits.set(index, isDeferred);
      if (index == MethodCoverage.ENTRY_INDEX && enclosingCapture != null) {
        method.enclosingCapture =
            enclosingCapture.method.signature.owner + '#' + enclosingCapture.method.signature.name;
      }
      if (isShuttingDown || immediateWriteCount++ < MAX_IMMEDIATE_WRITES_PER_TICK) {
        flush();
      }
    }
    loggedProbes[probe] = true;
  }

  synchronized void logCaptureLoss(MethodSite method, CaptureLoss loss) {
    getPending(method).captureLoss = loss;
  }

  synchronized void onTick() {
    immediateWriteCount = 0;
    flush();
  }

  /** The program's shutdown hooks may still run, and no further tick is certain. */
  synchronized void onShutdown() {
    isShuttingDown = true;
    flush();
  }

  synchronized void flush() {
    if (!pending.isEmpty()) {
      journal.addCoverage(pending.values());
      pending.clear();
    }
  }

  private MethodCoverage getPending(MethodSite site) {
    MethodCoverage method = pending.get(site);
    if (method == null) {
      method = site.createCoverage();
      pending.put(site, method);
    }
    return method;
  }
}
