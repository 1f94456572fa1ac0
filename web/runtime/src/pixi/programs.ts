// The 2D shaders, as PixiJS takes them.
import { GlProgram, GpuProgram, ShaderStage } from "pixi.js";
import { featuresOf, flatGlsl, outputOf } from "../flat/shader.js";
import { varyingsOf } from "../gpu/features.js";
import { wgslLibrary } from "../gpu/wgsl.js";

const NAME = "particle-effect";

function flatWgsl(variant: number): string {
  const features = featuresOf(variant);
  const each = (line: (field: string, index: number) => string): string => varyingsOf(features).map(line).join("\n");
  return `${wgslLibrary(features)}
struct Drawing { projection: mat4x4<f32>, sizes: vec4<f32>, viewport: vec2<f32> }
@group(0) @binding(0) var<uniform> drawing: Drawing;
@group(0) @binding(1) var particleTable: texture_2d<f32>;
@group(0) @binding(2) var particleAtlas: texture_2d<f32>;
@group(0) @binding(3) var particleAtlas_sampler: sampler;

struct Varyings {
  @builtin(position) position: vec4f,
  ${each((field, index) => `@location(${index}) ${field}: vec4f,`)}
}

@vertex fn vertex_main(@location(0) number: f32) -> Varyings {
  let quad = floor((number + 0.5) / 6.0);
  let identity = mat4x4f(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);
  let point = quad_corner(quad, corner_of(number - quad * 6.0), identity, drawing.projection, drawing.viewport);
  return Varyings(drawing.projection * vec4f(point, 1.0), ${each((field) => `surface.${field},`)});
}

@fragment fn fragment_main(varyings: Varyings) -> @location(0) vec4f {
  ${each((field) => `surface.${field} = varyings.${field};`)}
  return ${outputOf(variant)};
}`;
}

function gpuProgram(variant: number): GpuProgram {
  const source = flatWgsl(variant);
  const visibility = ShaderStage.VERTEX | ShaderStage.FRAGMENT;
  return new GpuProgram({
    name: NAME,
    vertex: { source, entryPoint: "vertex_main" },
    fragment: { source, entryPoint: "fragment_main" },
    // PixiJS would take the table for a texture that can be filtered.
    gpuLayout: [
      [
        { binding: 0, visibility, buffer: { type: "uniform" } },
        { binding: 1, visibility, texture: { sampleType: "unfilterable-float" } },
        { binding: 2, visibility, texture: { sampleType: "float" } },
        { binding: 3, visibility, sampler: { type: "filtering" } },
      ],
    ],
  });
}

type Programs = { gpuProgram: GpuProgram } | { glProgram: GlProgram };

const forWebGl: Programs[] = [];
const forWebGpu: Programs[] = [];

/** Those of a `Variant`, for a `Shader`. */
export function programsOf(variant: number, isWebGpu: boolean): Programs {
  if (isWebGpu) return (forWebGpu[variant] ??= { gpuProgram: gpuProgram(variant) });
  return (forWebGl[variant] ??= { glProgram: new GlProgram({ name: NAME, ...flatGlsl(variant) }) });
}
