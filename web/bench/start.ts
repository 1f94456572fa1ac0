// What a game's first explosion costs the main thread against a later one, in a fresh page each time.
import { recipe } from "../test/support/tools.js";
import { openBench } from "./page.js";
import { median } from "./race.js";
import type { Costs } from "./start-page.js";

const PAGES = 5;

const { page, reload, close } = await openBench("start-page");
for (const [host, dimensions] of [
  ["pixi", 2],
  ["three", 3],
] as const) {
  const system = JSON.stringify(recipe(dimensions, "explosion"));
  for (const isWarmed of [false, true]) {
    const runs: Costs[] = [];
    while (runs.length < PAGES) {
      await reload();
      const script = `import("/start-page.js").then((bench) => bench.measure("${host}", ${system}, ${isWarmed}))`;
      runs.push((await page.evaluate(script)) as Costs);
    }
    const [warmUp, first, later] = (["warmUp", "first", "later"] as const).map((key) =>
      median(runs.map((costs) => costs[key])).toFixed(2),
    );
    console.log(`${host}: ${isWarmed ? `warmUp ${warmUp} ms, then ` : ""}first ${first} ms, later ${later} ms`);
  }
}
await close();
