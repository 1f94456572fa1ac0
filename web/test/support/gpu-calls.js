// Runs in the browser, and counts what really reaches the GPU.

const GL = [WebGLRenderingContext, WebGL2RenderingContext];
const WATCHED = {
  draws: [
    ...GL.map((kind) => [kind, "drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"]),
    [globalThis.GPURenderPassEncoder, "draw", "drawIndexed"],
  ],
  // Not those that only make room.
  uploads: [...GL.map((kind) => [kind, "texImage2D", "texSubImage2D"]), [globalThis.GPUQueue, "writeTexture"]],
  compiles: [...GL.map((kind) => [kind, "linkProgram"]), [globalThis.GPUDevice, "createRenderPipeline"]],
};

/** The draws, texture uploads and shader compilations that `act` makes. */
export function gpuCalls(act) {
  const counts = { draws: 0, uploads: 0, compiles: 0 };
  const undo = Object.entries(WATCHED).flatMap(([count, kinds]) =>
    kinds.flatMap(([kind, ...names]) =>
      names
        .filter((name) => kind?.prototype[name])
        .map((name) => {
          const original = kind.prototype[name];
          kind.prototype[name] = function (...args) {
            if (name !== "texImage2D" || args.at(-1) !== null) counts[count]++;
            return original.apply(this, args);
          };
          return () => (kind.prototype[name] = original);
        }),
    ),
  );
  try {
    act();
  } finally {
    for (const restore of undo) restore();
  }
  return counts;
}

/** Loses a WebGL context, calls `whileLost`, and waits until it is back. */
export async function loseContext(gl, whileLost = () => {}) {
  const extension = gl.getExtension("WEBGL_lose_context");
  const event = (name) =>
    new Promise((resolve) => gl.canvas.addEventListener(name, () => setTimeout(resolve), { once: true }));
  extension.loseContext();
  await event("webglcontextlost");
  whileLost();
  extension.restoreContext();
  await event("webglcontextrestored");
}
