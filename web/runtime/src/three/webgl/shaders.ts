// Wraps the shared shaders in what a WebGLRenderer asks of a material: fog, clipping, depth, lights and shadows.
import { GLSL3, ShaderChunk, ShaderMaterial, UniformsLib, UniformsUtils, type IUniform } from "three";
import { isInterpolated, varyingsOf, type Features } from "../../gpu/features.js";
import { glslLibrary } from "../../gpu/glsl.js";
import commonVertex from "./common.vert.glsl";
import litFragment from "./lit.frag.glsl";
import mainFragment from "./main.frag.glsl";
import meshesVertex from "./meshes.vert.glsl";
import quadsVertex from "./quads.vert.glsl";

const TEXTURES = "uniform highp sampler2D particleTable;\nuniform sampler2D particleAtlas;\n";

const sources = new Map<string, { vertexShader: string; fragmentShader: string }>();

/** The library, the varyings, and `passSurface`, which copies `surface` to them or from them. */
function preamble(features: Features, direction: "in" | "out"): string {
  const fields = varyingsOf(features);
  const declarations = fields.map((field) => {
    // Multisampling would read a tint outside a strip's thin quads, where it can be far too bright, or negative.
    const smooth = field === "tint" ? "centroid" : "";
    return `${isInterpolated(field, features) ? smooth : "flat"} ${direction} vec4 v_${field};\n`;
  });
  const copies = fields.map((field) =>
    direction === "out" ? `v_${field} = surface.${field};` : `surface.${field} = v_${field};`,
  );
  return `${TEXTURES}${glslLibrary(features)}${declarations.join("")}void passSurface() { ${copies.join(" ")} }\n`;
}

function sourcesFor(features: Features): { vertexShader: string; fragmentShader: string } {
  const key = varyingsOf(features).join() + features.mesh;
  const known = sources.get(key) ?? {
    vertexShader: preamble(features, "out") + commonVertex + (features.mesh ? meshesVertex : quadsVertex),
    fragmentShader: preamble(features, "in") + (features.normals ? litFragment : "") + mainFragment,
  };
  sources.set(key, known);
  return known;
}

export function newMaterial(
  features: Features,
  isOpaque: boolean,
  usesSceneLights: boolean,
  uniforms: Record<string, IUniform>,
): ShaderMaterial {
  const lights = features.normals && usesSceneLights;
  return new ShaderMaterial({
    ...sourcesFor(features),
    glslVersion: GLSL3,
    defines: {
      NORMALS: Number(features.normals),
      SOFT: Number(features.soft),
      SOLID: Number(isOpaque),
      SCENE_LIGHTS: Number(lights),
      // Older releases of three.js pass a surface to their lights as one struct.
      GEOMETRIC_CONTEXT: Number(ShaderChunk.common.includes("GeometricContext")),
    },
    uniforms: {
      ...UniformsUtils.clone(UniformsLib.fog),
      ...(lights && UniformsUtils.clone(UniformsLib.lights)),
      ...uniforms,
      dims: { value: true },
      filters: { value: false },
      firstInstance: { value: 0 },
    },
    lights,
    fog: true,
    clipping: true,
  });
}
