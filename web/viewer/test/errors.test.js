// The viewer's account of a broken file, against validate's.
import assert from "node:assert/strict";
import { test } from "node:test";
import { colors, effect, emitter, size } from "../../test/support/effects.js";
import { folderWith, particle } from "../../test/support/tools.js";
import { runViewer } from "../../test/support/viewer.js";

const system = effect([
  emitter({ name: "fumée" }),
  emitter({ speed: 31, particle: { ...size(2), ...colors("#f80") } }),
]);
const text = JSON.stringify(system, null, 2);

function edited(...edits) {
  return edits.reduce((result, [from, to]) => result.replace(from, to), text);
}

const BROKEN = {
  "an empty file": "",
  "a file that is cut off": text.slice(0, 700),
  "a file that is cut off at a line's end": text.slice(0, text.indexOf("\n", 300) + 1),
  "a trailing comma": edited(['"loop": false', '"loop": false, "forces": {"drag": 1,}']),
  "a trailing comma in a list": edited([/0\s+\]/, "0,\n]"]),
  "a missing comma": edited(['"speed": 31,', '"speed": 31']),
  "a decimal comma": edited(['"speed": 31', '"speed": 31,5']),
  "a comment after an accent": edited(['"fumée",', '"fumée", // smoke']),
  "curly quotes": edited(['"fumée"', "“fumée”"]),
  "an unclosed quote": edited(['"fumée"', '"fumée']),
  "a backslash": edited(['"fumée"', '"fx\\smoke"']),
  "a no-break space": edited(['"fps": 20', '"fps":\u00A020']),
  "a merge conflict": edited(['  "fps"', '<<<<<<< HEAD\n  "fps"']),
  "a code fence": `\`\`\`json\n${text}\n\`\`\``,
  "Python's False": edited(["false", "False"]),
  "a NaN": edited(['"speed": 31', '"speed": NaN']),
  "a number past infinity": edited(['"speed": 31', '"speed": 1e999']),
  "text after the end": `${text}\n}`,
  "a wrong type before a syntax error": edited(['"fps": 20', '"fps": "20"'], ['"speed": 31,', '"speed": 31']),
  "Latin-1": Buffer.from(text, "latin1"),
  "UTF-16 with CRLF": Buffer.from(`\uFEFF${edited(['"speed": 31', '"speed": []'], [/\n/g, "\r\n"])}`, "utf16le"),
  "wrong types, and a value out of range": edited(
    ['"fps": 20', '"fps": 900'],
    ["false", '"no"'],
    ['"fumée"', "7"],
    ['"speed": 31', '"speed": "fast"'],
    ['"#f80"', '"orange"'],
  ),
  "numbers that are not whole": edited(['"fps": 20', '"fps": 29.97'], ['"count": 100', '"count": -3']),
  "unknown choices": edited(['"point"', '"blob"'], ['"burst"', '"once"'], ['"linear"', "3"]),
  "vectors of the wrong length": edited(
    [/"position": \[[^\]]*/, '"position": [1,5, 2, 3'],
    [/"direction": \[[^\]]*/, '"direction": [1'],
  ),
  "wrong containers": edited(
    [/"field": \{[^}]*\}/, '"field": 100'],
    [/"colorGradient": \[[^\]]*\]/, '"colorGradient": null'],
  ),
  "values out of range": edited(['"dimensions": 2', '"dimensions": 4'], ['"lifetimeMs": 1000', '"lifetimeMs": -1']),
  "missing keys": edited(['"fps": 20,', ""], ['"speed": 31,', ""], ['"count": 100,', ""]),
  "whole numbers with ranges of their own": edited(
    ['"dimensions": 2', '"dimensions": "2D", "prewarm": 1'],
    ['"speed": 31', '"speed": 31, "seed": -1'],
  ),
  "a material of wrong types": edited([
    '"speed": 31',
    '"speed": 31, "material": {"erodeMap": 4, "erodeEdge": {"color": "hot"}, "scroll": [1], "filter": "box", "ramp": 1}',
  ]),
  "a material out of range": edited(['"speed": 31', '"speed": 31, "material": {"warp": {"amount": 9, "speed": 1e9}}']),
  "a beam of wrong types": edited(['"speed": 31', '"speed": 31, "beam": {"from": [1, 2], "width": "3", "forks": 1.5}']),
  "a key given twice": edited(['"fps": 20,', '"fps": 20, "fps": 30,']),
  "a log": JSON.stringify([{ op: "set_timeline", looping: true }], null, 2),
  "a config": JSON.stringify({ width: 128, duration_ms: 1500 }, null, 2),
  "a bare number": "5",
  "some other JSON": JSON.stringify({ frames: {} }),
  "a file that is missing": undefined,
};

/** Without the program's name, and in one order. */
const errorsIn = (stderr) => [...stderr.matchAll(/^[\w-]+: (error: .*)$/gm)].map((match) => match[1]).toSorted();

function validate(folder, file) {
  try {
    return particle(2, folder, "validate", file);
  } catch (error) {
    return error.stderr;
  }
}

for (const [name, content] of Object.entries(BROKEN)) {
  test(`it says what validate says of ${name}`, () => {
    const folder = folderWith(content === undefined ? {} : { "fx/hit.json": content });
    const expected = errorsIn(validate(folder, "fx/hit.json"));
    assert.notDeepEqual(expected, []);
    assert.deepEqual(errorsIn(runViewer(folder, "fx/hit.json", "--export", "page.html").stderr), expected);
  });
}

test("it says what is wrong with an emitter's picture, and goes on to the next fault", () => {
  for (const [image, fault] of [
    ['"logo.png"', "is not a picture of the form COLUMNSxROWS:BASE64"],
    ['"1x1:AA=="', "is clear all over"],
    ["7", "must be text in double quotes, not 7"],
  ]) {
    const content = edited(['"radius": 1', `"radius": 1, "image": ${image}`], ['"speed": 31', '"speed": []']);
    const { stderr } = runViewer(folderWith({ "system.json": content }), "--export", "page.html");
    assert.ok(stderr.includes(`/emitters/0/extent/image: [malformed] ${fault}`), stderr);
    assert.match(stderr, /speed: \[malformed\] must be a number/);
  }
});
