// Draws a scene's opaque meshes with a WebGLRenderer.
import { MeshBasicMaterial } from "three";
import type { Camera, Material, Mesh, Scene, WebGLRenderer, WebGLRenderTarget } from "three";
import { withSolidsOnly } from "../solids.js";

/** A material for `drawSolids`. */
export function solidsMaterial(colorWrite: boolean): MeshBasicMaterial {
  const made = new MeshBasicMaterial({ colorWrite, fog: false });
  // A wall that is seen through from behind must be here too.
  made.onBeforeRender = (_renderer, _scene, _camera, _geometry, object, group): void => {
    const { material } = object as Mesh;
    const index = (group as { materialIndex?: number } | null)?.materialIndex ?? 0;
    made.side = (Array.isArray(material) ? material[index] : material).side;
  };
  return made;
}

/** It leaves `into` as the render target. */
export function drawSolids(
  renderer: WebGLRenderer,
  scene: Scene,
  camera: Camera,
  into: WebGLRenderTarget,
  material: Material,
): void {
  const { shadowMap, info, xr } = renderer;
  const { autoUpdate, needsUpdate } = shadowMap;
  const { autoReset } = info;
  const { enabled } = xr;
  shadowMap.autoUpdate = shadowMap.needsUpdate = info.autoReset = xr.enabled = false;
  try {
    renderer.setRenderTarget(into);
    renderer.state.buffers.depth.setMask(true);
    renderer.clear(material.colorWrite, true, false);
    withSolidsOnly(scene, material, () => renderer.render(scene, camera));
  } finally {
    shadowMap.autoUpdate = autoUpdate;
    shadowMap.needsUpdate = needsUpdate;
    info.autoReset = autoReset;
    xr.enabled = enabled;
  }
}
