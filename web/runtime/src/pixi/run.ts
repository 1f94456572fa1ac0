// Effects that PixiJS draws one after another, which take one draw call between them.
import { Matrix, multiplyHexColors, type Instruction, type InstructionSet, type Renderer } from "pixi.js";
import { FlatBatch } from "../flat/batch.js";
import type { ParticleEffect } from "./effect.js";
import { PixiPainter } from "./painter.js";
import { fromWorld } from "./world.js";

const batch = new FlatBatch();
const matrix = new Matrix();
const inverse = new Matrix();

/** PixiJS's colours are 0xaabbggrr. */
function add(effect: ParticleEffect, renderer: Renderer): void {
  const { worldTransformMatrix, offset, worldColor } = renderer.globalUniforms.globalUniformData;
  const { player, groupColorAlpha } = effect;
  matrix.appendFrom(effect.groupTransform, worldTransformMatrix).translate(-offset.x, -offset.y);
  if (player.isInWorld) matrix.append(fromWorld(effect, effect.world, inverse));
  const bgr = multiplyHexColors(groupColorAlpha & 0xffffff, worldColor & 0xffffff);
  const rgb = ((bgr & 0xff) << 16) | (bgr & 0xff00) | (bgr >> 16);
  batch.add(player, matrix, rgb, ((groupColorAlpha >>> 24) * (worldColor >>> 24)) / (255 * 255));
}

class Run implements Instruction {
  readonly renderPipeId = "customRender";
  readonly canBundle = false;
  readonly isRenderable = true;
  readonly effects: ParticleEffect[];

  constructor(first: ParticleEffect) {
    this.effects = [first];
  }

  takes({ groupBlendMode, player }: ParticleEffect): boolean {
    const [first] = this.effects;
    return groupBlendMode === first.groupBlendMode && player.assets.atlas === first.player.assets.atlas;
  }

  render(renderer: Renderer): void {
    const painter = PixiPainter.of(renderer);
    if (!painter) return;
    const { viewport } = renderer.renderTarget;
    batch.target.set(renderer.globalUniforms.globalUniformData.projectionMatrix, viewport.width, viewport.height);
    for (const effect of this.effects) if (!effect.destroyed) add(effect, renderer);
    if (batch.build()) painter.draw(batch, this.effects[0].groupBlendMode);
  }
}

/** Adds an effect to what PixiJS will draw. */
export function queue(effect: ParticleEffect, instructions: InstructionSet, renderer: Renderer): void {
  renderer.renderPipes.batch.break(instructions);
  const last = instructions.instructions[instructions.instructionSize - 1];
  if (last instanceof Run && last.takes(effect)) last.effects.push(effect);
  else instructions.add(new Run(effect));
}
