// Has a scene draw its opaque meshes, and nothing else, with one material.
import type { Material, Mesh, Object3D, Scene } from "three";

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

/** The scene is like that only while `render` runs. */
export function withSolidsOnly(scene: Scene, material: Material, render: () => void): void {
  const { overrideMaterial, background, matrixWorldAutoUpdate } = scene;
  scene.traverseVisible(leaveOutUnlessSolid);
  scene.overrideMaterial = material;
  scene.background = null;
  scene.matrixWorldAutoUpdate = false;
  drawing = true;
  try {
    render();
  } finally {
    drawing = false;
    scene.overrideMaterial = overrideMaterial;
    scene.background = background;
    scene.matrixWorldAutoUpdate = matrixWorldAutoUpdate;
    while (leftOut.length > 0) (leftOut.pop() as Material).visible = true;
  }
}
