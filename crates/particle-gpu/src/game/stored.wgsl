// The vertex stages for quads and instances that are in the table.

fn table_at(texel: vec2f) -> vec4f {
    return stored_at(texel);
}

@vertex
fn quad_main(@builtin(vertex_index) index: u32) -> Varyings {
    return quad_varyings(f32(index / 6u), corner_of(f32(index % 6u)));
}

@vertex
fn mesh_main(@builtin(instance_index) instance: u32, vertex: MeshVertex) -> Varyings {
    return mesh_varyings(f32(instance), vertex);
}
