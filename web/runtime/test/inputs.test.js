// The forms in which games pass tints, seeds and sprites.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ParticleSimulator, spritePaths } from "particle-runtime";
import { ParticleSystemPlayer } from "particle-runtime/three";
import { Color, DataTexture, Texture, Vector3 } from "three";
import { dot, effect, sheet } from "../../test/support/effects.js";

const drawn = (tint) => [...new ParticleSimulator(dot()).frame({ tint }).colors.subarray(48, 52)];

test("a tint is an array, a hex number, CSS hex or a THREE.Color", () => {
  for (const tint of [[1, 136 / 255, 0], 0xff8800, "#f80", "#FF8800", new Color(0xff8800)]) {
    assert.deepEqual(drawn(tint), [255, 136, 0, 255]);
    assert.deepEqual(drawn(new ParticleSystemPlayer(dot(), { tint }).tint), [255, 136, 0, 255]);
  }
  assert.deepEqual(drawn("#f808"), [255, 136, 0, 136]);
  assert.deepEqual(drawn("#ff880040"), [255, 136, 0, 64]);
  assert.deepEqual(drawn(0x000000), [0, 0, 0, 255]);
  assert.deepEqual(drawn(null), [255, 255, 255, 255]);
});

test("a player follows changes to its tint's array or colour", () => {
  const [array, color] = [[1, 1, 1], new Color()];
  const players = [array, color].map((tint) => new ParticleSystemPlayer(dot(), { tint }));
  array[0] = color.r = 0;
  for (const { tint } of players) assert.deepEqual(drawn(tint), [0, 255, 255, 255]);
});

test("any other tint throws when it is set", () => {
  const player = new ParticleSystemPlayer(dot(), { tint: [1, 0, 0] });
  for (const tint of ["red", "#ff000", 0.5, -1, 0x1000000, true, { r: 1, g: 0, b: 0 }, new Vector3(), ["#f00"]]) {
    assert.throws(() => (player.tint = tint), /"tint" must be .* or a THREE.Color, not /);
  }
  assert.deepEqual(player.tint, [1, 0, 0]);
});

test("a seed may be a number's text or a bigint, and any other is ignored with a warning", (t) => {
  const first = (seed) => new ParticleSimulator(effect(), { seed }).capture()[0];
  assert.deepEqual([first("7"), first(7n)], [first(7), first(7)]);
  const warn = t.mock.method(console, "warn", () => {});
  assert.notDeepEqual(first("level one"), first("level one"));
  assert.match(warn.mock.calls[0].arguments[0], /"seed" that is not a number/);
});

test("a supplied sprite is found under any spelling of its file, and even where no file may be", () => {
  const pixels = sheet();
  const found = (sprite, supplied) => new ParticleSimulator(dot({ sprite })).sprites(supplied, () => {})[1];
  for (const [name, key] of [
    ["./fx\\puff", "fx/puff.png"],
    ["fx/puff.PNG", "./fx/puff"],
    ["smoke", "smoke.png"],
    ["../shared/puff", "../shared/puff.png"],
    ["https://example.invalid/puff.png", "https://example.invalid/puff"],
  ]) {
    assert.equal(found(name, { [key]: pixels }), pixels, name);
  }
  assert.equal(found("fx/puff", { puff: pixels }), null);
  assert.equal(found("puff", { "puff.png": sheet(), puff: pixels }), pixels);
  assert.equal(found("puff", { puff: new DataTexture(pixels.data, pixels.width, pixels.height) }).data, pixels.data);
  assert.throws(() => found("puff", { puff: new Texture() }), /wait until it has loaded/);
});

test("a name that no game can load says why, and its effect still plays", (t) => {
  assert.deepEqual(spritePaths("./fx\\é"), ["fx/é.png", "fx/é"]);
  assert.throws(() => spritePaths("../puff"), /The sprite "..\/puff" leads out of the folder.*copy the file/);
  const warn = t.mock.method(console, "warn", () => {});
  const player = new ParticleSystemPlayer(dot({ sprite: "../puff" }));
  assert.equal(player.simulator.frame().quadCount, 1);
  assert.match(warn.mock.calls[0].arguments[0], /drawn as a disc. Its name leads out of the folder/);
});
