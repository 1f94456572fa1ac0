// A program written against release 0.1 of particle-viewer, which uses every flag and exit status. It is frozen.
// It runs in Node, in a project that has the viewer installed, with particle-2d on the path.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";

const VIEWER = "node_modules/.bin/particle-viewer";

function exits(status: number, ...args: string[]): string {
  const outcome = spawnSync(VIEWER, args, { encoding: "utf8", timeout: 60_000 });
  assert.equal(outcome.status, status, `${args}: ${outcome.stderr}`);
  return outcome.stdout;
}

function particle(line: string): { warnings: { code: string }[] } {
  return JSON.parse(execFileSync("particle-2d", [...line.split(" "), "--json"], { encoding: "utf8", stdio: "pipe" }));
}

async function freePort(): Promise<number> {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

type Live = { endpoint: string; token: string };

/** Serves while `use` runs, which gets the address and the `live` block that the viewer printed. */
async function serve(args: string[], use: (url: string, live: Live) => Promise<void>): Promise<void> {
  const env = { ...process.env, PARTICLE_VIEWER_TOKEN: "inherited" };
  const viewer = spawn(VIEWER, args, { env, stdio: ["ignore", "pipe", "inherit"] });
  try {
    let printed = "";
    for await (const chunk of viewer.stdout) {
      printed += chunk;
      const block = /"live": (.*)\n/.exec(printed);
      if (block) return await use(/http:\S+/.exec(printed)![0], JSON.parse(block[1]));
    }
    assert.fail(`the viewer printed only ${printed}`);
  } finally {
    viewer.kill();
  }
}

for (const flag of ["-h", "--help"]) assert.match(exits(0, flag), /Usage: particle-viewer/);
for (const flag of ["-V", "--version"]) assert.match(exits(0, flag), /^particle-viewer \d+\.\d+\.\d+/);
exits(2, "--no-such-flag");
exits(2, "--port", "x");
exits(1, "absent.json", "--export", "absent.html");

particle("add-emitter --name frozen-sparks --burst 9 --lifetime 900");
particle("render --frame 0 --size 8");
for (const file of [[], ["system.json"]]) {
  const page = `page-${file.length}.html`;
  exits(0, ...file, "--export", page);
  assert.match(readFileSync(page, "utf8"), /frozen-sparks/);
}

await serve(["--listen", "127.0.0.1"], async (_, live) => assert.equal(live.token, "inherited"));

const port = await freePort();
await serve(["system.json", "--port", `${port}`, "--listen", "127.0.0.1:0", "--token", "given"], async (url, live) => {
  assert.deepEqual([url, live.token], [`http://127.0.0.1:${port}/`, "given"]);
  assert.match(await (await fetch(url)).text(), /<!doctype html>/i);
  exits(1, "--listen", live.endpoint);
  writeFileSync("particle-2d.config.json", JSON.stringify({ live }));
  assert.ok(particle("render --frame 0 --size 8").warnings.every(({ code }) => code !== "live"));
});
console.log("passed");
