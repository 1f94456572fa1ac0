// The vertex stages for a play that has particles on the device.

@group(2) @binding(0) var<storage> tables: array<u32>;
@group(2) @binding(1) var<storage> surfaces: array<f32>;
@group(2) @binding(2) var<storage> bodies: array<Body>;
@group(2) @binding(3) var<storage> extras: array<u32>;
@group(2) @binding(4) var<storage> counts: array<u32>;
@group(2) @binding(5) var<storage> lists: array<u32>;
@group(2) @binding(6) var<storage> order: array<u32>;

// The quads in the index buffer, of which each instance of a draw takes all.
const INDEXED_QUADS = 1024u;

// All of an item's vertices are here if it has nothing to draw.
fn nowhere() -> Varyings {
    var varyings: Varyings;
    varyings.position = vec4f(2.0, 2.0, 2.0, 1.0);
    return varyings;
}

@vertex
fn quad_main(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> Varyings {
    let quad = make_quad(instance * INDEXED_QUADS + index / 4u);
    if quad == NO_ITEM {
        return nowhere();
    }
    return quad_varyings(quad, vec2f(vec2u(index, index / 2u) % 2u));
}

@vertex
fn mesh_main(@builtin(instance_index) item: u32, vertex: MeshVertex) -> Varyings {
    let instance = make_instance(item);
    if instance == NO_ITEM {
        return nowhere();
    }
    return mesh_varyings(instance, vertex);
}
