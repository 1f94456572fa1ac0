import { mistake } from "./complaints.js";

/** Red, green, blue and, if given, opacity, each from 0 to 1. */
export type Tint = ArrayLike<number>;

/** A `Tint`, a number such as `0xff8000`, CSS hex such as `"#f80"` or `"#ff800080"`, or a `THREE.Color`. */
export type TintInput = Tint | number | string | { getHex(): number };

const EXPECTED = '[red, green, blue, opacity?] from 0 to 1, 0xrrggbb, "#rrggbb" or a THREE.Color';
const CSS_HEX = /^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i;

function isChannels(tint: object): tint is Tint {
  const list = tint as Tint;
  if (typeof list.length !== "number" || list.length > 4) return false;
  // NaN passes, and leaves its channel as it is: a slip in a game's arithmetic should not end the game.
  for (let at = 0; at < list.length; at++) {
    if (typeof list[at] !== "number" && list[at] !== undefined && Number.isNaN(Number(list[at]))) return false;
  }
  return true;
}

function unpack(hex: number, opacity: number, into: number[]): Tint {
  into[0] = (hex >> 16) / 255;
  into[1] = ((hex >> 8) & 0xff) / 255;
  into[2] = (hex & 0xff) / 255;
  into[3] = opacity / 255;
  return into;
}

/** Returns an array as it is, and writes any other form to `into`. Throws if it is no colour. */
export function toTint(tint: TintInput | undefined, into: number[], option = "tint"): Tint | undefined {
  if (!tint && tint !== 0) return undefined;
  if (typeof tint === "object") {
    // A THREE.Color's own channels are linear, and its hex is sRGB, as particles are.
    if ("getHex" in tint) return unpack(tint.getHex(), 255, into);
    if (isChannels(tint)) return tint;
  } else if (typeof tint === "number") {
    if (tint === (tint & 0xffffff)) return unpack(tint, 255, into);
  } else if (CSS_HEX.test(tint)) {
    const digits = (tint.length > 5 ? tint.slice(1) : tint.slice(1).replace(/./g, "$&$&")).padEnd(8, "f");
    return unpack(parseInt(digits.slice(0, 6), 16), parseInt(digits.slice(6), 16), into);
  }
  throw mistake(option, tint, EXPECTED);
}
