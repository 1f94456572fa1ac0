// Draws a scene's opaque meshes, and nothing else, with one material.
import {
  MeshBasicMaterial,
  type Camera,
  type Material,
  type Mesh,
  type Object3D,
  type Scene,
  type WebGLRenderer,
  type WebGLRenderTarget,
} from "three";

const leftOut: Material[] = [];
let drawing = false;

/** Whether the render in progress is one of this file's. */
export function isDrawingSolids(): boolean {
  return drawing;
}

function leaveOutUnlessSolid(object: Object3D): void {
  const { material, isMesh } = object as Partial<Mesh>;
  if (Array.isArray(material)) for (const own of material) leaveOut(own, isMesh);
  else if (material) leaveOut(material, isMesh);
}

function leaveOut(material: Material, isMesh: boolean | undefined): void {
  if (!material.visible || (isMesh && material.depthWrite && !material.transparent)) return;
  material.visible = false;
  leftOut.push(material);
}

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
  const { overrideMaterial, background, matrixWorldAutoUpdate } = scene;
  const { autoUpdate, needsUpdate } = shadowMap;
  const { autoReset } = info;
  const { enabled } = xr;
  scene.traverseVisible(leaveOutUnlessSolid);
  scene.overrideMaterial = material;
  scene.background = null;
  scene.matrixWorldAutoUpdate = shadowMap.autoUpdate = shadowMap.needsUpdate = info.autoReset = xr.enabled = false;
  drawing = true;
  try {
    renderer.setRenderTarget(into);
    renderer.state.buffers.depth.setMask(true);
    renderer.clear(material.colorWrite, true, false);
    renderer.render(scene, camera);
  } finally {
    drawing = false;
    scene.overrideMaterial = overrideMaterial;
    scene.background = background;
    scene.matrixWorldAutoUpdate = matrixWorldAutoUpdate;
    shadowMap.autoUpdate = autoUpdate;
    shadowMap.needsUpdate = needsUpdate;
    info.autoReset = autoReset;
    xr.enabled = enabled;
    while (leftOut.length > 0) (leftOut.pop() as Material).visible = true;
  }
}
