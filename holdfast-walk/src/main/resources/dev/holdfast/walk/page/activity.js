// Waits for the work that the page has under way: requests, files, databases and rendering.

import { typesHeard } from "./listeners.js";

/** @typedef {import("./dom.js").Realm} Realm */

/** A request that takes longer is taken for a long poll, and not waited for again. */
const PATIENCE_MILLIS = 2000;

const realTimeout = setTimeout.bind(window);
const realFrame = requestAnimationFrame.bind(window);
const listen = EventTarget.prototype.addEventListener;
const channel = new MessageChannel();

/** @type {Map<Promise<unknown>, string>} */
const underWay = new Map();

/** @type {Set<string>} */
export const longPolls = new Set();

/** @type {(() => void)[]} */
const awaitingTask = [];
channel.port1.onmessage = () => awaitingTask.shift()?.();

let observesLayout = false;
let openPopups = 0;

/** @returns {Promise<void>} */
const nextTask = () =>
  new Promise((resolve) => {
    awaitingTask.push(resolve);
    channel.port2.postMessage(0);
  });

/** @param {number} millis */
export const realDelay = (millis) => new Promise((resolve) => realTimeout(resolve, millis));

/** @param {string} name @returns {() => void} to be called when the work ends */
function begin(name) {
  let end = () => {};
  const work = new Promise((resolve) => {
    end = () => resolve(underWay.delete(work));
  });
  if (!longPolls.has(name)) underWay.set(work, name);
  return end;
}

/** @param {unknown} address */
const pathOf = (address) => String(/** @type {Request} */ (address)?.url ?? address).split("?")[0];

/** @param {Realm} realm */
export function watchActivity(realm) {
  /** @param {any} owner @param {string} names @param {(self: any, result: any, parts: any[]) => unknown} after */
  const wrap = (owner, names, after) => {
    for (const name of names.split(" ")) {
      const original = owner[name];
      owner[name] = function (/** @type {any[]} */ ...parts) {
        const result = original.apply(this, parts);
        return after(this, result, parts) ?? result;
      };
    }
  };
  /** @param {EventTarget} target @param {string} types @param {string} name */
  const until = (target, types, name) => {
    const end = begin(name);
    for (const type of types.split(" ")) listen.call(target, type, end);
  };
  const addresses = new WeakMap();
  wrap(realm, "fetch", (_, reply, [address]) => reply.finally(begin(pathOf(address))));
  wrap(realm.Response.prototype, "json text blob arrayBuffer", (self, body) =>
    body.finally(begin(pathOf(self))),
  );
  wrap(realm.Blob.prototype, "text arrayBuffer", (_, body) => body.finally(begin("file")));
  wrap(realm.XMLHttpRequest.prototype, "open", (self, _, [, url]) => void addresses.set(self, url));
  wrap(realm.XMLHttpRequest.prototype, "send", (self) => {
    if (self.readyState !== 4) until(self, "loadend", pathOf(addresses.get(self)));
  });
  wrap(realm.FileReader.prototype, "readAsText readAsDataURL readAsArrayBuffer", (self) =>
    until(self, "loadend", "file"),
  );
  wrap(realm.IDBFactory.prototype, "open", (_, request) =>
    until(request, "success error blocked", "database"),
  );
  wrap(realm.IDBDatabase.prototype, "transaction", (_, transaction) =>
    until(transaction, "complete abort", "database"),
  );
  for (const { prototype } of [realm.IntersectionObserver, realm.ResizeObserver]) {
    wrap(prototype, "observe", () => void (observesLayout = true));
  }
}

/** Resolves when the tasks now queued have run, and no request or read is under way. */
export async function rest() {
  await nextTask();
  for (let round = 0; underWay.size > 0 && round < 20; round++) {
    const awaited = [...underWay.keys()];
    await Promise.race([Promise.all(awaited), realDelay(PATIENCE_MILLIS)]);
    for (const work of awaited) {
      const name = underWay.get(work);
      if (name !== undefined) longPolls.add(name);
      underWay.delete(work);
    }
    await nextTask();
  }
}

/**
 * Ends animations, and lets the browser draw if it has events that it sends only then.
 * @param {number} leastFrames
 */
export async function render(leastFrames) {
  const running = document
    .getAnimations()
    .filter(
      ({ effect, playState, playbackRate }) =>
        playState === "running" &&
        playbackRate !== 0 &&
        Number.isFinite(effect?.getComputedTiming().endTime),
    );
  for (const animation of running) animation.finish();
  const awaitsEnd =
    running.length > 0 && ["transitionend", "animationend"].some((type) => typesHeard.has(type));
  const wereOpen = openPopups;
  openPopups = document.querySelectorAll("dialog[open]").length;
  const frames = Math.max(
    leastFrames,
    Number(observesLayout || awaitsEnd || openPopups < wereOpen),
  );
  for (let frame = 0; frame < frames; frame++) {
    await Promise.race([new Promise(realFrame), realDelay(200)]);
    await rest();
  }
}
