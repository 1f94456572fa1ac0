// The shared shaders in WGSL, which are particle-gpu's own.
import lighting from "particle-gpu/lighting.wgsl";
import material from "particle-gpu/material.wgsl";
import pixel from "particle-gpu/pixel.wgsl";
import table from "particle-gpu/table.wgsl";
import { switchesOf, type Features } from "./features.js";

const SAMPLING = `
fn stored_at(texel: vec2f) -> vec4f { return textureLoad(particleTable, vec2u(texel), 0); }
fn atlas_at(at: vec2f) -> vec4f {
  return textureSampleLevel(particleAtlas, particleAtlas_sampler, at / vec2f(textureDimensions(particleAtlas)), 0.0);
}
`;

const STORED = "fn table_at(texel: vec2f) -> vec4f { return stored_at(texel); }\n";

/** All that an entry point calls. The host declares the two textures and the sampler, and may give its own `table_at`. */
export function wgslLibrary(features: Features, tableAt = STORED): string {
  const switches = switchesOf(features).map(([name, isOn]) => `fn ${name}() -> bool { return ${isOn}; }\n`);
  return [material, lighting, table, pixel, SAMPLING, tableAt, ...switches].join("");
}
