// Draws a scene's opaque meshes with a WebGPURenderer.
import type { Camera, Material, RenderTarget, Scene, WebGPURenderer } from "three/webgpu";
import { withSolidsOnly } from "../solids.js";

export function drawSolids(
  renderer: WebGPURenderer,
  scene: Scene,
  camera: Camera,
  into: RenderTarget,
  material: Material,
): void {
  const target = renderer.getRenderTarget();
  const drawObject = renderer.getRenderObjectFunction();
  const { backgroundNode } = scene;
  scene.backgroundNode = null;
  renderer.setRenderTarget(into);
  // A wall that is seen through from behind must be here too.
  renderer.setRenderObjectFunction((...drawn) => {
    material.side = drawn[4].side;
    renderer.renderObject(...drawn);
  });
  const { autoClear, autoClearColor, autoClearDepth } = renderer;
  renderer.autoClear = renderer.autoClearColor = renderer.autoClearDepth = true;
  try {
    withSolidsOnly(scene, material, () => renderer.render(scene, camera));
  } finally {
    Object.assign(renderer, { autoClear, autoClearColor, autoClearDepth });
    scene.backgroundNode = backgroundNode;
    renderer.setRenderTarget(target);
    renderer.setRenderObjectFunction(drawObject);
  }
}
