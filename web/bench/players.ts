// Each player's cost for a frame in Chromium, on a 512×512 canvas, against what games draw by hand.
import { openBench } from "./page.js";
import { report, type Results } from "./race.js";

const { page, close } = await openBench("players-page");
for (const count of [500, 10_000]) {
  const script = `import("/players-page.js").then((bench) => bench.measure(${count}))`;
  report(`${count} particles`, (await page.evaluate(script)) as Results);
}
await close();
