import * as Phaser from "phaser";
import { FlatBatch } from "../flat/batch.js";
import { FlatPlayer, type EffectSource, type FlatPlayerOptions } from "../flat/player.js";
import { effectCache } from "./loader.js";
import { flush, warnOfRenderer, type DrawingContext, type Renderer } from "./renderer.js";

type GameObject = Phaser.GameObjects.GameObject;
type TransformMatrix = Phaser.GameObjects.Components.TransformMatrix;

/** The key that an effect was loaded by, or the effect itself. */
export type PhaserEffectSource = string | EffectSource;

const batch = new FlatBatch();
const matrix = new Phaser.GameObjects.Components.TransformMatrix();
const parentMatrix = new Phaser.GameObjects.Components.TransformMatrix();

function loaded(scene: Phaser.Scene, key: string): EffectSource {
  const effect = effectCache(scene.sys.game).get(key);
  if (effect) return effect;
  throw new Error(`No effect has been loaded as ${JSON.stringify(key)}; call this.load.particleEffect() in preload`);
}

/** From a game object to the scene, with its flips. Undefined for anything else. */
function toWorld(object: object): TransformMatrix | undefined {
  if (!("getWorldTransformMatrix" in object)) return undefined;
  const sprite = object as Phaser.GameObjects.Sprite;
  return flipped(sprite.getWorldTransformMatrix(matrix, parentMatrix), sprite);
}

function flipped(transform: TransformMatrix, { flipX, flipY }: Phaser.GameObjects.Components.Flip): TransformMatrix {
  return transform.scale(flipX ? -1 : 1, flipY ? -1 : 1);
}

/** Whether Phaser will next draw another effect, in just the same way. */
function isJoined(effect: ParticleEffect, list: GameObject[], index: number, context: DrawingContext): boolean {
  let next = index + 1;
  while (next < list.length && !list[next].willRender(context.camera as Phaser.Cameras.Scene2D.Camera)) next++;
  const other = list[next];
  if (!(other instanceof ParticleEffect) || other.filterCamera || other.blendMode !== effect.blendMode) return false;
  return other.player.assets.atlas === effect.player.assets.atlas;
}

/** An effect among a Phaser scene's objects. Its position is the effect's anchor, and a field unit is a pixel. */
export class ParticleEffect extends Phaser.GameObjects.Extern {
  /** Steers the effect, and is what a pool takes. */
  readonly player: FlatPlayer;

  constructor(scene: Phaser.Scene, x: number, y: number, source: PhaserEffectSource, options: FlatPlayerOptions = {}) {
    super(scene);
    this.type = "ParticleEffect";
    this.setPosition(x, y);
    this.player = new FlatPlayer(typeof source === "string" ? loaded(scene, source) : source, options, this, {
      matrixOf: toWorld,
      detach: () => {
        this.parentContainer?.remove(this);
        this.removeFromDisplayList();
      },
    });
  }

  /** The scene calls this each frame. */
  override preUpdate(_time = 0, deltaMs = 0): void {
    this.player.tick(deltaMs);
  }

  /**
   * Phaser calls this unbound.
   * @internal
   */
  renderWebGL(
    renderer: Renderer,
    effect: ParticleEffect,
    context: DrawingContext,
    parent: TransformMatrix | undefined,
    _step: number,
    list: GameObject[],
    index: number,
  ): void {
    const camera = context.camera as Phaser.Cameras.Scene2D.Camera;
    camera.addToRenderList(effect);
    const { calc } = Phaser.GameObjects.GetCalcMatrix(effect, camera, parent, !context.useCanvas);
    flipped(calc, effect);
    if (effect.player.isInWorld) calc.multiply((toWorld(effect) as TransformMatrix).invert());
    // A container multiplies the alphas of its child's corners, and not `alpha` itself.
    batch.add(effect.player, calc, effect.tint, effect.alphaTopLeft);
    if (!isJoined(effect, list, index, context)) flush(batch, renderer, context);
  }

  /** @internal */
  renderCanvas(): void {
    warnOfRenderer();
  }

  override destroy(fromScene?: boolean): void {
    if (!this.scene || this.ignoreDestroy) return;
    super.destroy(fromScene);
    this.player.dispose();
  }
}
