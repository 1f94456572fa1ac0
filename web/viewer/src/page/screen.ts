// Plays an effect on the stage that suits it.
import type { ParticleSystem } from "particle-runtime";
import { banners } from "./banners.js";
import { byId, setText } from "./dom.js";
import { Stage2d } from "./stage-2d.js";
import { Stage3d } from "./stage-3d.js";
import type { Player, Stage, StageOptions } from "./stage.js";

const NO_WEBGL =
  "It is drawn flat, from the front. To see it in 3D, turn on hardware acceleration or use another browser.";

export class Screen {
  /** The one in use. */
  stage: Stage | undefined;
  readonly #area = byId("stage");
  readonly #flat = new Stage2d();
  #spatial: Stage | undefined;

  load(system: ParticleSystem, options: StageOptions): Player {
    const stage = system.dimensions === 3 ? this.#spatialStage() : this.#flat;
    const player = stage.load(system, options);
    if (stage !== this.stage) {
      this.stage?.canvas.remove();
      this.#area.prepend(stage.canvas);
      this.stage = stage;
    }
    byId("scene").hidden = stage === this.#flat;
    const isFlattened = system.dimensions === 3 && stage === this.#flat;
    banners.flat.show("This effect is 3D, and this browser has no WebGL 2", isFlattened ? [NO_WEBGL] : []);
    return player;
  }

  clear(): void {
    this.stage?.canvas.remove();
    this.stage = undefined;
    banners.flat.clear();
  }

  draw(background: string): void {
    if (!this.stage) return;
    const toPixels = (side: number): number => Math.round(side * devicePixelRatio) || 1;
    this.stage.draw(toPixels(this.#area.clientWidth), toPixels(this.#area.clientHeight), background);
    setText(byId("zoom"), `${Math.round(100 * this.stage.zoom)}%`);
  }

  #spatialStage(): Stage {
    try {
      this.#spatial ??= new Stage3d();
    } catch {
      this.#spatial = this.#flat;
    }
    return this.#spatial;
  }
}
