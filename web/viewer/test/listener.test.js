import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { effect, emitter, sheet } from "../../test/support/effects.js";
import { toPng } from "../../test/support/pictures.js";
import { folderWith, WEB } from "../../test/support/tools.js";
import { firstEvent, startViewer, stream } from "../../test/support/viewer.js";

const MIB = 1 << 20;
const png = toPng(sheet());

async function start(t) {
  const flags = ["--token", "open sesame", "--listen", "127.0.0.1:0"];
  const { url, live, complaints } = await startViewer(t, folderWith({ "system.json": effect() }), flags);
  return {
    url,
    live,
    complaints,
    /** Streams an effect with an emitter of this name. Returns whether the viewer then shows it. */
    async accepts(name, { header = {}, headerSize = 0, systemSize = 0, picture = png } = {}) {
      const system = JSON.stringify(effect([emitter({ name })])).padEnd(systemSize);
      const fields = { token: "open sesame", length: picture.length, systemLength: system.length, ...header };
      assert.equal(await stream(live, `${JSON.stringify(fields).padEnd(headerSize)}\n`, picture, system), "");
      return (await firstEvent(url, "effect")).system.emitters[0].name === name;
    },
  };
}

test("only the right token is heard, and nothing is ever said back", async (t) => {
  const { accepts } = await start(t);
  for (const token of ["open", "open sesame ", "", null, ["open sesame"], undefined]) {
    assert.equal(await accepts("intruder", { header: { token } }), false);
  }
  assert.equal(await accepts("friend"), true);
});

test("each kind of dropped stream is reported at once, any more only as a total, and no token is printed", async (t) => {
  const { accepts, complaints, live, url } = await start(t);
  await Promise.all(Array.from({ length: 30 }, () => stream(live, '{"token":"guess","length":0}\n')));
  assert.match((await firstEvent(url, "status")).dropped, /wrong token/);
  await accepts("vast", { header: { length: 5 * MIB } });
  await stream({ endpoint: new URL(url).host }, '{"token":"open sesame","length":0}\n');
  const lines = (await complaints(/30 streams/)).trimEnd().split("\n");
  const expected = [
    /a stream with a wrong token/,
    /limit of 4 MiB/,
    /page's port/,
    /30 streams, each with a wrong token/,
  ];
  assert.deepEqual(
    expected.map((pattern) => lines.filter((line) => pattern.test(line)).length),
    [1, 1, 1, 1],
  );
  assert.equal(lines.length, expected.length);
  assert.doesNotMatch(lines.join(), /guess|sesame/);
});

test("the limits hold to the byte", async (t) => {
  const { accepts } = await start(t);
  for (const [over, expected] of [
    [0, true],
    [1, false],
  ]) {
    assert.equal(await accepts(`header ${over}`, { headerSize: (64 << 10) + over }), expected);
    assert.equal(await accepts(`system ${over}`, { systemSize: 4 * MIB + over }), expected);
    assert.equal(await accepts(`picture ${over}`, { picture: Buffer.alloc(4 * MIB + over) }), expected);
  }
  for (const length of [-1, 0.5, "1", 1e99]) assert.equal(await accepts("odd", { header: { length } }), false);
});

test("a sender that stalls is dropped, and holds up no other", async (t) => {
  const { accepts, live, complaints } = await start(t);
  const stalled = [stream(live), stream(live, '{"token":"open sesame","length":9}\n')];
  assert.equal(await accepts("prompt"), true);
  assert.deepEqual(await Promise.all(stalled), ["", ""]);
  assert.match(await complaints(/\n/), /^particle-viewer: warning: dropped a stream with its end missing/);
});

test("a broken system is reported, the last good one stays, and what is no PNG is not passed on", async (t) => {
  const { url, live } = await start(t);
  await stream(live, '{"token":"open sesame","length":5,"systemLength":2}\n<svg>{}');
  const { error, render } = await firstEvent(url, "status");
  assert.match(error, /^streamed system\.json:1: \/dimensions: \[malformed\] is missing/);
  assert.deepEqual([render, (await firstEvent(url, "effect")).system], [undefined, effect()]);
});

test("the fuzzer finds nothing in a short run", () => {
  const printed = execFileSync("npm", ["run", "-s", "fuzz", "--", "--cases", "1500", "--seed", "1"], { cwd: WEB });
  assert.match(String(printed), /^1500 cases.* [1-9]\d* played/);
});
