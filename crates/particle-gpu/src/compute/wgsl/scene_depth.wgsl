// Copies a game's depth buffer into the surfaces, as the distances that particle_core::DepthImage holds.

struct Copy {
    // The z and w of the projection's last two columns.
    terms: vec4f,
    first: u32,
}

@group(0) @binding(0) var<uniform> copy: Copy;
@group(0) @binding(1) var scene_depth: texture_2d<f32>;
@group(0) @binding(2) var<storage, read_write> surfaces: array<f32>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(scene_depth);
    if any(id.xy >= size) {
        return;
    }
    let depth = textureLoad(scene_depth, vec2u(id.x, size.y - 1u - id.y), 0).x;
    let ahead = (depth * copy.terms.w - copy.terms.z) / (depth * copy.terms.y - copy.terms.x);
    // A depth buffer is cleared to one end of its range or the other.
    let is_seen = depth > 0.0 && depth < 1.0 && ahead > 0.0 && ahead <= 1e9;
    surfaces[copy.first + id.y * size.x + id.x] = select(0.0, ahead, is_seen);
}
