// The stages for a game's own render pass. It follows table.wgsl and pixel.wgsl, and stored.wgsl or computed.wgsl ends it.

override MATERIALS: bool;
override MESH: bool;
override LINEAR: bool;

struct Frame {
    to_view: mat4x4f,
    projection: mat4x4f,
    viewport: vec2f,
    // As for `softness_at`.
    depth_encoding: f32,
    is_parallel: f32,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var table: texture_2d<f32>;
@group(0) @binding(2) var atlas: texture_2d<f32>;
@group(0) @binding(3) var bilinear: sampler;
@group(1) @binding(0) var scene_depth: texture_2d<f32>;

fn has_materials() -> bool { return MATERIALS; }
fn has_normals() -> bool { return MATERIALS; }
fn is_mesh() -> bool { return MESH; }

fn stored_at(texel: vec2f) -> vec4f {
    return textureLoad(table, vec2u(texel), 0);
}

fn atlas_at(at: vec2f) -> vec4f {
    return textureSampleLevel(atlas, bilinear, at / vec2f(textureDimensions(atlas)), 0.0);
}

struct Varyings {
    @builtin(position) position: vec4f,
    // Multisampling would read a tint outside a strip's thin quads, where it can be far too bright, or negative.
    @location(0) @interpolate(perspective, centroid) tint: vec4f,
    @location(1) uv: vec4f,
    @location(2) @interpolate(flat) cell: vec4f,
    @location(3) @interpolate(flat) next_cell: vec4f,
    @location(4) @interpolate(flat) style: vec4f,
    @location(5) @interpolate(flat) scrolls: vec4f,
    @location(6) @interpolate(flat) map: vec4f,
    @location(7) @interpolate(flat) scalars: vec4f,
    @location(8) place: vec4f,
    @location(9) right: vec4f,
    @location(10) @interpolate(flat) up: vec4f,
}

fn pass_surface() -> Varyings {
    let s = surface;
    let position = frame.projection * vec4f(s.place.xyz, 1.0);
    return Varyings(position, s.tint, s.uv, s.cell, s.next_cell, s.style, s.scrolls, s.map, s.scalars, s.place, s.right, s.up);
}

fn quad_varyings(quad: f32, corner: vec2f) -> Varyings {
    quad_corner(quad, corner, frame.to_view, frame.projection, frame.viewport);
    return pass_surface();
}

struct MeshVertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) color: vec4f,
    @location(4) picture: f32,
}

fn mesh_varyings(instance: f32, vertex: MeshVertex) -> Varyings {
    let placing = frame.to_view * placing_of(instance);
    let position = (placing * vec4f(vertex.position, 1.0)).xyz;
    mesh_vertex(instance, position, placed_normal(placing, vertex.normal), vertex.uv, vertex.color, vertex.picture);
    return pass_surface();
}

fn pixel_color(v: Varyings, is_front: bool, is_opaque: bool) -> vec4f {
    surface = Surface(v.tint, v.uv, v.cell, v.next_cell, v.style, v.scrolls, v.map, v.scalars, v.place, v.right, v.up);
    return daylit_color(frame.to_view, frame.is_parallel > 0.0, is_front, is_opaque);
}

@fragment
fn opaque_main(varyings: Varyings, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    let color = pixel_color(varyings, is_front, true);
    if is_hole(color, varyings.position.xy) {
        discard;
    }
    return blended(color / color.a, true, LINEAR);
}

@fragment
fn blended_main(varyings: Varyings, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    var color = pixel_color(varyings, is_front, false);
    if frame.depth_encoding > 0.0 && surface.place.w > 0.0 {
        let depth = textureLoad(scene_depth, vec2u(varyings.position.xy), 0).x;
        color *= softness_at(depth, frame.depth_encoding, vec4f(frame.projection[2].zw, frame.projection[3].zw));
    }
    return blended(color, true, LINEAR);
}
