// Draws quads that have a material. It follows quads.wgsl and material.wgsl, and supplies what the second asks for.

// particle_core::MaterialParams.
struct Material {
    params: array<vec4f, 8>,
    ramp: array<vec4f, 8>,
}

// particle_core::Shading.
struct Shading {
    cell: vec2u,
    next_cell: vec2u,
    span: vec2f,
    pixels: vec2f,
    scroll: vec2f,
    map_scroll: vec2f,
    erosion: vec2f,
    cell_blend: f32,
    warp_phase: f32,
}

@group(2) @binding(0) var erosion_map: texture_2d<f32>;
@group(3) @binding(0) var<uniform> bound: Material;
@group(3) @binding(1) var<storage> shadings: array<Shading>;
@group(3) @binding(2) var wrapping: sampler;

// The size of the sprite's mip level, or 0 for the disc.
var<private> sprite_size: vec2f;

fn sprite_at(uv: vec2f, cell: vec4f, level: u32, nearest: bool) -> vec4f {
    if sprite_size.x == 0.0 {
        return vec4f(disc(uv));
    }
    let at = texel_position(uv, cell, level, sprite_size);
    return textureSampleLevel(sprite, bilinear, select(at, floor(at) + 0.5, nearest) / sprite_size, f32(level));
}

fn map_at(uv: vec2f, level: u32) -> f32 {
    return brightness(textureSampleLevel(erosion_map, wrapping, vec2f(uv.x, 1.0 - uv.y), f32(level)));
}

fn ramp_stop(index: u32) -> vec4f {
    return bound.ramp[index];
}

struct ShadedVertex {
    @builtin(position) position: vec4f,
    @location(0) tint: vec4f,
    // The UV, then the erosion.
    @location(1) uv: vec3f,
    @location(2) @interpolate(flat) blends_cells: f32,
    @location(3) @interpolate(flat) cell: vec4f,
    @location(4) @interpolate(flat) next_cell: vec4f,
    // The sprite's, then the map's.
    @location(5) @interpolate(flat) scrolls: vec4f,
    // The cell's pixels, then `sprite_size`.
    @location(6) @interpolate(flat) sizes: vec4f,
    // The cell blend, the warp's phase, the intensity and the covering.
    @location(7) @interpolate(flat) scalars: vec4f,
    // The sprite's level, the map's, and the style's flags.
    @location(8) @interpolate(flat) integers: vec3u,
    // The material's params. Were the fragment stage to read the uniform, lavapipe would take a sixth longer.
    @location(9) @interpolate(flat) tiles: vec4f,
    @location(10) @interpolate(flat) mapping: vec4f,
    @location(11) @interpolate(flat) eroding: vec4f,
    @location(12) @interpolate(flat) rim: vec4f,
    @location(13) @interpolate(flat) modes: vec4f,
}

fn material_of(vertex: ShadedVertex) -> MaterialParams {
    return unpack_material(vertex.tiles, vertex.mapping, vertex.eroding, vertex.rim, vertex.modes, vertex.blends_cells);
}

// A vertex with only its material.
fn bound_vertex() -> ShadedVertex {
    var vertex: ShadedVertex;
    vertex.tiles = bound.params[0];
    vertex.mapping = bound.params[1];
    vertex.eroding = bound.params[2];
    vertex.rim = bound.params[3];
    vertex.modes = bound.params[4];
    vertex.blends_cells = bound.params[5].x;
    return vertex;
}

// All but the position and the tint, at a quad's or a mesh's own UV.
fn shaded_at(uv: vec2f, shading: Shading, style: Style) -> ShadedVertex {
    var vertex = bound_vertex();
    let material = material_of(vertex);

    let size = textureDimensions(sprite);
    let cell = cell_of(shading.cell, size);
    let extent = cell.zw - cell.xy;
    let level = sprite_level(material, shading.pixels, vec2f(extent), coarsest_level(extent, size));
    let map_size = textureDimensions(erosion_map);
    let last_map_level = coarsest_level(map_size, map_size);
    let v = select(uv.y, mix(shading.span.x, shading.span.y, uv.y), (style.flags & SHADED) != 0u);

    vertex.uv = vec3f(uv.x, v, mix(shading.erosion.x, shading.erosion.y, uv.y));
    vertex.cell = vec4f(cell);
    vertex.next_cell = vec4f(cell_of(shading.next_cell, size));
    vertex.scrolls = vec4f(shading.scroll, shading.map_scroll);
    vertex.sizes = vec4f(shading.pixels, level_size(size, level) * f32(style.flags & TEXTURED));
    vertex.scalars = vec4f(shading.cell_blend, shading.warp_phase, style.intensity, style.covering);
    vertex.integers = vec3u(level, map_level(material, shading.pixels, vec2f(map_size), last_map_level), style.flags);
    return vertex;
}

fn shaded_corner(index: u32) -> ShadedVertex {
    let quad = quads[index / 4u];
    let style = styles[index / 4u];
    let corner = index % 4u;
    var vertex = shaded_at(corner_uv(corner), shadings[index / 4u], style);
    vertex.position = clip_position(project(quad), corner);
    vertex.tint = tint(quad, Style(style.intensity, 1.0, style.flags, style.soft), corner);
    return vertex;
}

@vertex
fn shaded_vertex(@builtin(vertex_index) index: u32) -> ShadedVertex {
    return shaded_corner(index);
}

fn shaded_source(vertex: ShadedVertex) -> vec4f {
    let covering = vec4f(1.0, 1.0, 1.0, vertex.scalars.w);
    if (vertex.integers.z & SHADED) == 0u {
        return vertex.tint * disc(vertex.uv.xy) * covering;
    }
    sprite_size = vertex.sizes.zw;
    var fragment: Fragment;
    fragment.uv = vertex.uv.xy;
    fragment.cell = vertex.cell;
    fragment.next_cell = vertex.next_cell;
    fragment.sprite_level = vertex.integers.x;
    fragment.map_level = vertex.integers.y;
    fragment.pixels = vertex.sizes.xy;
    fragment.scroll = vertex.scrolls.xy;
    fragment.map_scroll = vertex.scrolls.zw;
    fragment.erosion = vertex.uv.z;
    fragment.cell_blend = vertex.scalars.x;
    fragment.warp_phase = vertex.scalars.y;
    fragment.tint = vertex.tint;
    fragment.intensity = vertex.scalars.z;
    return shade(material_of(vertex), fragment) * covering;
}

@fragment
fn shaded_fragment(vertex: ShadedVertex) -> @location(0) vec4f {
    return shaded_source(vertex);
}
