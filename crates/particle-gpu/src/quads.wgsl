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

struct Material {
    intensity: f32,
    flags: u32,
}

const COVERS = 1u;
const TEXTURED = 2u;

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<storage> quads: array<Quad>;
@group(0) @binding(2) var<storage> materials: array<Material>;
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

fn clip_position(corners: Corners, corner: u32) -> vec4f {
    if !(in_range(corners.x) && in_range(corners.y) && in_range(corners.w)) {
        return vec4f(0.0, 0.0, -1.0, 1.0);
    }
    let w = corners.w[corner];
    let at = vec2f(corners.x[corner], corners.y[corner]) * 2.0 / frame.size - w;
    return vec4f(at.x, -at.y, w - frame.near, w);
}

// From (0, 0) at the sprite's bottom left to (1, 1) at its top right.
fn corner_uv(corner: u32) -> vec2f {
    return vec2f(f32(corner == 1u || corner == 2u), f32(corner >= 2u));
}

// Premultiplied. Added light has no alpha, so one blend state serves both modes.
fn tint(quad: Quad, material: Material, corner: u32) -> vec4f {
    let color = unpack4x8unorm(select(quad.colors.x, quad.colors.y, corner >= 2u));
    return vec4f(color.rgb * material.intensity, f32(material.flags & COVERS)) * color.a;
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
    let color = tint(quad, materials[index / 4u], corner);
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

// One level of detail for the whole quad, from the mean length of its sides on screen.
fn lod_of(corners: Corners, extent: vec2u, size: vec2u) -> f32 {
    let w = max(corners.w, vec4f(frame.near));
    let across = corners.x / w - (corners.x / w).yzwx;
    let down = corners.y / w - (corners.y / w).yzwx;
    let sides = sqrt(across * across + down * down);
    let texels_per_pixel = vec2f(extent) / max((sides.xy + sides.zw) / 2.0, vec2f(1e-6));
    // A cell holds a whole texel of any level at which it is two texels across.
    let last = firstLeadingBit(max(size.x, size.y));
    let partial = (extent > vec2u(0u)) & (extent < size);
    let limits = select(vec2u(last), firstLeadingBit(max(extent, vec2u(2u))) - 1u, partial);
    return min(log2(max(max(texels_per_pixel.x, texels_per_pixel.y), 1.0)), f32(min(limits.x, limits.y)));
}

@vertex
fn sprite_vertex(@builtin(vertex_index) index: u32) -> SpriteVertex {
    let quad = quads[index / 4u];
    let material = materials[index / 4u];
    let corner = index % 4u;
    let corners = project(quad);
    let size = textureDimensions(sprite);
    let edges = (quad.uv.xxyy >> vec4u(0u, 16u, 0u, 16u)) & vec4u(0xffffu);
    let cell = (edges * size.xyxy + 32767u) / 65535u;
    let lod = select(-1.0, lod_of(corners, cell.zw - cell.xy, size), (material.flags & TEXTURED) != 0u);
    let color = tint(quad, material, corner);
    return SpriteVertex(clip_position(corners, corner), color, corner_uv(corner), vec4f(cell), lod);
}

// Samples one level, using only the texels that lie wholly inside the cell.
fn tap(uv: vec2f, whole_cell: vec4f, level: u32) -> vec4f {
    let size = vec2f(max(textureDimensions(sprite) >> vec2u(level), vec2u(1u)));
    let cell = whole_cell / f32(1u << level);
    let first = min(ceil(cell.xy), size - 1.0);
    let last = max(floor(cell.zw) - 1.0, first);
    let at = clamp(mix(cell.xw, cell.zy, uv), first + 0.5, last + 0.5);
    return textureSampleLevel(sprite, bilinear, at / size, f32(level));
}

@fragment
fn sprite_fragment(vertex: SpriteVertex) -> @location(0) vec4f {
    if vertex.lod < 0.0 {
        return vertex.color * disc(vertex.uv);
    }
    let level = u32(vertex.lod);
    let fine = tap(vertex.uv, vertex.cell, level);
    return vertex.color * mix(fine, tap(vertex.uv, vertex.cell, level + 1u), fract(vertex.lod));
}
