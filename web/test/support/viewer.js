// The viewer, run as its users run it.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { connect } from "node:net";
import { join } from "node:path";
import { WEB } from "./tools.js";

const BIN = join(WEB, "viewer/bin.js");

export function runViewer(folder, ...args) {
  return spawnSync(process.execPath, [BIN, ...args], { cwd: folder, encoding: "utf8", timeout: 60_000 });
}

/**
 * Serves until the test ends, or until `stop()`. Returns the page's URL, the `live` block that it printed, and
 * `complaints(pattern)`, which waits for its stderr to match and then gives all of it.
 */
export async function startViewer(t, folder, args = [], bin = BIN) {
  const child = spawn(process.execPath, [bin, ...args], { cwd: folder, stdio: ["ignore", "pipe", "pipe"] });
  t.after(() => child.kill());
  let stderr = "";
  child.stderr.setEncoding("utf8").on("data", (chunk) => (stderr += chunk));
  const complaints = async (pattern) => {
    while (!pattern.test(stderr)) await once(child.stderr, "data", { signal: AbortSignal.timeout(30_000) });
    return stderr;
  };
  const stop = () => child.kill() && once(child, "exit");
  let printed = "";
  for await (const chunk of child.stdout) {
    printed += chunk;
    const block = /"live": .*(?=\n)/.exec(printed);
    if (block) return { url: /http:\S+/.exec(printed)[0], ...JSON.parse(`{${block[0]}}`), printed, complaints, stop };
  }
  throw new Error(`The viewer did not start: ${stderr}`);
}

/** The data of the first event of a kind that a page would get. */
export async function firstEvent(url, kind) {
  const text = await (await fetch(`${url}events`)).text();
  return JSON.parse(new RegExp(`event: ${kind}\ndata: ([^\n]*)\n`).exec(text)[1]);
}

/** Sends bytes to the listener, and waits for it to hang up. Returns its reply. */
export async function stream({ endpoint }, ...parts) {
  const { hostname, port } = new URL(`tcp://${endpoint}`);
  const socket = connect(Number(port), hostname);
  await once(socket, "connect");
  let reply = "";
  socket.on("data", (chunk) => (reply += chunk)).on("error", () => {});
  for (const part of parts) socket.write(part);
  await new Promise((resolve) => socket.on("close", resolve));
  return reply;
}
