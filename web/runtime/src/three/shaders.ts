// An effect's shaders, which hold only what it uses, and the uniforms that all its draws share.
import {
  ColorManagement,
  DoubleSide,
  GLSL3,
  OneFactor,
  OneMinusSrcAlphaFactor,
  ShaderChunk,
  ShaderMaterial,
  UniformsLib,
  UniformsUtils,
  Vector2,
  type BlendingDstFactor,
  type IUniform,
  type WebGLRenderer,
} from "three";
import { SURE_LEVELS, type Atlas } from "./atlas.js";
import commonVertex from "./common.vert.glsl";
import type { SceneDepth } from "./depth.js";
import lightingFunctions from "./lighting.glsl";
import { OWN_LIGHTS, type Lighting } from "./lighting.js";
import litFragment from "./lit.frag.glsl";
import mainFragment from "./main.frag.glsl";
import materialFunction from "./material.glsl";
import meshesVertex from "./meshes.vert.glsl";
import quadsVertex from "./quads.vert.glsl";
import shadedFragment from "./shaded.frag.glsl";
import shadedVertex from "./shaded.vert.glsl";
import softFragment from "./soft.frag.glsl";

type Uniforms = Record<string, IUniform>;

/** What a shader holds. The shaders have a switch for each, in capitals. */
interface Features {
  sprites: boolean;
  materials: boolean;
  lit: boolean;
  soft: boolean;
  meshes: boolean;
  solid: boolean;
}

/** Whether three.js is drawing linear light for a later pass to encode, and not colours for a screen. */
function isLinear(renderer: WebGLRenderer): boolean {
  const target = renderer.getRenderTarget();
  return ColorManagement.enabled && target !== null && !(target as { isXRRenderTarget?: boolean }).isXRRenderTarget;
}

function join(...parts: (string | false)[]): string {
  return parts.filter(Boolean).join("");
}

export class Shaders {
  /** The size of what is being drawn into, in pixels. */
  readonly targetSize = new Vector2();
  /** Whether any that it has made reads the lights. */
  isLit = false;
  readonly #linear = { value: false };
  readonly #atlas: Atlas;
  readonly #lighting: Lighting;
  readonly #depth: SceneDepth;
  readonly hasSoftQuads: boolean;

  constructor(atlas: Atlas, lighting: Lighting, depth: SceneDepth, hasSoftQuads: boolean) {
    this.#atlas = atlas;
    this.#lighting = lighting;
    this.#depth = depth;
    this.hasSoftQuads = hasSoftQuads;
  }

  /** A float target would let alpha add up past 1. */
  get blendDstAlpha(): BlendingDstFactor | null {
    return this.#linear.value ? OneMinusSrcAlphaFactor : null;
  }

  takeTarget(renderer: WebGLRenderer): void {
    const target = renderer.getRenderTarget();
    if (target) this.targetSize.set(target.width, target.height);
    else renderer.getDrawingBufferSize(this.targetSize);
    this.#linear.value = isLinear(renderer);
  }

  forQuads(materials: boolean, lit: boolean, uniforms: Uniforms): ShaderMaterial {
    const sprites = this.#atlas.places.some(Boolean);
    return this.#build({ sprites, materials, lit, soft: this.hasSoftQuads, meshes: false, solid: false }, uniforms);
  }

  /** Every effect's are alike, so that a game compiles few. */
  forMeshes(solid: boolean, uniforms: Uniforms): ShaderMaterial {
    return this.#build({ sprites: true, materials: true, lit: true, soft: !solid, meshes: true, solid }, uniforms);
  }

  #build(features: Features, uniforms: Uniforms): ShaderMaterial {
    const { materials, lit, soft, meshes, solid } = features;
    this.isLit ||= lit;
    const lights = lit && this.#lighting.usesScene;
    const switches = Object.entries(features).map(([name, isOn]) => [name.toUpperCase(), Number(isOn)]);
    return new ShaderMaterial({
      vertexShader: join(commonVertex, materials && shadedVertex, meshes ? meshesVertex : quadsVertex),
      fragmentShader: join(
        (lit || soft) && lightingFunctions,
        mainFragment,
        lit && litFragment,
        soft && softFragment,
        materials && materialFunction + shadedFragment,
      ),
      glslVersion: GLSL3,
      defines: {
        ...Object.fromEntries(switches),
        SCENE_LIGHTS: Number(lights),
        // Older releases of three.js pass a surface to their lights as one struct.
        GEOMETRIC_CONTEXT: Number(ShaderChunk.common.includes("GeometricContext")),
        OWN_LIGHTS,
        SURE_LEVELS,
      },
      uniforms: {
        ...UniformsUtils.clone(UniformsLib.fog),
        ...(lights && UniformsUtils.clone(UniformsLib.lights)),
        ...(lit && this.#lighting.uniforms),
        ...(soft && this.#depth.uniforms),
        ...uniforms,
        list: { value: null },
        capacity: { value: 0 },
        atlas: { value: this.#atlas.texture },
        targetSize: { value: this.targetSize },
        linear: this.#linear,
        mixed: { value: false },
        filters: { value: false },
      },
      lights,
      fog: true,
      clipping: true,
      side: DoubleSide,
      forceSinglePass: true,
      // A ripple or a scorch mark is born exactly on the surface that its parent met.
      polygonOffset: !meshes,
      polygonOffsetFactor: -1,
      polygonOffsetUnits: -1,
      transparent: !solid,
      depthWrite: solid,
      premultipliedAlpha: true,
      blendSrc: OneFactor,
    });
  }
}
