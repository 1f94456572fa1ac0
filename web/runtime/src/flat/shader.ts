// The shaders of the 2D players, in GLSL ES 1.00, which every WebGL takes. Each quad is six vertices that hold only
// their own number: small instances are slow on many GPUs.
import { PLAIN, varyingsOf, type Features } from "../gpu/features.js";
import { glslLibrary } from "../gpu/glsl.js";

/** What a 2D draw needs. There are few, so that a game compiles few. */
export const Variant = { shaded: 1, lightAlpha: 2 } as const;

export function featuresOf(variant: number): Features {
  return variant & Variant.shaded ? { ...PLAIN, materials: true, normals: true } : PLAIN;
}

/** What the fragment stage writes, in either language. */
export function outputOf(variant: number): string {
  return variant & Variant.lightAlpha ? "light_alpha(flat_color())" : "blended(flat_color(), true, false)";
}

/** 0, 1, 2 and so on, for at least this many quads. */
export function vertexNumbers(quads: number): Float32Array<ArrayBuffer> {
  return new Float32Array(6 * 2 ** Math.ceil(Math.log2(Math.max(quads, 256)))).map((_, index) => index);
}

// `viewport` is in pixels, and `sizes` are the table's and the atlas's.
const UNIFORMS = `precision highp float;
uniform highp sampler2D particleTable;
uniform highp sampler2D particleAtlas;
uniform vec4 sizes;
`;

const SAMPLING = `
vec4 table_at(vec2 texel) { return texture2D(particleTable, (texel + 0.5) / sizes.xy); }
vec4 atlas_at(vec2 at) { return texture2D(particleAtlas, at / sizes.zw); }
`;

export function flatGlsl(variant: number): { vertex: string; fragment: string } {
  const features = featuresOf(variant);
  const each = (line: (field: string) => string): string => varyingsOf(features).map(line).join("\n");
  const common = UNIFORMS + glslLibrary(features, SAMPLING) + each((field) => `varying vec4 v_${field};`);
  return {
    vertex: `${common}
uniform mat4 projection;
uniform vec2 viewport;
attribute float number;
void main() {
  float quad = floor((number + 0.5) / 6.0);
  vec3 point = quad_corner(quad, corner_of(number - quad * 6.0), mat4(1.0), projection, viewport);
  gl_Position = projection * vec4(point, 1.0);
  ${each((field) => `v_${field} = surface.${field};`)}
}`,
    fragment: `${common}
void main() {
  ${each((field) => `surface.${field} = v_${field};`)}
  gl_FragColor = ${outputOf(variant)};
}`,
  };
}
