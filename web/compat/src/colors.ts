// Colours and gradients for a game's own use.
import type { Vec3 } from "particle-runtime";
import type { ColorStop } from "./system.js";

/** Six hex digits, `#` optional, as three numbers of 0..1. It only divides by 255. Anything else is white. */
export function hexToLinear(hex: string): Vec3 {
  if (!/^#?[\da-f]{6}$/i.test(hex)) return [1, 1, 1];
  const rgb = parseInt(hex.slice(-6), 16);
  return [(rgb >> 16) / 255, ((rgb >> 8) & 0xff) / 255, (rgb & 0xff) / 255];
}

/** Blends the two stops around `t`, and holds the ends. The stops may be in any order, and none is white. */
export function sampleGradient(stops: readonly ColorStop[], t: number): Vec3 {
  let before: ColorStop | undefined;
  let after: ColorStop | undefined;
  for (const stop of stops) {
    if (stop.at <= t) {
      if (!before || stop.at >= before.at) before = stop;
    } else if (!after || stop.at < after.at) {
      after = stop;
    }
  }
  if (!before || !after) return hexToLinear((before ?? after)?.color ?? "#ffffff");

  const from = hexToLinear(before.color);
  const to = hexToLinear(after.color);
  const fraction = (t - before.at) / (after.at - before.at);
  return from.map((value, channel) => value + (to[channel] - value) * fraction) as Vec3;
}

/** The colour at `t` of a particle's life; white with no gradient. */
export function colorAt(stops: readonly ColorStop[] | undefined, t: number): Vec3 {
  return sampleGradient(stops ?? [], t);
}
