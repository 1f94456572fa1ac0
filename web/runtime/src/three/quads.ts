// The object that draws all of an effect's quads, in one call.
import {
  AdditiveBlending,
  CustomBlending,
  Float32BufferAttribute,
  InstancedBufferGeometry,
  Mesh,
  NormalBlending,
  OneFactor,
  OneMinusSrcAlphaFactor,
  Vector2,
  type Blending,
  type DataTexture,
  type ShaderMaterial,
  type Vector4,
} from "three";
import { Batch, BATCH_FLOATS, QUAD_FLOATS, SHADING_FLOATS } from "../draw-list.js";
import type { Effect } from "../effect.js";
import type { Frame } from "../frame.js";
import type { Atlas } from "./atlas.js";
import { materialTexture, needNormals, updateMaterials } from "./materials.js";
import { QuadTexture } from "./quad-texture.js";
import type { Shaders } from "./shaders.js";

function anyBatch({ batches, batchCount }: Frame, flag: number): boolean {
  for (let batch = 0; batch < batchCount; batch++) if (batches[batch * BATCH_FLOATS + flag]) return true;
  return false;
}

/** One quad, which only our own shader can see: the materials of shadows and other passes read `position`. */
function quadGeometry(): InstancedBufferGeometry {
  const geometry = new InstancedBufferGeometry();
  geometry.setAttribute("position", new Float32BufferAttribute(4 * 3, 3));
  geometry.setAttribute("corner", new Float32BufferAttribute([0, 0, 1, 0, 1, 1, 0, 1], 2));
  geometry.setIndex([0, 1, 2, 0, 2, 3]);
  geometry.instanceCount = 0;
  return geometry;
}

export class QuadObject {
  readonly object: Mesh<InstancedBufferGeometry, ShaderMaterial>;
  /** Whether any batch of this frame is soft. */
  isSoft = false;
  readonly #atlas: Atlas;
  readonly #shaders: Shaders;
  readonly #blending: Blending;
  /** Null if the effect has no material. */
  readonly #materials: DataTexture | null;
  /** Whether its materials may change. */
  readonly #isBound: boolean;
  #quads: QuadTexture;
  #count = 0;

  constructor({ materials, boundFields }: Effect, blending: Blending, atlas: Atlas, shaders: Shaders) {
    this.#atlas = atlas;
    this.#shaders = shaders;
    this.#blending = blending === AdditiveBlending || blending === NormalBlending ? CustomBlending : blending;
    this.#materials = materials ? materialTexture(materials, atlas.places) : null;
    this.#quads = this.#newTexture(0);
    this.#isBound = boundFields.length > 0;
    const mayBeLit = boundFields.includes("/material/lit") || boundFields.includes("/material/fresnel");
    const hasNormals = materials !== undefined && (mayBeLit || needNormals(materials));
    const material = shaders.forQuads(Boolean(materials), hasNormals, {
      viewport: { value: new Vector2() },
      materials: { value: this.#materials },
      firstSoft: { value: 0 },
    });
    this.object = new Mesh(quadGeometry(), material);
    // Its bounds are known only once the draw list is built, so it culls itself then.
    this.object.frustumCulled = false;
    this.object.raycast = (): void => {};
  }

  take(frame: Frame, isOnScreen: boolean): void {
    this.#count = isOnScreen ? frame.quadCount : 0;
    this.isSoft = this.#count > 0 && frame.batchSoft !== undefined;
    if (this.#count === 0) return;

    // The arrays may be longer than what is in use, and are copied whole.
    const quads = Math.max(frame.quads.length / QUAD_FLOATS, (frame.shading?.length ?? 0) / SHADING_FLOATS);
    if (quads > this.#quads.capacity) {
      this.#quads.texture.dispose();
      this.#quads = this.#newTexture(quads);
    }
    this.#quads.fill(frame, this.#atlas.places);
    if (this.#isBound && this.#materials && frame.materials) updateMaterials(this.#materials, frame.materials);

    const { material } = this.object;
    const { uniforms } = material;
    const mixed = anyBatch(frame, Batch.alpha);
    material.blending = anyBatch(frame, Batch.declared) ? CustomBlending : this.#blending;
    material.blendDst = mixed ? OneMinusSrcAlphaFactor : OneFactor;
    uniforms["list"].value = this.#quads.texture;
    uniforms["capacity"].value = this.#quads.capacity;
    uniforms["firstSoft"].value = this.#quads.firstSoft;
    uniforms["mixed"].value = mixed;
    uniforms["filters"].value = material.blending !== CustomBlending;
  }

  /** Readies it for a draw with its own material. */
  draw(viewport: Vector4): void {
    const { geometry, material } = this.object;
    geometry.instanceCount = this.#count;
    material.blendDstAlpha = this.#shaders.blendDstAlpha;
    material.uniforms["viewport"].value.set(viewport.z, viewport.w);
    material.uniformsNeedUpdate = true;
  }

  dispose(): void {
    this.object.geometry.dispose();
    this.object.material.dispose();
    this.#quads.texture.dispose();
    this.#materials?.dispose();
  }

  #newTexture(quads: number): QuadTexture {
    return new QuadTexture(quads, this.#materials !== null, this.#shaders.hasSoftQuads);
  }
}
