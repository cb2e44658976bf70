// Serves the applications on loopback, and gives the walker and gremlins.js the same time on each.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { charactersRunByGremlins } from "./gremlins.js";

const PAGES = {
  plain: "todomvc/examples/vanillajs/index.html",
  backbone: "todomvc/examples/backbone/index.html",
  react: "todomvc/examples/react/index.html",
  jsoneditor: "jsoneditor.html",
};
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

const [work, seconds, seed, ...named] = process.argv.slice(2);
const modules = path.join(work, "node_modules");

const server = http.createServer((request, reply) => {
  const file = new URL(request.url, "http://localhost").pathname;
  fs.readFile(
    path.join(file === "/jsoneditor.html" ? import.meta.dirname : modules, file),
    (error, body) => {
      reply.writeHead(error ? 404 : 200, {
        "Content-Type": TYPES[path.extname(file)] ?? "text/plain",
      });
      reply.end(body);
    },
  );
});

/** The walker's report. @param {string} url @param {string} folder */
async function walk(url, folder) {
  const options = ["--budget", `${seconds}s`, "--seed", seed, "--json", "walk.json"];
  const holdfast = path.join(import.meta.dirname, "../../holdfast");
  await once(spawn(holdfast, ["walk", url, ...options], { cwd: folder, stdio: "ignore" }), "exit");
  return JSON.parse(fs.readFileSync(path.join(folder, "walk.json"), "utf8"));
}

server.listen(0, "127.0.0.1", async () => {
  for (const name of named.length > 0 ? named : Object.keys(PAGES)) {
    const url = `http://127.0.0.1:${server.address().port}/${PAGES[name]}`;
    const folder = fs.mkdtempSync(path.join(work, `${name}-`));
    const { summary, findings } = await walk(url, folder);
    const byGremlins = await charactersRunByGremlins({
      url,
      seconds: Number(seconds),
      seed: Number(seed),
      library: path.join(modules, "gremlins.js/dist/gremlins.min.js"),
      profile: path.join(folder, "profile"),
    });
    console.log(
      `${name}: of ${summary.scriptCharacters} script characters, the walker ran ` +
        `${summary.scriptCharactersRun} in ${summary.steps} steps and gremlins.js ${byGremlins}`,
    );
    for (const { message, steps } of findings) console.log([message, ...steps].join("\n  "));
  }
  server.close();
});
