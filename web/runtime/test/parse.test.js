import assert from "node:assert/strict";
import { test } from "node:test";
import { parseSystem } from "particle-runtime";
import { effect, emitter } from "../../test/support/effects.js";

const system = effect([emitter({ name: "étincelle ✨" })]);
const text = JSON.stringify(system, null, 2);

test("files as people save them give the same system", () => {
  const windows = `\uFEFF${text.replaceAll("\n", "\r\n")}`;
  const wide = [windows, text].flatMap((own) => [Buffer.from(own, "utf16le"), Buffer.from(own, "utf16le").swap16()]);
  for (const file of [text, windows, Buffer.from(text), Buffer.from(windows), ...wide]) {
    assert.deepEqual(parseSystem(file), system);
  }
});

test("a bad file gets its cause, line and path", () => {
  const cases = [
    [text.replace('"speed": 30', '"speed": "fast"'), /\/emitters\/0\/speed: invalid type.* at line \d\d /],
    [text.replace('"speed": 30', '"speed": 30,5'), /at line \d\d .*a point, not a comma/],
    [text.replace('"coneAngle": 360', '"coneAngle": 360,'), /trailing comma at line \d\d /],
    [Buffer.from(text, "latin1"), /save it as UTF-8/],
    ["", /EOF/],
    [text.replace("{", `{"note": ${"[".repeat(100_000)}${"]".repeat(100_000)},`), /deeper than the limit of 64/],
    [new Uint8Array((64 << 20) + 1), /limit of 64 MiB/],
  ];
  for (const [file, message] of cases) assert.throws(() => parseSystem(file), message);
});
