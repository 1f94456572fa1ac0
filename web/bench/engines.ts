// The main thread's time for a frame in PixiJS and in Phaser, against their own particles and the canvas player.
import { recipe } from "../test/support/tools.js";
import { openBench } from "./page.js";
import { report, type Results } from "./race.js";

const RECIPES = ["explosion", "fire", "smoke", "magic", "impact", "fireworks"];
/** As on a machine with a GPU, where a 2D canvas is drawn off the main thread. */
const ACCELERATED = ["--use-angle=swiftshader", "--ignore-gpu-blocklist", "--enable-gpu-rasterization"];

const { page, close } = await openBench("engines-page", ACCELERATED);
const run = (call: string): Promise<Results> =>
  page.evaluate(`import("/engines-page.js").then((bench) => bench.${call})`) as Promise<Results>;
report("10,000 particles in PixiJS", await run("inPixi()"));
report("10,000 particles in Phaser", await run("inPhaser()"));
const systems = JSON.stringify(RECIPES.map((name) => recipe(2, name)));
report("30 effects on 3840×2160 pixels", await run(`thirtyEffects(${systems})`));
await close();
