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

/** Serves until the test ends. Returns the page's URL, and the `live` block that it printed. */
export async function startViewer(t, folder, args = [], bin = BIN) {
  const child = spawn(process.execPath, [bin, ...args], { cwd: folder, stdio: ["ignore", "pipe", "ignore"] });
  t.after(() => child.kill());
  let printed = "";
  for await (const chunk of child.stdout) {
    printed += chunk;
    const block = /"live": .*(?=\n)/.exec(printed);
    if (block) return { url: /http:\S+/.exec(printed)[0], ...JSON.parse(`{${block[0]}}`), printed };
  }
  throw new Error("The viewer did not start");
}

/** The data of the first event of a kind that a page would get. */
export async function firstEvent(url, kind) {
  let text = "";
  for await (const chunk of (await fetch(`${url}events`)).body.pipeThrough(new TextDecoderStream())) {
    text += chunk;
    const event = new RegExp(`event: ${kind}\ndata: ([^\n]*)\n\n`).exec(text);
    if (event) return JSON.parse(event[1]);
  }
  throw new Error("The events ended");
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
