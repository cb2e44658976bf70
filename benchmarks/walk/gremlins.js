// Lets gremlins.js loose on a page, and counts the script characters that ran as the walker does.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

/** @typedef {{startOffset: number, endOffset: number, count: number}} Range */
/** @typedef {{scriptId: string, url: string, functions: {ranges: Range[]}[]}} ScriptCoverage */

/** A browser that reaches only 127.0.0.1, and a way to talk to it. @param {string} profile */
async function launch(profile) {
  const deadEnd = net.createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
  await once(deadEnd, "listening");
  const flags = `--headless --disable-gpu --disable-quic --no-first-run --no-startup-window
    --disable-background-networking --disable-ipc-flooding-protection --remote-debugging-pipe
    --proxy-server=http://127.0.0.1:${deadEnd.address().port}
    --proxy-bypass-list=<-loopback>;127.0.0.1`.split(/\s+/);
  if (process.getuid() === 0) flags.push("--no-sandbox");
  const child = spawn("chromium", [...flags, `--user-data-dir=${profile}`], {
    stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"],
  });
  /** Callbacks, by a command's id or an event's name. */
  const on = new Map();
  let unread = "";
  child.stdio[4].setEncoding("utf8").on("data", (text) => {
    const messages = (unread + text).split("\0");
    unread = messages.pop();
    for (const { id, method, result } of messages.map((json) => JSON.parse(json))) {
      on.get(id ?? method)?.(result);
    }
  });
  let id = 0;
  const send = (method, params, sessionId) =>
    new Promise((resolve) => {
      on.set(++id, resolve);
      child.stdio[3].write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    });
  const close = async () => {
    send("Browser.close");
    await once(child, "exit");
    deadEnd.close();
  };
  return { send, on, close };
}

/** Every species, at ten times the default rate, kept on the page. @param {number} seed */
const horde = (seed) => `
  addEventListener("click", (event) => {
    const link = event.target.closest?.("a[href]");
    if (link && link.origin !== location.origin) event.preventDefault();
  }, true);
  window.open = console.log = () => null;
  gremlins.createHorde({
    species: gremlins.allSpecies,
    mogwais: [gremlins.mogwais.alert()],
    strategies: [gremlins.strategies.distribution({ delay: 1, nb: 100000 })],
    randomizer: new gremlins.Chance(${seed}),
  }).unleash().catch(() => location.reload());`;

class Tally {
  /** @type {Map<string, Uint8Array>} */
  byName = new Map();
  /** @type {Map<string, Uint8Array>} */
  byId = new Map();

  /** @param {ScriptCoverage} script */
  add({ scriptId, url, functions }) {
    if (!url.startsWith("http")) return;
    if (!this.byId.has(scriptId)) {
      const length = functions[0].ranges[0].endOffset;
      const name = `${url.split(/[?#]/)[0]} ${length}`;
      if (!this.byName.has(name)) this.byName.set(name, new Uint8Array(length));
      this.byId.set(scriptId, this.byName.get(name));
    }
    const covered = this.byId.get(scriptId);
    const ran = new Uint8Array(covered.length);
    for (const { startOffset, endOffset, count } of functions.flatMap(({ ranges }) => ranges)) {
      ran.fill(Math.min(count, 1), startOffset, endOffset);
    }
    ran.forEach((hasRun, offset) => (covered[offset] |= hasRun));
  }

  get charactersRun() {
    return [...this.byName.values()].reduce((sum, all) => sum + all.reduce((a, b) => a + b, 0), 0);
  }
}

/**
 * The browser's start does not count against the time.
 * @param {{url: string, seconds: number, seed: number, library: string, profile: string}} trial
 */
export const charactersRunByGremlins = async ({ url, seconds, seed, library, profile }) => {
  const { send, on, close } = await launch(profile);
  const window = { url: "about:blank", newWindow: true, width: 1280, height: 1000 };
  const { targetId } = await send("Target.createTarget", window);
  const { sessionId } = await send("Target.attachToTarget", { targetId, flatten: true });
  const tab = (method, params) => send(method, params, sessionId);
  await tab("Page.enable");
  await tab("Profiler.enable");
  await tab("Profiler.startPreciseCoverage", { callCount: true, detailed: true });
  const source = fs.readFileSync(library, "utf8");
  let loads = 0;
  on.set("Page.javascriptDialogOpening", () =>
    tab("Page.handleJavaScriptDialog", { accept: true }),
  );
  on.set("Page.loadEventFired", () =>
    tab("Runtime.evaluate", { expression: `${source}\n;${horde(1000 * seed + loads++)}` }),
  );
  await tab("Page.navigate", { url });
  const tally = new Tally();
  for (const end = Date.now() + 1000 * seconds; Date.now() < end;) {
    await sleep(Math.min(3000, end - Date.now()));
    for (const script of (await tab("Profiler.takePreciseCoverage"))?.result ?? []) {
      tally.add(script);
    }
  }
  await close();
  return tally.charactersRun;
};
