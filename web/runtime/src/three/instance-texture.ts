// A frame's instances as a texture, for the reason that quad-texture.ts gives.
import { InstancedBufferAttribute, type InstancedMesh } from "three";
import { INSTANCE_FLOATS, Shading, SHADING_FLOATS } from "../draw-list.js";
import type { Frame } from "../frame.js";
import { roomFor, WordTexture } from "./word-texture.js";

/** Four texels are the instance. After all the instances, four more each are its shading. */
const TEXELS = 8;
const COLOR_WORD = 12;

export class InstanceTexture extends WordTexture {
  readonly capacity: number;

  constructor(instances: number) {
    super(roomFor(instances) * TEXELS);
    this.capacity = roomFor(instances);
  }

  fill({ instances, instanceShading }: Frame): void {
    if (!instances || !instanceShading) return;
    this.floats.set(instances);
    this.floats.set(instanceShading, this.capacity * INSTANCE_FLOATS);
    this.texture.needsUpdate = true;
  }

  /**
   * Gives some of them to the materials of shadows and other passes. Those cannot dither or erode a mesh, so it shrinks
   * to the area that is left of it.
   */
  writeMatrices(first: number, count: number, object: InstancedMesh): void {
    if (count > object.instanceMatrix.count) {
      object.dispose();
      object.instanceMatrix = new InstancedBufferAttribute(new Float32Array(roomFor(count) * 16), 16);
    }
    const { floats, words } = this;
    const matrices = object.instanceMatrix.array;
    for (let index = 0; index < count; index++) {
      const from = (first + index) * INSTANCE_FLOATS;
      const to = index * 16;
      const opacity = (words[from + COLOR_WORD] >>> 24) / 255;
      const erosion = floats[this.capacity * INSTANCE_FLOATS + (first + index) * SHADING_FLOATS + Shading.erosion];
      const scale = Math.sqrt(opacity * Math.min(Math.max(1 - erosion, 0), 1));
      for (let row = 0; row < 3; row++) {
        for (let column = 0; column < 3; column++)
          matrices[to + column * 4 + row] = floats[from + row * 4 + column] * scale;
        matrices[to + 12 + row] = floats[from + row * 4 + 3];
      }
      matrices[to + 15] = 1;
    }
    object.instanceMatrix.needsUpdate = true;
  }
}
