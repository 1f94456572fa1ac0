// The settings that the materials of both renderers share.
import {
  AdditiveBlending,
  BackSide,
  ColorManagement,
  CustomBlending,
  DoubleSide,
  FrontSide,
  NormalBlending,
  OneFactor,
  OneMinusSrcAlphaFactor,
  type Blending,
  type Material,
} from "three";
import { Faces } from "../draw-list.js";
import type { Features } from "../gpu/features.js";

/** What a stage's quads are drawn with. */
export interface Look {
  readonly features: Features;
  /** That of emitters that declare none. */
  readonly blending: Blending;
  readonly usesSceneLights: boolean;
}

const SIDES = [DoubleSide, BackSide, FrontSide];

/** Whether one blend can draw it among alpha-blended quads. */
export function isPlainBlending(blending: Blending): boolean {
  return blending === AdditiveBlending || blending === NormalBlending;
}

/** A game's own blending holds only while nothing with a declared blend is drawn. */
export function quadBlending({ blending }: Look, isDeclared: boolean): Blending {
  return isDeclared || isPlainBlending(blending) ? CustomBlending : blending;
}

/** Every effect's are alike, so that a game compiles few. */
export function meshFeatures(faces: number): Features {
  return { materials: true, normals: true, soft: faces !== Faces.both, mesh: true };
}

function setBlended(material: Material, dims: boolean): void {
  material.transparent = true;
  material.depthWrite = false;
  material.premultipliedAlpha = true;
  material.blending = CustomBlending;
  material.blendSrc = OneFactor;
  material.blendDst = dims ? OneMinusSrcAlphaFactor : OneFactor;
}

export function forQuads<M extends Material>(material: M): M {
  setBlended(material, true);
  material.side = DoubleSide;
  material.forceSinglePass = true;
  // A ripple or a scorch mark is born exactly on the surface that its parent met.
  material.polygonOffset = true;
  material.polygonOffsetFactor = -1;
  material.polygonOffsetUnits = -1;
  return material;
}

export function forMeshes<M extends Material>(material: M, faces: number, covers: boolean): M {
  if (faces !== Faces.both) setBlended(material, covers);
  material.side = SIDES[faces];
  material.forceSinglePass = true;
  // As for three.js's own closed meshes, so that a face does not shade itself.
  material.shadowSide = BackSide;
  return material;
}

/** Takes on the settings that a game gives to the quads' material. */
export function follow(material: Material & { fog?: boolean }, leader: Material & { fog?: boolean }): void {
  if (material.fog !== leader.fog || material.toneMapped !== leader.toneMapped) material.needsUpdate = true;
  material.fog = Boolean(leader.fog);
  material.toneMapped = leader.toneMapped;
  material.depthTest = leader.depthTest;
  material.clippingPlanes = leader.clippingPlanes;
  material.clipIntersection = leader.clipIntersection;
  material.clipShadows = leader.clipShadows;
}

/** Whether three.js is drawing linear light for a later pass to encode, and not colours for a screen. */
export function isLinear(target: object | null): boolean {
  // Before r152 the flag had another name, and was off.
  return Boolean(ColorManagement.enabled) && target !== null && !("isXRRenderTarget" in target);
}
