// Draws quads that are lit, or that opaque meshes hide and soften. It follows shaded.wgsl and lighting.wgsl.

// particle_core::PointLight.
struct Light {
    place: vec4f,
    color: vec4f,
}

struct Environment {
    // The eye and 1, or in a parallel view, the way to the viewer and 0.
    viewer: vec4f,
    // The row that takes a point to its depth.
    depth_row: vec4f,
    sky: vec3f,
    ground: vec3f,
    to_sun: vec3f,
    sun_color: vec3f,
    lights: array<Light, 8>,
    light_count: u32,
}

@group(0) @binding(3) var<uniform> environment: Environment;
@group(0) @binding(4) var opaque_depth: texture_depth_2d;

// The depth buffer is logarithmic, and spans this many doublings from the far side of 0 to the near side. So no view
// needs a far plane, and a depth is kept to about 5 parts in a million.
const DEPTH_OCTAVES = 128.0;

fn encode_depth(depth: f32) -> f32 {
    return 0.5 + sign(depth) * log2(1.0 + abs(depth)) / DEPTH_OCTAVES;
}

fn decode_depth(stored: f32) -> f32 {
    let octaves = (stored - 0.5) * DEPTH_OCTAVES;
    return sign(octaves) * (exp2(abs(octaves)) - 1.0);
}

fn depth_of(point: vec3f) -> f32 {
    return dot(environment.depth_row, vec4f(point, 1.0));
}

// What multiplies the source of a blended pixel: the depth test and the soft fade in one.
fn visibility(pixel: vec2f, depth: f32, soft: f32) -> f32 {
    let gap = decode_depth(textureLoad(opaque_depth, vec2u(pixel), 0)) - depth;
    return select(step(0.0, gap), soft_fade(min(gap, soft), soft), soft > 0.0);
}

// A vector with no length stays so.
fn unit(vector: vec3f) -> vec3f {
    return vector * inverseSqrt(max(dot(vector, vector), 1e-30));
}

fn to_viewer(point: vec3f) -> vec3f {
    return unit(environment.viewer.xyz - point * environment.viewer.w);
}

// These three follow the part of MaterialParams that the material function reads.
fn lit() -> f32 {
    return bound.params[5].y;
}

fn fresnel() -> f32 {
    return bound.params[5].z;
}

fn rounded_axes() -> f32 {
    return bound.params[5].w;
}

fn needs_normal() -> bool {
    return lit() > 0.0 || fresnel() > 0.0;
}

fn gain_at(point: vec3f, normal: vec3f, wrap: f32, is_opaque: bool) -> vec4f {
    var light = daylight(environment.sky, environment.ground, environment.to_sun, environment.sun_color, normal, wrap);
    for (var index = 0u; index < environment.light_count; index++) {
        light += point_light(environment.lights[index].place, environment.lights[index].color, point, normal, wrap);
    }
    return light_gain(light, lit(), fresnel(), dot(normal, to_viewer(point)), is_opaque);
}

fn corner_point(quad: Quad, corner: u32) -> vec3f {
    return vec3f(quad.x[corner], quad.y[corner], quad.z[corner]);
}

// A SpriteVertex, and more.
struct SceneSpriteVertex {
    @builtin(position) position: vec4f,
    @location(0) color: vec4f,
    @location(1) uv: vec2f,
    @location(2) @interpolate(flat) cell: vec4f,
    @location(3) @interpolate(flat) lod: f32,
    @location(4) depth: f32,
    @location(5) @interpolate(flat) soft: f32,
}

@vertex
fn scene_sprite_vertex(@builtin(vertex_index) index: u32) -> SceneSpriteVertex {
    let plain = sprite_corner(index);
    let depth = depth_of(corner_point(quads[index / 4u], index % 4u));
    let soft = styles[index / 4u].soft;
    return SceneSpriteVertex(plain.position, plain.color, plain.uv, plain.cell, plain.lod, depth, soft);
}

@fragment
fn scene_sprite_fragment(vertex: SceneSpriteVertex) -> @location(0) vec4f {
    let source = sprite_source(SpriteVertex(vertex.position, vertex.color, vertex.uv, vertex.cell, vertex.lod));
    return source * visibility(vertex.position.xy, vertex.depth, vertex.soft);
}

// Of a quad that has a material, or of a mesh. It is a ShadedVertex less its material, since with that it would pass
// the 16 values that every device can carry between the stages.
struct Surface {
    @builtin(position) position: vec4f,
    @location(0) tint: vec4f,
    @location(1) uv: vec3f,
    @location(2) @interpolate(flat) cell: vec4f,
    @location(3) @interpolate(flat) next_cell: vec4f,
    @location(4) @interpolate(flat) scrolls: vec4f,
    @location(5) @interpolate(flat) sizes: vec4f,
    @location(6) @interpolate(flat) scalars: vec4f,
    @location(7) @interpolate(flat) integers: vec3u,
    @location(8) point: vec3f,
    @location(9) normal: vec3f,
    @location(10) @interpolate(flat) soft: f32,
    // Only a quad has these.
    @location(11) own_uv: vec2f,
    @location(12) @interpolate(flat) right: vec3f,
    @location(13) @interpolate(flat) up: vec3f,
}

fn surface_of(vertex: ShadedVertex, point: vec3f, normal: vec3f, soft: f32) -> Surface {
    return Surface(
        vertex.position, vertex.tint, vertex.uv, vertex.cell, vertex.next_cell, vertex.scrolls, vertex.sizes,
        vertex.scalars, vertex.integers, point, normal, soft, vec2f(), vec3f(), vec3f(),
    );
}

// `color` is premultiplied, and replaces the surface's tint.
fn surface_source(surface: Surface, color: vec4f) -> vec4f {
    var vertex = bound_vertex();
    vertex.tint = color;
    vertex.uv = surface.uv;
    vertex.cell = surface.cell;
    vertex.next_cell = surface.next_cell;
    vertex.scrolls = surface.scrolls;
    vertex.sizes = surface.sizes;
    vertex.scalars = surface.scalars;
    vertex.integers = surface.integers;
    return shaded_source(vertex);
}

fn blended_source(surface: Surface, color: vec4f) -> vec4f {
    return surface_source(surface, color) * visibility(surface.position.xy, depth_of(surface.point), surface.soft);
}

@vertex
fn scene_shaded_vertex(@builtin(vertex_index) index: u32) -> Surface {
    let quad = quads[index / 4u];
    let rising = corner_point(quad, 2u) - corner_point(quad, 0u);
    let falling = corner_point(quad, 3u) - corner_point(quad, 1u);
    let right = unit(rising - falling);
    let up = unit(rising + falling);
    let normal = unit(cross(right, up));
    let facing = select(normal, -normal, dot(normal, to_viewer(corner_point(quad, 0u) + rising / 2.0)) < 0.0);

    var surface = surface_of(shaded_corner(index), corner_point(quad, index % 4u), facing, styles[index / 4u].soft);
    surface.own_uv = corner_uv(index % 4u);
    surface.right = right;
    surface.up = up;
    return surface;
}

@fragment
fn scene_shaded_fragment(surface: Surface) -> @location(0) vec4f {
    var color = surface.tint;
    // A plain disc shares the draw, but not its material.
    if needs_normal() && (surface.integers.z & SHADED) != 0u {
        let normal = rounded_normal(surface.own_uv, surface.right, surface.up, surface.normal, rounded_axes());
        color *= gain_at(surface.point, normal, QUAD_WRAP, false);
    }
    return blended_source(surface, color);
}
