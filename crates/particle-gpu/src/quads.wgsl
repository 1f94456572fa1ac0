// Draws a particle_core draw list. Each vertex reads its own quad, because lavapipe runs instances one at a time.

struct Frame {
    // The rows that take a point to (column * w, row * w, w).
    projection: array<vec4f, 3>,
    size: vec2f,
    near: f32,
    max_coordinate: f32,
}

struct Quad {
    x: vec4f,
    y: vec4f,
    z: vec4f,
    colors: vec2u,
    uv: vec2u,
}

// What a quad or a mesh takes from its batch.
struct Style {
    intensity: f32,
    // The part of its alpha that dims the picture.
    covering: f32,
    flags: u32,
    soft: f32,
}

const TEXTURED = 1u;
const SHADED = 2u;

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<storage> quads: array<Quad>;
@group(0) @binding(2) var<storage> styles: array<Style>;
@group(1) @binding(0) var sprite: texture_2d<f32>;
@group(1) @binding(1) var bilinear: sampler;

struct Corners {
    x: vec4f,
    y: vec4f,
    w: vec4f,
}

fn apply(row: vec4f, quad: Quad) -> vec4f {
    return quad.x * row.x + quad.y * row.y + quad.z * row.z + row.w;
}

fn project(quad: Quad) -> Corners {
    let rows = frame.projection;
    return Corners(apply(rows[0], quad), apply(rows[1], quad), apply(rows[2], quad));
}

// Compares bits, since a driver may assume that no float is NaN.
fn in_range(values: vec4f) -> bool {
    return all((bitcast<vec4u>(values) & vec4u(0x7fffffffu)) < vec4u(bitcast<u32>(frame.max_coordinate)));
}

// Of a point that is projected from `corners`. If any of those is out of range, it is clipped.
fn to_clip_space(corners: Corners, point: vec3f) -> vec4f {
    if !(in_range(corners.x) && in_range(corners.y) && in_range(corners.w)) {
        return vec4f(0.0, 0.0, -1.0, 1.0);
    }
    let w = point.z;
    let at = point.xy * 2.0 / frame.size - w;
    return vec4f(at.x, -at.y, w - frame.near, w);
}

fn clip_position(corners: Corners, corner: u32) -> vec4f {
    return to_clip_space(corners, vec3f(corners.x[corner], corners.y[corner], corners.w[corner]));
}

// From (0, 0) at the sprite's bottom left to (1, 1) at its top right.
fn corner_uv(corner: u32) -> vec2f {
    return vec2f(f32(corner == 1u || corner == 2u), f32(corner >= 2u));
}

// Premultiplied. Added light has no alpha, so one blend state serves both modes.
fn tint(quad: Quad, style: Style, corner: u32) -> vec4f {
    let color = unpack4x8unorm(select(quad.colors.x, quad.colors.y, corner >= 2u));
    return vec4f(color.rgb * style.intensity, style.covering) * color.a;
}

fn disc(uv: vec2f) -> f32 {
    return max(1.0 - length(uv * 2.0 - 1.0), 0.0);
}

struct DiscVertex {
    @builtin(position) position: vec4f,
    @location(0) color: vec4f,
    @location(1) uv: vec2f,
}

@vertex
fn disc_vertex(@builtin(vertex_index) index: u32) -> DiscVertex {
    let quad = quads[index / 4u];
    let corner = index % 4u;
    let color = tint(quad, styles[index / 4u], corner);
    return DiscVertex(clip_position(project(quad), corner), color, corner_uv(corner));
}

@fragment
fn disc_fragment(vertex: DiscVertex) -> @location(0) vec4f {
    return vertex.color * disc(vertex.uv);
}

struct SpriteVertex {
    @builtin(position) position: vec4f,
    @location(0) color: vec4f,
    @location(1) uv: vec2f,
    // The left, top, right and bottom of the atlas cell, in texels.
    @location(2) @interpolate(flat) cell: vec4f,
    // The mip level, or -1 for the disc.
    @location(3) @interpolate(flat) lod: f32,
}

// The part of a sprite that four packed 16-bit fractions name, in whole texels.
fn cell_of(uv: vec2u, size: vec2u) -> vec4u {
    let edges = (uv.xxyy >> vec4u(0u, 16u, 0u, 16u)) & vec4u(0xffffu);
    return (edges * size.xyxy + 32767u) / 65535u;
}

// A cell holds a whole texel of any level at which it is two texels across.
fn coarsest_level(extent: vec2u, size: vec2u) -> f32 {
    let last = firstLeadingBit(max(size.x, size.y));
    let partial = (extent > vec2u(0u)) & (extent < size);
    let limits = select(vec2u(last), firstLeadingBit(max(extent, vec2u(2u))) - 1u, partial);
    return f32(min(limits.x, limits.y));
}

// One level of detail for the whole quad, from the mean length of its sides on screen.
fn lod_of(corners: Corners, extent: vec2u, size: vec2u) -> f32 {
    let w = max(corners.w, vec4f(frame.near));
    let across = corners.x / w - (corners.x / w).yzwx;
    let down = corners.y / w - (corners.y / w).yzwx;
    let sides = sqrt(across * across + down * down);
    let texels_per_pixel = vec2f(extent) / max((sides.xy + sides.zw) / 2.0, vec2f(1e-6));
    return min(log2(max(max(texels_per_pixel.x, texels_per_pixel.y), 1.0)), coarsest_level(extent, size));
}

fn sprite_corner(index: u32) -> SpriteVertex {
    let quad = quads[index / 4u];
    let style = styles[index / 4u];
    let corner = index % 4u;
    let corners = project(quad);
    let size = textureDimensions(sprite);
    let cell = cell_of(quad.uv, size);
    let lod = select(-1.0, lod_of(corners, cell.zw - cell.xy, size), (style.flags & TEXTURED) != 0u);
    let color = tint(quad, style, corner);
    return SpriteVertex(clip_position(corners, corner), color, corner_uv(corner), vec4f(cell), lod);
}

@vertex
fn sprite_vertex(@builtin(vertex_index) index: u32) -> SpriteVertex {
    return sprite_corner(index);
}

fn level_size(size: vec2u, level: u32) -> vec2f {
    return vec2f(max(size >> vec2u(level), vec2u(1u)));
}

// Where a UV falls in a level of this size, kept to the texels that lie wholly inside the cell.
fn texel_position(uv: vec2f, whole_cell: vec4f, level: u32, size: vec2f) -> vec2f {
    let cell = whole_cell / f32(1u << level);
    let first = min(ceil(cell.xy), size - 1.0);
    let last = max(floor(cell.zw) - 1.0, first);
    return clamp(mix(cell.xw, cell.zy, uv), first + 0.5, last + 0.5);
}

fn tap(uv: vec2f, cell: vec4f, level: u32) -> vec4f {
    let size = level_size(textureDimensions(sprite), level);
    return textureSampleLevel(sprite, bilinear, texel_position(uv, cell, level, size) / size, f32(level));
}

fn sprite_source(vertex: SpriteVertex) -> vec4f {
    if vertex.lod < 0.0 {
        return vertex.color * disc(vertex.uv);
    }
    let level = u32(vertex.lod);
    let fine = tap(vertex.uv, vertex.cell, level);
    return vertex.color * mix(fine, tap(vertex.uv, vertex.cell, level + 1u), fract(vertex.lod));
}

@fragment
fn sprite_fragment(vertex: SpriteVertex) -> @location(0) vec4f {
    return sprite_source(vertex);
}

// Where every quad shows the whole of a sprite whose sides are powers of two, the sampler's own trilinear filter and
// clamp give the same colours for much less work.
struct WholeVertex {
    @builtin(position) position: vec4f,
    @location(0) color: vec4f,
    @location(1) uv: vec2f,
    @location(2) @interpolate(flat) lod: f32,
}

@vertex
fn whole_vertex(@builtin(vertex_index) index: u32) -> WholeVertex {
    let vertex = sprite_corner(index);
    return WholeVertex(vertex.position, vertex.color, vec2f(vertex.uv.x, 1.0 - vertex.uv.y), vertex.lod);
}

@fragment
fn whole_fragment(vertex: WholeVertex) -> @location(0) vec4f {
    let texel = textureSampleLevel(sprite, bilinear, vertex.uv, vertex.lod);
    return vertex.color * select(texel, vec4f(disc(vertex.uv)), vertex.lod < 0.0);
}
