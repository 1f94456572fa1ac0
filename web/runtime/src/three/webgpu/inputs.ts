// The textures and uniforms of every particle material. They are the same nodes for all, so that three.js builds each
// kind of shader once, and each draw sets them from its own object.
import { texture, uniform } from "three/tsl";
import { Vector2, Vector4, type Object3D } from "three/webgpu";
import type { Frame3d, MeshDraw } from "../backend.js";
import { newAtlasTexture, newTableTexture } from "../textures.js";

/** What a stage's draws share in one render, besides its frame. */
export class Shared {
  frame: Frame3d | undefined;
  readonly viewport = new Vector2(1, 1);
  isLinear = false;
  /** As for `softness_at`. */
  depthEncoding = 0;
  readonly depthTerms = new Vector4();
}

/** What each object draws. */
export const draws = new WeakMap<Object3D, { shared: Shared; meshes?: MeshDraw }>();

class Inputs {
  readonly #noTable = newTableTexture(1);
  readonly #noAtlas = newAtlasTexture({ data: new Uint8Array(4), width: 1, height: 1 });
  readonly table = texture(this.#noTable).setName("particleTable");
  readonly atlas = texture(this.#noAtlas).setName("particleAtlas");
  readonly viewport = uniform(new Vector2());
  readonly firstInstance = uniform(0);
  readonly isComputed = uniform(0);
  readonly isLinear = uniform(0);
  readonly skyShare = uniform(1);
  readonly sunShare = uniform(1);
  readonly depthEncoding = uniform(0);
  readonly depthTerms = uniform(new Vector4());

  takeFrom(object: Object3D): void {
    const { shared, meshes } = draws.get(object) ?? {};
    if (!shared) return;
    this.table.value = shared.frame?.table ?? this.#noTable;
    this.atlas.value = shared.frame?.atlas ?? this.#noAtlas;
    this.viewport.value.copy(shared.viewport);
    this.firstInstance.value = meshes?.first ?? 0;
    this.isComputed.value = Number(Boolean(shared.frame?.buffers.length) && (meshes?.isComputed ?? true));
    this.isLinear.value = Number(shared.isLinear);
    this.skyShare.value = shared.frame?.skyShare ?? 1;
    this.sunShare.value = Number(!shared.frame?.isSceneLit);
    this.depthEncoding.value = shared.depthEncoding;
    this.depthTerms.value.copy(shared.depthTerms);
  }
}

let made: Inputs | undefined;

export function inputs(): Inputs {
  return (made ??= new Inputs());
}
