// The vertex stage of every GPU player. It reads the table that particle_core::batcher lays out, and an atlas that
// particle_core::atlas lays out. It keeps to what WebGL 1 can do: floats for whole numbers, and no arrays.
//
// The host supplies:
//   table_at(texel) -> vec4f      by column and row
//   atlas_at(position) -> vec4f   bilinear, in texels from the top left
//   has_materials(), has_normals(), is_mesh() -> bool   constants, so that what is not used is compiled away

const TABLE_WIDTH: f32 = 1024.0;
const FIRST_QUAD: f32 = 5.0;

// What the vertex stage hands to the fragment stage. Only `tint`, `uv`, `place` and a mesh's `right` vary over a face.
struct Surface {
    // Premultiplied sRGB, times the intensity. A mesh's is straight.
    tint: vec4f,
    // From (0, 0) at the cell's bottom left; then v along this one quad of a strip; then the erosion.
    uv: vec4f,
    // The left, top, right and bottom in the atlas of two cells that are blended: two mip levels, or with a material
    // two frames. They are negative if there is no picture.
    cell: vec4f,
    next_cell: vec4f,
    // The weight of `next_cell`, the part of its alpha that dims the picture, and its material's column and row or 0.
    style: vec4f,
    // The sprite's, then the map's.
    scrolls: vec4f,
    // The left, top, width and height of one level of the map. One that is missing has no size.
    map: vec4f,
    // The cell's width and height in pixels, the warp's phase and the intensity.
    scalars: vec4f,
    // The position in the view's space, and the soft distance.
    place: vec4f,
    // A quad's axis or a mesh's normal, in the view's space, and the number of its effect's lights.
    right: vec4f,
    // A quad's other axis, and where those lights are from its material.
    up: vec4f,
}

var<private> surface: Surface;

fn texel_of(index: f32) -> vec2f {
    let row = floor(index / TABLE_WIDTH);
    return vec2f(index - row * TABLE_WIDTH, row);
}

fn fetch(index: f32) -> vec4f {
    return table_at(texel_of(index));
}

fn material_at(first: f32) -> MaterialParams {
    return unpack_material(
        fetch(first), fetch(first + 1.0), fetch(first + 2.0), fetch(first + 3.0), fetch(first + 4.0),
        fetch(first + 5.0).x,
    );
}

// The lowest three bytes of a whole number, from 0 to 1.
fn bytes_of(number: f32) -> vec3f {
    let shifted = floor(number / vec3f(1.0, 256.0, 65536.0));
    return (shifted - floor(shifted / 256.0) * 256.0) / 255.0;
}

fn unit_vector(vector: vec3f) -> vec3f {
    return vector / max(length(vector), 1e-20);
}

// A GPU's exp2 need not be exact.
fn power_of_two(power: f32) -> f32 {
    return floor(exp2(power) + 0.5);
}

fn last_level(size: vec2f) -> f32 {
    return floor(log2(max(size.x, size.y) + 0.5));
}

// As particle_core::atlas::Place::levels.
fn level_place(picture: vec4f, level: f32) -> vec4f {
    if level < 0.5 {
        return picture;
    }
    let before = floor((picture.zw + 0.5) / power_of_two(level - 1.0));
    let along = select(vec2f(0.0, before.y), vec2f(before.x, 0.0), picture.z >= picture.w);
    return vec4f(picture.xy + picture.zw - along, max(floor(before / 2.0), vec2f(1.0)));
}

// The part of a picture that four 16-bit fractions name, in whole texels.
fn cell_of(fractions: vec4f, picture: vec4f) -> vec4f {
    return floor(fractions * picture.zwzw / 65535.0 + 0.5);
}

// Where such a cell is in the atlas, at one level.
fn cell_edges(whole: vec4f, picture: vec4f, level: f32) -> vec4f {
    let within = level_place(picture, level);
    let edges = whole / power_of_two(level);
    return vec4f(min(edges.xy, within.zw - 1.0), edges.zw) + within.xyxy;
}

// As in the previews, no level is so coarse that a sheet's cells run together.
fn coarsest_level(extent: vec2f, size: vec2f) -> f32 {
    let is_partial = step(vec2f(0.5), extent) * step(extent + 0.5, size);
    let limits = mix(vec2f(99.0), floor(log2(max(extent, vec2f(2.0)) + 0.5)) - 1.0, is_partial);
    return min(last_level(size), min(limits.x, limits.y));
}

// `pixels` is the quad's width and height on screen.
fn take_plain_look(look: f32, picture: vec4f, pixels: vec2f) {
    if picture.z == 0.0 {
        return;
    }
    let whole = cell_of(fetch(look), picture);
    let extent = whole.zw - whole.xy;
    let shrink = extent / max(pixels, vec2f(1e-6));
    let coarsest = coarsest_level(extent, picture.zw);
    let detail = min(log2(max(max(shrink.x, shrink.y), 1.0)), coarsest);
    surface.cell = cell_edges(whole, picture, floor(detail));
    surface.next_cell = cell_edges(whole, picture, min(floor(detail) + 1.0, coarsest));
    surface.style.x = fract(detail);
}

fn take_shaded_look(look: f32, picture: vec4f, first_param: f32) {
    let params = material_at(first_param);
    let span_and_pixels = fetch(look + 3.0);
    let rest = fetch(look + 5.0);
    let pixels = span_and_pixels.zw;
    if picture.z > 0.0 {
        let whole = cell_of(fetch(look), picture);
        let extent = whole.zw - whole.xy;
        let level = f32(sprite_level(params, pixels, extent, coarsest_level(extent, picture.zw)));
        surface.cell = cell_edges(whole, picture, level);
        surface.next_cell = cell_edges(cell_of(fetch(look + 2.0), picture), picture, level);
    }
    let pattern = fetch(first_param + 16.0);
    if pattern.z > 0.0 {
        surface.map = level_place(pattern, f32(map_level(params, pixels, pattern.zw, last_level(pattern.zw))));
    }
    let v = surface.uv.y;
    surface.uv = vec4f(surface.uv.x, mix(span_and_pixels.x, span_and_pixels.y, v), v, mix(rest.x, rest.y, v));
    surface.style = vec4f(rest.z, surface.style.y, texel_of(first_param));
    surface.scrolls = fetch(look + 4.0);
    surface.scalars = vec4f(pixels, rest.w, surface.scalars.w);
}

// Fills in all of `surface` that comes from a look. `own_picture` is which of a mesh's pictures it shows, or −1.
fn take_look(look: f32, uv: vec2f, pixels: vec2f, own_picture: f32) {
    let style = look + fetch(look + 1.0).x;
    let blending = fetch(style + 1.0);
    var picture = fetch(style);
    surface.uv = vec4f(uv, uv.y, 0.0);
    surface.cell = vec4f(-1.0);
    surface.next_cell = vec4f(-1.0);
    surface.style = vec4f(0.0, blending.y, 0.0, 0.0);
    surface.scalars.w = blending.x;
    surface.place.w = blending.z;
    if !has_materials() || blending.w == 0.0 {
        take_plain_look(look, picture, pixels);
        return;
    }
    let links = fetch(style + 2.0);
    if is_mesh() && links.z > 0.0 && own_picture >= 0.0 {
        picture = fetch(style + links.z + own_picture);
    }
    surface.right.w = links.y;
    surface.up.w = links.x - blending.w;
    take_shaded_look(look, picture, style + blending.w);
}

fn on_screen(point: vec3f, to_clip: mat4x4f, viewport: vec2f) -> vec2f {
    let clip = to_clip * vec4f(point, 1.0);
    return clip.xy / max(clip.w, 1e-6) * viewport / 2.0;
}

// The corner of each of a quad's six vertices.
fn corner_of(number: f32) -> vec2f {
    let is_right = number == 1.0 || number == 2.0 || number == 4.0;
    return vec2f(f32(is_right), f32(number == 2.0 || number >= 4.0));
}

// Fills in `surface` for one corner of a quad, which is from (0, 0) to (1, 1), and returns where it is.
fn quad_corner(quad: f32, corner: vec2f, to_view: mat4x4f, projection: mat4x4f, viewport: vec2f) -> vec3f {
    let header = fetch(0.0);
    let first = FIRST_QUAD + quad * header.x;
    let xs = fetch(first);
    let ys = fetch(first + 1.0);
    let colors = fetch(first + 2.0);
    var zs = vec4f(0.0);
    if header.x > 3.0 {
        zs = fetch(first + 3.0);
    }
    let bottom_left = vec3f(xs.x, ys.x, zs.x);
    let bottom_right = vec3f(xs.y, ys.y, zs.y);
    let top_right = vec3f(xs.z, ys.z, zs.z);
    let top_left = vec3f(xs.w, ys.w, zs.w);

    // One mip level serves the whole quad.
    let to_clip = projection * to_view;
    let a = on_screen(bottom_left, to_clip, viewport);
    let b = on_screen(bottom_right, to_clip, viewport);
    let c = on_screen(top_right, to_clip, viewport);
    let d = on_screen(top_left, to_clip, viewport);
    let pixels = vec2f(distance(a, b) + distance(d, c), distance(a, d) + distance(b, c)) / 2.0;
    take_look(header.z + colors.w, corner, pixels, -1.0);

    let is_right = corner.x > 0.5;
    let is_top = corner.y > 0.5;
    let point = select(select(bottom_left, bottom_right, is_right), select(top_left, top_right, is_right), is_top);
    let opacities = bytes_of(colors.z);
    let color = bytes_of(select(colors.x, colors.y, is_top));
    surface.tint = vec4f(color * surface.scalars.w, 1.0) * select(opacities.x, opacities.y, is_top);
    surface.place = vec4f((to_view * vec4f(point, 1.0)).xyz, surface.place.w);
    if has_normals() {
        let rising = (to_view * vec4f(top_right - bottom_left, 0.0)).xyz;
        let falling = (to_view * vec4f(top_left - bottom_right, 0.0)).xyz;
        surface.right = vec4f(unit_vector(rising - falling), surface.right.w);
        surface.up = vec4f(unit_vector(rising + falling), surface.up.w);
    }
    return point;
}

// The matrix that places an instance.
fn placing_of(instance: f32) -> mat4x4f {
    let first = fetch(0.0).y + instance * 4.0;
    let x = fetch(first);
    let y = fetch(first + 1.0);
    let z = fetch(first + 2.0);
    return mat4x4f(
        vec4f(x.x, y.x, z.x, 0.0), vec4f(x.y, y.y, z.y, 0.0), vec4f(x.z, y.z, z.z, 0.0), vec4f(x.w, y.w, z.w, 1.0),
    );
}

fn paint_of(instance: f32) -> vec4f {
    return fetch(fetch(0.0).y + instance * 4.0 + 3.0);
}

// Under an uneven scale, the axes of `placing` need not be at right angles.
fn placed_normal(placing: mat4x4f, normal: vec3f) -> vec3f {
    let scale = length(placing[0].xyz);
    let x = placing[0].xyz / scale;
    let y = placing[1].xyz / scale;
    let z = placing[2].xyz / scale;
    return cross(y, z) * normal.x + cross(z, x) * normal.y + cross(x, y) * normal.z;
}

// Fills in `surface` for one vertex of an instance. Its position and normal are in the view's space.
fn mesh_vertex(instance: f32, position: vec3f, normal: vec3f, uv: vec2f, color: vec4f, own_picture: f32) {
    let colors = paint_of(instance);
    take_look(fetch(0.0).z + colors.z, uv, vec2f(0.0), own_picture);
    surface.tint = vec4f(bytes_of(colors.x) * surface.scalars.w, colors.y) * color;
    surface.place = vec4f(position, surface.place.w);
    surface.right = vec4f(unit_vector(normal), surface.right.w);
}
