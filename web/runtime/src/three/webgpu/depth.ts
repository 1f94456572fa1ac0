// The depth of what is behind soft particles, as a node. A shader must never read the buffer that it draws into, so that
// one is copied. A WebGL screen's cannot be, so there the scene's solids are drawn again.
import { screenUV, texture } from "three/tsl";
import {
  DepthFormat,
  DepthStencilFormat,
  DepthTexture,
  FloatType,
  NodeMaterial,
  RenderTarget,
  UnsignedInt248Type,
  UnsignedIntType,
  Vector2,
  ViewportDepthTextureNode,
  WebGPUCoordinateSystem,
} from "three/webgpu";
import type { Camera, Material, Node, Scene, Vector4, WebGPURenderer } from "three/webgpu";
import type { DepthSource } from "../backend.js";
import { drawSolids } from "./solids.js";

interface Capture {
  readonly target: RenderTarget;
  readonly material: Material;
  /** The renderer's count of renders when it was taken. */
  renders: number;
}

const captures = new WeakMap<WebGPURenderer, Capture>();
/** Depth textures that have been drawn into. */
const attached = new WeakSet<DepthTexture>();
const textureNodes = new WeakMap<DepthTexture, Node<"vec4">>();
/** By the type and the format, which a copy must share with its source. */
const copyNodes = new Map<number, Node<"vec4">>();
const standIns = new WeakMap<Camera, Camera>();
const size = new Vector2();

/** The renderer keeps one list for a scene and a camera, which a nested render with the same two would overwrite. */
function standInFor(camera: Camera): Camera {
  if (!standIns.has(camera)) standIns.set(camera, Object.create(camera) as Camera);
  return standIns.get(camera) as Camera;
}

/** It is drawn once a render, and goes with its renderer. */
function screenDepth(renderer: WebGPURenderer, scene: Scene, camera: Camera, viewport: Vector4): DepthTexture {
  const capture = captures.get(renderer) ?? {
    target: new RenderTarget(1, 1, { depthTexture: new DepthTexture(1, 1) }),
    material: Object.assign(new NodeMaterial(), { colorWrite: false, fog: false }),
    renders: -1,
  };
  captures.set(renderer, capture);
  const { target, material } = capture;
  if (capture.renders !== renderer.info.calls) {
    renderer.getDrawingBufferSize(size);
    target.setSize(size.x, size.y);
    target.viewport.copy(viewport);
    drawSolids(renderer, scene, standInFor(camera), target, material);
    capture.renders = renderer.info.calls;
  }
  return target.depthTexture as DepthTexture;
}

function textureNode(depth: DepthTexture): Node<"vec4"> {
  if (!textureNodes.has(depth)) textureNodes.set(depth, texture(depth, screenUV));
  return textureNodes.get(depth) as Node<"vec4">;
}

/** It copies once a render, for all players. */
function copyNode(renderer: WebGPURenderer, target: RenderTarget | null): Node<"vec4"> {
  const hasStencil = target?.stencilBuffer ?? renderer.stencil;
  const wholeType = hasStencil ? UnsignedInt248Type : UnsignedIntType;
  const type = target?.depthTexture?.type ?? (renderer.reversedDepthBuffer ? FloatType : wholeType);
  const key = type * 2 + Number(hasStencil);
  if (!copyNodes.has(key)) {
    const copy = Object.assign(new DepthTexture(), { type, format: hasStencil ? DepthStencilFormat : DepthFormat });
    copyNodes.set(key, new ViewportDepthTextureNode(screenUV, null, copy));
  }
  return copyNodes.get(key) as Node<"vec4">;
}

/** Undefined if there is no depth to be had. */
export function depthNode(
  source: DepthSource,
  renderer: WebGPURenderer,
  scene: Scene,
  camera: Camera,
  viewport: Vector4,
): Node<"vec4"> | undefined {
  if (!source) return undefined;
  const target = renderer.getRenderTarget();
  if (source !== "auto") {
    if (source === target?.depthTexture) attached.add(source);
    if (!target || !attached.has(source)) return textureNode(source);
  }
  if (!(target?.depthBuffer ?? renderer.depth)) return undefined;
  if (target || renderer.coordinateSystem === WebGPUCoordinateSystem) return copyNode(renderer, target);
  return textureNode(screenDepth(renderer, scene, camera, viewport));
}
