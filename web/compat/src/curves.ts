// Curves for a game's own use. The simulator evaluates its own, in WebAssembly.
import type { Curve } from "particle-runtime";

/** Enough halvings to reach a double's precision. */
const BISECTIONS = 52;

function saturate(value: number): number {
  return Math.min(Math.max(value, 0), 1);
}

/** One coordinate of a cubic Bézier curve from 0 to 1, with these two control values. */
function bezier(first: number, second: number, t: number): number {
  return 3 * t * (1 - t) * (first * (1 - t) + second * t) + t ** 3;
}

/** CSS's `cubic-bezier(x1, 0, x2, 1)`. */
function timingFunction(x1: number, x2: number, x: number): number {
  if (!(x > 0 && x < 1)) return x;
  let low = 0;
  let high = 1;
  for (let step = 0; step < BISECTIONS; step++) {
    const middle = (low + high) / 2;
    if (bezier(x1, x2, middle) < x) low = middle;
    else high = middle;
  }
  return bezier(0, 1, low);
}

/** The eased fraction at `s`, which is clamped to 0..1. `interp` is an `InterpSpec`, and any other name is linear. */
export function easeFraction(interp: string, s: number): number {
  const t = saturate(s);
  switch (interp) {
    case "constant":
      return t < 1 ? 0 : 1;
    case "bezier":
      return t * t * (3 - 2 * t);
    case "ease-in":
      return timingFunction(0.42, 1, t);
    case "ease-out":
      return timingFunction(0, 0.58, t);
    case "ease-in-out":
      return timingFunction(0.42, 0.58, t);
    default:
      return t;
  }
}

/** The value between the curve's `from` and `to` at `t`, from 0 to 1. It does not read `keys`. */
export function sampleCurve(curve: Curve, t: number): number {
  return curve.from + (curve.to - curve.from) * easeFraction(curve.interp, t);
}

/** The size at `t` of a particle's life; 1 with no curve. */
export function sizeAt(curve: Curve | undefined, t: number): number {
  return curve ? sampleCurve(curve, t) : 1;
}

/** The opacity at `t` of a particle's life, clamped to 0..1; 1 with no curve. */
export function opacityAt(curve: Curve | undefined, t: number): number {
  return curve ? saturate(sampleCurve(curve, t)) : 1;
}
