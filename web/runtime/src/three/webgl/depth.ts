// The depth of what is behind soft particles. A shader must never read the buffer that it draws into, so that one is
// copied. The screen's cannot be, so there the scene's solids are drawn again.
import {
  DepthStencilFormat,
  DepthTexture,
  RedFormat,
  UnsignedInt248Type,
  Vector2,
  Vector4,
  WebGLRenderTarget,
  type Camera,
  type Material,
  type Scene,
  type WebGLRenderer,
} from "three";
import type { DepthSource } from "../backend.js";
import { Encoding, isPerspective, writeProjectedDepth } from "../depth-terms.js";
import { drawSolids, solidsMaterial } from "./solids.js";

/** The depth of a render target or of a screen, which all players share. */
interface Capture {
  target: WebGLRenderTarget;
  /** The render that it was taken in. */
  frame: number;
  camera: Camera | undefined;
}

let captures = new WeakMap<object, Capture>();
const targets = new Set<WebGLRenderTarget>();
let users = 0;
/** Depth textures that have been drawn into. A composer swaps its targets, so one may be a frame old at other times. */
const attached = new WeakSet<DepthTexture>();
let depthMaterial: Material | undefined;

const viewport = new Vector4();

function free(target: WebGLRenderTarget): void {
  if (targets.delete(target)) target.dispose();
}

/** In the format of `source`, as a copy must be. */
function captureFor(renderer: WebGLRenderer, source: WebGLRenderTarget | null, size: Vector2): Capture {
  const owner = source ?? renderer;
  const known = captures.get(owner);
  if (known && targets.has(known.target) && known.target.width === size.x && known.target.height === size.y) {
    return known;
  }
  if (known) free(known.target);
  const stencilBuffer = source?.stencilBuffer ?? false;
  const type = source?.depthTexture?.type ?? (stencilBuffer ? UnsignedInt248Type : undefined);
  const depthTexture = new DepthTexture(size.x, size.y, type);
  if (stencilBuffer) depthTexture.format = DepthStencilFormat;
  const target = new WebGLRenderTarget(size.x, size.y, { depthTexture, stencilBuffer, format: RedFormat });
  const capture = { target, frame: -1, camera: undefined };
  captures.set(owner, capture);
  targets.add(target);
  source?.addEventListener("dispose", function forget() {
    source.removeEventListener("dispose", forget);
    free(target);
  });
  return capture;
}

function copyDepth(renderer: WebGLRenderer, into: WebGLRenderTarget): void {
  const gl = renderer.getContext() as WebGL2RenderingContext;
  const source = gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING);
  const { width, height } = into;
  renderer.setRenderTarget(into);
  // Setting the next target binds both framebuffers again.
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, source);
  gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.DEPTH_BUFFER_BIT, gl.NEAREST);
}

/** The depth of what is being drawn into, taken once a render. Null if it cannot be had. */
function currentDepth(renderer: WebGLRenderer, scene: Scene, camera: Camera, size: Vector2): DepthTexture | null {
  const source = renderer.getRenderTarget();
  const isXr = (source as { isXRRenderTarget?: boolean } | null)?.isXRRenderTarget;
  if (source ? isXr || !source.depthBuffer : !scene.isScene) return null;
  const capture = captureFor(renderer, source, size);
  if (capture.frame !== renderer.info.render.frame || capture.camera !== camera) {
    const face = renderer.getActiveCubeFace();
    const level = renderer.getActiveMipmapLevel();
    renderer.getCurrentViewport(viewport);
    if (source) {
      copyDepth(renderer, capture.target);
    } else {
      capture.target.viewport.copy(viewport);
      drawSolids(renderer, scene, camera, capture.target, (depthMaterial ??= solidsMaterial(false)));
    }
    renderer.setRenderTarget(source, face, level);
    renderer.state.viewport(viewport);
    capture.frame = renderer.info.render.frame;
    capture.camera = camera;
  }
  return capture.target.depthTexture;
}

/** One stage's use of a scene's depth. */
export class SceneDepth {
  readonly uniforms = {
    sceneDepth: { value: null as DepthTexture | null },
    depthEncoding: { value: Encoding.none as number },
    depthTerms: { value: new Vector4() },
  };
  #isUser = false;

  /** Whether it has yet to find the depth itself. */
  get isUntried(): boolean {
    return !this.#isUser;
  }

  /** Leaves edges hard. */
  clear(): void {
    this.uniforms.sceneDepth.value = null;
    this.uniforms.depthEncoding.value = Encoding.none;
  }

  /** `size` is that of what is being drawn into. */
  take(source: DepthSource, renderer: WebGLRenderer, scene: Scene, camera: Camera, size: Vector2): void {
    const texture = this.#texture(source, renderer, scene, camera, size);
    if (!texture) return this.clear();
    const { sceneDepth, depthEncoding, depthTerms } = this.uniforms;
    sceneDepth.value = texture;
    if (renderer.capabilities.logarithmicDepthBuffer && isPerspective(camera)) {
      depthEncoding.value = Encoding.logarithmic;
      depthTerms.value.set(Math.log2(camera.far + 1), 1, -1, 0);
    } else {
      depthEncoding.value = writeProjectedDepth(camera, depthTerms.value);
    }
  }

  dispose(): void {
    if (!this.#isUser) return;
    this.#isUser = false;
    if (--users > 0) return;
    targets.forEach(free);
    captures = new WeakMap();
    depthMaterial?.dispose();
  }

  #texture(
    source: DepthSource,
    renderer: WebGLRenderer,
    scene: Scene,
    camera: Camera,
    size: Vector2,
  ): DepthTexture | null {
    if (!source) return null;
    if (source !== "auto") {
      const drawnInto = renderer.getRenderTarget()?.depthTexture;
      if (drawnInto?.source === source.source) attached.add(source);
      if (!drawnInto || !attached.has(source)) return source;
    }
    if (!this.#isUser) users++;
    this.#isUser = true;
    return currentDepth(renderer, scene, camera, size);
  }
}
