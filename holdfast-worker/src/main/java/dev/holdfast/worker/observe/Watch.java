package dev.holdfast.worker.observe;

import dev.holdfast.runtime.Statics;
import dev.holdfast.runtime.state.Fields;
import dev.holdfast.runtime.tape.Hub;
import dev.holdfast.worker.effects.World;
import dev.holdfast.worker.guard.Guards;
import dev.holdfast.worker.scenario.Run;
import dev.holdfast.worker.trace.ChanceOrder;
import dev.holdfast.worker.trace.FieldSite;
import dev.holdfast.worker.trace.Listener;
import dev.holdfast.worker.trace.MethodSite;
import dev.holdfast.worker.trace.ProgramLoader;
import dev.holdfast.worker.trace.Trace;
import java.lang.reflect.Field;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Hears one trial: the slots that it reaches, what its act writes, and what its queries read. */
final class Watch extends Listener {
  /** The part of the trial that is running. */
  enum Phase {
    ARRANGE,
    ACT,
    QUERY
  }

  /** One field of one object, or a whole array or JDK object. */
  static final class Place {
    final Object object;
    final @Nullable Field field;

    Place(Object object, @Nullable Field field) {
      this.object = object;
      this.field = field;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Place
          && ((Place) other).object == object
          && Objects.equals(((Place) other).field, field);
    }

    @Override
    public int hashCode() {
      return System.identityHashCode(object) * 31 + Objects.hashCode(field);
    }
  }

  private static final int MOST_PLACES = 20_000;

  final BitSet slots = new BitSet();
  final BitSet actSlots = new BitSet();
  final Set<Place> written = new LinkedHashSet<>();
  final Set<Field> changedStatics = new LinkedHashSet<>();

  /** Those of them that the run itself would not put back. */
  final Set<Field> leftChanged = new HashSet<>();

  final Statics undo = Statics.save();

  /**
   * What a thread local holds is never a mere cache: later tests on the thread would go on with it.
   */
  final Statics undoOfThreadLocals = Statics.save();

  /** What the current query read, and whether it changed an object that it had not made. */
  Set<Place> read = new HashSet<>();

  boolean queryWrote;

  /** What this run has set in a field that it keeps must not be taken for the value to put back. */
  @Nullable Run run;

  Phase phase = Phase.ARRANGE;
  long work;
  boolean initializerWasDenied;
  int denialsBeforeRun = Guards.denials();

  /** Whether the code went through a set or map whose order is down to chance. */
  boolean metChanceOrder;

  boolean reversesChanceOrder;
  boolean usedFonts;

  boolean caughtException;

  private final ClassLoader loader;
  private final SharedState shared;
  private final Map<Field, Number> numbersBefore = new LinkedHashMap<>();
  private final Set<FieldSite> staticsRead = Collections.newSetFromMap(new IdentityHashMap<>());
  private final IdentityHashMap<Object, Boolean> madeByQuery = new IdentityHashMap<>();
  private int denialsBeforeInitializer;

  Watch(ClassLoader loader, SharedState shared) {
    this.loader = loader;
    this.shared = shared;
  }

  void beginQuery() {
    phase = Phase.QUERY;
    read = new HashSet<>();
    queryWrote = false;
    if (!madeByQuery.isEmpty()) {
      madeByQuery.clear();
    }
  }

  @Override
  public void reached(int slot) {
    if (!Trace.isInitializing()) {
      work++;
      slots.set(slot);
      if (phase == Phase.ACT) {
        actSlots.set(slot);
      }
    }
  }

  @Override
  public void initializing() {
    denialsBeforeInitializer = Guards.denials();
  }

  @Override
  public void initialized(MethodSite initializer) {
    initializerWasDenied |= Guards.denials() != denialsBeforeInitializer;
  }

  @Override
  public void created(Object object) {
    if (phase == Phase.QUERY && madeByQuery.size() < MOST_PLACES) {
      madeByQuery.put(object, true);
    }
  }

  @Override
  public void reading(Object object, @Nullable FieldSite site) {
    if (phase == Phase.QUERY
        && site != null
        && read.size() < MOST_PLACES
        && !Trace.isInitializing()
        && !madeByQuery.containsKey(object)) {
      Field field = site.in(loader);
      if (field != null) {
        read.add(new Place(object, field));
      }
    }
  }

  @Override
  public void writing(Object object, @Nullable FieldSite site) {
    if (Trace.isInitializing() || Hub.drawsFor(object)) {
      return;
    }
    work++;
    Field holder = shared.holderOf(object);
    if (holder != null && World.readsStandardInput(holder, object)) {
      return;
    } else if (holder != null) {
      noteStaticChange(holder);
    } else if (phase == Phase.QUERY) {
      queryWrote |= !madeByQuery.containsKey(object);
    }
    if (phase == Phase.ACT && written.size() < MOST_PLACES) {
      written.add(new Place(object, site == null ? null : site.in(loader)));
    }
  }

  @Override
  public void readStatic(FieldSite site) {
    if (Trace.isInitializing()) {
      return;
    }
    Field field = site.in(loader);
    if (field != null && staticsRead.add(site)) {
      shared.noteRead(field);
    }
    if (field != null && phase == Phase.QUERY && changedStatics.contains(field)) {
      read.add(new Place(field.getDeclaringClass(), field));
    }
  }

  @Override
  public void writingStatic(FieldSite site) {
    Field field = Trace.isInitializing() ? null : site.in(loader);
    if (field == null) {
      return;
    }
    staticsRead.remove(site);
    boolean holdsValue = field.getType() == String.class || field.getType().isEnum();
    Object old = Fields.get(field, null);
    if (old != null && (field.getType() == int.class || field.getType() == long.class)) {
      numbersBefore.putIfAbsent(field, (Number) old);
    }
    // Making a singleton on first use is not worth undoing, and may be slow to do again.
    // After a denial it must be undone, or later runs would take a fallback that tests do not.
    if (old != null || holdsValue || Guards.denials() != denialsBeforeRun) {
      noteStaticChange(field);
    }
  }

  @Override
  public Object walking(Object walked) {
    if (!ChanceOrder.isIn(walked)) {
      return walked;
    }
    metChanceOrder = true;
    return reversesChanceOrder ? ChanceOrder.reversed(walked) : walked;
  }

  @Override
  public void onCatch(Throwable thrown) {
    caughtException = true;
  }

  @Override
  public void onFutureUse() {
    caughtException = true;
  }

  @Override
  public void usingFonts() {
    usedFonts = true;
  }

  /** The numbers that have changed in classes with no other change. No cache depends on them. */
  Map<Field, Number> counters() {
    Map<Field, Number> counters = new LinkedHashMap<>(numbersBefore);
    for (Field other : changedStatics) {
      if (!other.getType().isPrimitive()) {
        counters.keySet().removeIf(field -> field.getDeclaringClass() == other.getDeclaringClass());
      }
    }
    return counters;
  }

  static boolean isThreadLocal(Field field) {
    return ThreadLocal.class.isAssignableFrom(field.getType());
  }

  private boolean isKeptByRun(Field field) {
    return run != null && run.putsBack(field);
  }

  private void noteStaticChange(Field field) {
    if (changedStatics.add(field) && !isKeptByRun(field)) {
      leftChanged.add(field);
      (isThreadLocal(field) ? undoOfThreadLocals : undo)
          .keep(field.getDeclaringClass(), field.getName());
    }
    if (phase == Phase.ACT) {
      written.add(new Place(field.getDeclaringClass(), field));
    }
  }

  /** A wrapper that the query made, or a singleton: looking into it shows nothing of the act. */
  boolean isDetour(Object value) {
    return isSingleton(value)
        || (ProgramLoader.loaded(value.getClass()) && madeByQuery.containsKey(value));
  }

  boolean isSingleton(Object value) {
    return ProgramLoader.loaded(value.getClass()) && shared.isNearField(value);
  }

  /** Whether the act wrote the place, or changed the array or JDK object that it holds. */
  boolean wasWritten(Place place) {
    if (written.contains(place)) {
      return true;
    }
    Object held =
        place.field == null || place.object instanceof Class
            ? null
            : Fields.get(place.field, place.object);
    return held != null && written.contains(new Place(held, null));
  }
}
