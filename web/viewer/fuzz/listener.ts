// Fuzzes the live listener, and all that a message reaches behind it: the PNG check, the parser, the sprites, and a
// few simulated steps. Usage: npm run fuzz -- [--seconds 600] [--cases N] [--seed N]
import assert from "node:assert/strict";
import { once } from "node:events";
import { connect, type AddressInfo } from "node:net";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { ParticleSimulator } from "particle-runtime";
import { in3d, LOOKS, RESTLESS, sheet } from "../../test/support/effects.js";
import { toPng } from "../../test/support/pictures.js";
import { folderWith } from "../../test/support/tools.js";
import { createListener, LARGEST_HEADER, LARGEST_PAYLOAD, Reader, type Delivery } from "../src/live.js";
import type { Bundle } from "../src/messages.js";
import { Show } from "../src/show.js";
import { Mutator } from "./mutator.js";

const TOKEN = "fuzz";
const SLOWEST_MS = 20_000;

const { values } = parseArgs({
  options: {
    seconds: { type: "string", default: "600" },
    cases: { type: "string", default: "Infinity" },
    seed: { type: "string", default: String(Date.now() % 1e9) },
  },
});
const png: Buffer = toPng(sheet());
const systems: object[] = [RESTLESS, in3d(RESTLESS), ...Object.values(LOOKS)];
const show = new Show(join(folderWith({ "fx/sheet.png": png }), "system.json"));

function message(random: Mutator): Buffer {
  const picture = random.chance(0.3) ? random.bytes(png) : png;
  const text = Buffer.from(JSON.stringify(random.json(random.pick(systems))));
  const system = random.chance(0.15) ? random.bytes(text) : text;
  const header = { token: TOKEN, frame: 0, operationCount: 1, length: picture.length, systemLength: system.length };
  const line = JSON.stringify(random.chance(0.2) ? random.json(header) : header) ?? "";
  const padded = random.chance(0.02) ? line.padEnd(LARGEST_HEADER - 1 + random.below(3)) : line;
  const whole = Buffer.concat([Buffer.from(`${padded}\n`), picture, system]);
  return random.chance(0.15) ? random.bytes(whole) : whole;
}

/** What a listener must make of the bytes, worked out from all of them at once. */
function expected(bytes: Buffer): Buffer[] | undefined {
  const end = bytes.indexOf("\n");
  try {
    const { token, length, systemLength = 0 } = JSON.parse(bytes.toString("utf8", 0, end));
    const sized = [length, systemLength].every(
      (size) => Number.isInteger(size) && size >= 0 && size <= LARGEST_PAYLOAD,
    );
    const body = bytes.subarray(end + 1);
    if (end > LARGEST_HEADER || token !== TOKEN || !sized || body.length < length + systemLength) return undefined;
    return [body.subarray(0, length), body.subarray(length, length + systemLength)];
  } catch {
    return undefined;
  }
}

function readInPieces(bytes: Buffer, random: Mutator): Delivery | undefined {
  const reader = new Reader(TOKEN);
  for (let at = 0; at < bytes.length;) {
    const result = reader.push(bytes.subarray(at, (at += 1 + random.below(random.pick([3, 100, 70_000])))));
    if (result !== "more") return typeof result === "string" ? undefined : result;
  }
  return undefined;
}

let heard: Delivery | undefined;
const listener = createListener(
  TOKEN,
  (delivery) => (heard = delivery),
  () => {},
);
await once(listener.listen(0, "127.0.0.1"), "listening");

async function sendOverTcp(bytes: Buffer): Promise<Delivery | undefined> {
  heard = undefined;
  const socket = connect((listener.address() as AddressInfo).port, "127.0.0.1").end(bytes);
  socket.on("data", () => assert.fail("the listener replied")).on("error", () => {});
  await new Promise((resolve) => socket.on("close", resolve));
  return heard;
}

/** Returns whether the system was playable. */
function play(delivery: Delivery): boolean {
  show.receive(delivery);
  if (delivery.system.length === 0) return false;
  if (show.status.error) assert.match(show.status.error, /^streamed system\.json(:\d+)?: /);
  if (show.status.error || !show.effect) return false;
  const simulator = new ParticleSimulator((JSON.parse(show.effect) as Bundle).system, { seed: 0, maxParticles: 1000 });
  for (const stepMs of [16, 300, 900]) {
    simulator.step(stepMs);
    const { quads, quadCount } = simulator.frame({ pixelsPerUnit: 5 });
    const corners = quads.subarray(0, quadCount * 16).filter((_, index) => index % 16 < 12);
    assert.ok(!corners.some(Number.isNaN), "a corner is NaN");
    assert.ok(simulator.liveCount <= Math.min(1000, simulator.projectedCount), "the count is over its bound");
  }
  return true;
}

const totals = { cases: 0, delivered: 0, played: 0, slowestMs: 0 };
const endMs = performance.now() + Number(values.seconds) * 1000;
for (; totals.cases < Number(values.cases) && performance.now() < endMs; totals.cases++) {
  const seed = Number(values.seed) + totals.cases;
  const [random, startMs] = [new Mutator(seed), performance.now()];
  try {
    const bytes = message(random);
    const delivery = random.chance(0.05) ? await sendOverTcp(bytes) : readInPieces(bytes, random);
    assert.deepEqual(delivery && [delivery.png, delivery.system], expected(bytes));
    totals.delivered += Number(delivery !== undefined);
    totals.played += Number(delivery !== undefined && play(delivery));
    totals.slowestMs = Math.max(totals.slowestMs, Math.round(performance.now() - startMs));
    assert.ok(totals.slowestMs < SLOWEST_MS, "it all but hung");
  } catch (error) {
    console.error(`Found a fault. To repeat it: npm run fuzz -- --seed ${seed} --cases 1`);
    throw error;
  }
}
listener.close();
console.log(
  `${totals.cases} cases, ${totals.delivered} delivered, ${totals.played} played; slowest ${totals.slowestMs} ms`,
);
