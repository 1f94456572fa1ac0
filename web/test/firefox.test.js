// Each WebGL player draws in Firefox. It has WebGL only with a display, and tells its results over HTTP.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { importMap, startServer } from "./support/browser.js";
import { FLAT_HOSTS, SPATIAL_HOSTS } from "./support/host-names.js";
import { assertAlike, fromDataUrl, fromPng } from "./support/pictures.js";
import { folderWith, recipe, renderStill } from "./support/tools.js";

const HOSTS = [...FLAT_HOSTS, ...SPATIAL_HOSTS].filter((host) => !host.endsWith("-webgpu"));
const SIDE = 256;
/** It is to ask nothing of the network, and to show nothing but the page. */
const PREFERENCES = {
  "network.proxy.type": 1,
  "network.proxy.http": "127.0.0.1",
  "network.proxy.ssl": "127.0.0.1",
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "browser.shell.checkDefaultBrowser": false,
  "browser.preonboarding.enabled": false,
  "browser.aboutwelcome.enabled": false,
  "browser.startup.homepage_override.mstone": "ignore",
  "webgl.force-enabled": true,
};

async function inPage(hosts, side, reportTo) {
  const pictures = {};
  const { loadEffect } = await import("particle-runtime/lean");
  const { system } = await loadEffect("/system.json");
  const { drawWith } = await import("/test/support/hosts.js");
  const shot = { system, options: { seed: 0 }, side, background: "#202430", seconds: 0.5 };
  for (const host of hosts) pictures[host] = await drawWith(host, shot).catch((error) => `${error}`);
  await fetch(reportTo, { method: "POST", mode: "no-cors", body: JSON.stringify(pictures) });
}

test("an explosion matches its preview in Firefox, with every player", { timeout: 180_000 }, async (t) => {
  // It is also Firefox's proxy, which passes nothing on.
  const listener = createServer(async (request, response) => {
    if (request.url === "/report") listener.emit("report", JSON.parse(await text(request)));
    response.writeHead(204).end();
  });
  await once(listener.listen(0, "127.0.0.1").unref(), "listening");
  const reported = once(listener, "report");
  const { port } = listener.address();
  const script = `(${inPage})(${JSON.stringify(HOSTS)}, ${SIDE}, "http://127.0.0.1:${port}/report")`;
  const preferences = { ...PREFERENCES, "network.proxy.http_port": port, "network.proxy.ssl_port": port };
  const lines = Object.entries(preferences).map((entry) => `user_pref(${entry.map((part) => JSON.stringify(part))});`);
  const folder = folderWith({
    "system.json": recipe(2, "explosion"),
    "smoke.html": `<!doctype html>${importMap()}<body><script type="module">${script}</script>`,
    "profile/user.js": lines.join("\n"),
  });
  renderStill(2, folder, "--system", "system.json", "--frame", 10, "--size", SIDE, "--background", "#202430");
  const { url, serve } = await startServer();
  serve(folder);

  const command = [process.env.FIREFOX ?? "firefox-esr", "--no-remote", "--profile", "profile", `${url}smoke.html`];
  const options = { cwd: folder, env: { ...process.env, HOME: folder }, stdio: "ignore", detached: true };
  const firefox = spawn("xvfb-run", ["-a", ...command], options);
  const exited = once(firefox, "exit");
  t.after(() => firefox.exitCode ?? (process.kill(-firefox.pid, "SIGKILL"), exited));
  const [pictures] = await Promise.race([reported, exited.then(() => [])]);
  assert.ok(pictures, "Firefox ended early; install firefox-esr, xvfb and xauth, or set FIREFOX to its path");

  const expected = fromPng(readFileSync(join(folder, "frame.png")));
  for (const host of HOSTS) {
    assert.match(pictures[host], /^data:/, host);
    const found = assertAlike(`firefox-${host}`, fromDataUrl(pictures[host]), expected, [0x20, 0x24, 0x30], {
      mean: 2.5,
      most: 10,
    });
    t.diagnostic(`${host}: ${JSON.stringify(found)}`);
  }
});
