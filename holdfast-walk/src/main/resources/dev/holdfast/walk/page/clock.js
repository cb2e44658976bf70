// A clock that moves only when the walker says so, with the timers that hang on it.

/** @typedef {import("./dom.js").Realm} Realm */
/** @typedef {{realm: Realm, run: () => void, due: number, delay: number, repeats: boolean}} Timer */

const FRAME_MILLIS = 16;

/** After so many callbacks in one advance, loops get one more turn at its end, as in a background tab. */
const MOST_CALLBACKS = 120;

export const clock = { now: 0 };

/** @type {Map<number, Timer>} */
const timers = new Map();
let lastTimerId = 0;

/** @param {Realm} realm @param {() => void} run @param {unknown} delay @param {boolean} repeats */
function schedule(realm, run, delay, repeats) {
  const millis = Math.max(Number(delay) | 0, repeats ? 4 : 0);
  timers.set(++lastTimerId, { realm, run, due: clock.now + millis, delay: millis, repeats });
  return lastTimerId;
}

/** @param {Realm} realm */
export function virtualizeTime(realm) {
  const origin = clock.now;
  let reads = 0;
  let readAt = clock.now;
  const now = () => {
    if (readAt !== clock.now) reads = 0;
    // Code that spins until some time has passed must see it pass.
    if (++reads > 10_000) clock.now++;
    return (readAt = clock.now);
  };
  const RealDate = realm.Date;
  RealDate.now = now;
  realm.Date = RealDate.prototype.constructor = new Proxy(RealDate, {
    apply: () => new RealDate(now()).toString(),
    construct: (target, parts, newTarget) =>
      Reflect.construct(target, parts.length > 0 ? parts : [now()], newTarget),
  });
  realm.performance.now = () => now() - origin;

  /** @param {boolean} repeats */
  const timerFunction =
    (repeats) =>
    (
      /** @type {TimerHandler} */ handler,
      /** @type {unknown} */ delay,
      /** @type {unknown[]} */ ...rest
    ) =>
      schedule(
        realm,
        () =>
          typeof handler === "function" ? handler.apply(realm, rest) : realm.eval(String(handler)),
        delay,
        repeats,
      );
  const cancel = (/** @type {unknown} */ id) => void timers.delete(Number(id));
  const idle = { didTimeout: false, timeRemaining: () => FRAME_MILLIS };
  Object.assign(realm, {
    setTimeout: timerFunction(false),
    setInterval: timerFunction(true),
    requestAnimationFrame: (/** @type {FrameRequestCallback} */ callback) =>
      schedule(realm, () => callback(now() - origin), FRAME_MILLIS, false),
    requestIdleCallback: (/** @type {IdleRequestCallback} */ callback) =>
      schedule(realm, () => callback(idle), 1, false),
    clearTimeout: cancel,
    clearInterval: cancel,
    cancelAnimationFrame: cancel,
    cancelIdleCallback: cancel,
  });
}

/**
 * Moves the clock on, and runs each timer that falls due as a task of its own.
 * @param {number} millis
 * @param {() => Promise<void>} rest waits for what a callback set going
 * @returns {Promise<number>} the longest delay among the timers that ran
 */
export async function advance(millis, rest) {
  const end = clock.now + millis;
  let longest = 0;
  for (let count = 0; count < 2 * MOST_CALLBACKS; count++) {
    const [id, timer] = earliest();
    if (!timer || timer.due > end) break;
    clock.now = count < MOST_CALLBACKS ? Math.max(clock.now, timer.due) : Math.max(clock.now, end);
    if (timer.repeats && !timer.realm.closed) timer.due = clock.now + timer.delay;
    else timers.delete(id);
    if (timer.realm.closed) continue;
    longest = Math.max(longest, timer.delay);
    try {
      timer.run();
    } catch (error) {
      timer.realm.reportError(error);
    }
    await rest();
  }
  clock.now = Math.max(clock.now, end);
  return longest;
}

/** @returns {[number, Timer | undefined]} */
function earliest() {
  /** @type {[number, Timer | undefined]} */
  let first = [0, undefined];
  for (const entry of timers) if (!first[1] || entry[1].due < first[1].due) first = entry;
  return first;
}

/** The distinct delays of the timers now waiting, shortest first. */
export const pendingDelays = () =>
  [...new Set([...timers.values()].map((timer) => timer.delay))].sort((a, b) => a - b);
