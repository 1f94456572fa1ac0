// Draws instances of a mesh. It follows scene.wgsl.

// particle_core::MeshInstance.
struct Instance {
    // Each column here is one of its rows, so a point goes on the left.
    rows: mat3x4f,
    color: u32,
}

// In the place of the quads.
@group(0) @binding(1) var<storage> instances: array<Instance>;

// particle_core::mesh::Vertex.
struct MeshVertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) color: vec4f,
}

// The least coverage at which an opaque mesh has a pixel.
const CUT = 0.5;

fn turn_normal(rows: mat3x4f, normal: vec3f) -> vec3f {
    let squared_lengths = rows[0] * rows[0] + rows[1] * rows[1] + rows[2] * rows[2];
    return unit(vec4f(normal / squared_lengths.xyz, 0.0) * rows);
}

// One of the projection's rows, for points of the mesh.
fn in_mesh_space(row: vec4f, rows: mat3x4f) -> vec4f {
    return rows * row.xyz + vec4f(0.0, 0.0, 0.0, row.w);
}

// Its tint is straight.
@vertex
fn mesh_vertex(vertex: MeshVertex, @builtin(instance_index) index: u32) -> Surface {
    let rows = instances[index].rows;
    let style = styles[index];
    let point = vec4f(vertex.position, 1.0);
    let x = in_mesh_space(frame.projection[0], rows);
    let y = in_mesh_space(frame.projection[1], rows);
    let w = in_mesh_space(frame.projection[2], rows);

    var shaded = shaded_at(vertex.uv, shadings[index], style);
    shaded.position = to_clip_space(Corners(x, y, w), point * mat3x4f(x, y, w));
    shaded.tint = unpack4x8unorm(instances[index].color) * vertex.color * vec4f(vec3f(style.intensity), 1.0);
    return surface_of(shaded, point * rows, turn_normal(rows, vertex.normal), style.soft);
}

// The tint, lit, with the opacity left out.
fn mesh_color(surface: Surface, is_front: bool, is_opaque: bool) -> vec4f {
    let color = vec4f(surface.tint.rgb, 1.0);
    if !needs_normal() {
        return color;
    }
    let normal = unit(select(-surface.normal, surface.normal, is_front));
    return color * gain_at(surface.point, normal, MESH_WRAP, is_opaque);
}

struct OpaquePixel {
    @location(0) color: vec4f,
    @builtin(frag_depth) depth: f32,
}

@fragment
fn opaque_mesh_fragment(surface: Surface, @builtin(front_facing) is_front: bool) -> OpaquePixel {
    let source = surface_source(surface, mesh_color(surface, is_front, true));
    if source.a < CUT || surface.tint.a <= dither(surface.position.xy) {
        discard;
    }
    return OpaquePixel(source / source.a, encode_depth(depth_of(surface.point)));
}

@fragment
fn blended_mesh_fragment(surface: Surface, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    return blended_source(surface, mesh_color(surface, is_front, false) * surface.tint.a);
}
