import { LOD, type Camera, type Object3D } from "three";
import { isDrawingSolids } from "./solids.js";

/**
 * A hook that is called in each render that would draw it: after the scene's matrices are up to date, and before
 * three.js looks at its children, uploads their attributes, draws shadows or reads the lights. Only a LOD has one.
 */
export function renderHook(callback: (camera: Camera) => void): Object3D {
  const hook = new LOD();
  hook.update = (camera): void => {
    if (!isDrawingSolids()) callback(camera);
  };
  return hook;
}
