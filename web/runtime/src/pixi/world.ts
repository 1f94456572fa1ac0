// Where an object is in the game's world. PixiJS's own matrices are as of the last render, and lead to the screen.
import type { Container, Matrix } from "pixi.js";

/** `world` is an ancestor, and by default the topmost. */
export function toWorld(object: Container, world: Container | undefined, into: Matrix): Matrix {
  into.identity();
  for (let node: Container | null = object; node && node !== world; node = node.parent) {
    // An effect that is not on a stage yet still has a place.
    if (!node.parent && node !== object) break;
    node.updateLocalTransform();
    into.prepend(node.localTransform);
  }
  return into;
}

export function fromWorld(object: Container, world: Container | undefined, into: Matrix): Matrix {
  return toWorld(object, world, into).invert();
}
