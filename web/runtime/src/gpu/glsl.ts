// The shared shaders in GLSL.
import { switchesOf, type Features } from "./features.js";
import shading from "./shading.glsl";

/** Of the uniforms `particleTable` and `particleAtlas`, in GLSL ES 3.00. */
const SAMPLING = `
vec4 table_at(vec2 texel) { return texelFetch(particleTable, ivec2(texel), 0); }
vec4 atlas_at(vec2 at) { return textureLod(particleAtlas, at / vec2(textureSize(particleAtlas, 0)), 0.0); }
`;

/** All that a `main` calls. The two textures must be declared before it. */
export function glslLibrary(features: Features, sampling = SAMPLING): string {
  const switches = switchesOf(features).map(([name, isOn]) => `bool ${name}() { return ${isOn}; }\n`);
  return shading + sampling + switches.join("");
}
