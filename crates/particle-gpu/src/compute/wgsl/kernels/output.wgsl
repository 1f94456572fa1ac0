// The kernels whose results are read back. A game's frame runs neither.

fn put_words(at: u32, words: vec4u) {
    output[at] = words.x;
    output[at + 1u] = words.y;
    output[at + 2u] = words.z;
    output[at + 3u] = words.w;
}

fn put_floats(at: u32, floats: vec4f) {
    put_words(at, bitcast<vec4u>(floats));
}

fn pack_cell(cell: vec4u) -> vec2u {
    return cell.xz | (cell.yw << vec2u(16u));
}

// Writes each particle as a particle_core::Particle, and then a word that is DEAD if it is.
@compute @workgroup_size(GROUP)
fn capture(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= job.items.len {
        return;
    }
    let at = id.x * job.stride;
    let slot = nth_slot(job.ring, job.items.first + id.x);
    let body = bodies[slot.body];
    if !slot.is_used || !may_be_alive(body) {
        output[at + 15u] = DEAD;
        return;
    }
    let flight = fly(slot, body, job.time);
    let pose = job.look.pose;
    let age = job.time - born_at(body);
    let visuals = visuals_of(job.look, key_of(slot), age, body.lifetime);
    let velocity = placed_vector(pose, travel_velocity(flight.leg));
    let color = visuals.color * tint_of(job.ring, slot);
    let times = vec2f(f32(age) / 1000.0, min(f32(age) / f32(body.lifetime), 1.0));
    put_floats(at, vec4f(placed_point(pose, flight.leg.position), velocity.x));
    put_floats(at + 4u, vec4f(velocity.yz, color.rg));
    put_floats(at + 8u, vec4f(color.b, visuals.size * abs(pose.scale), visuals.opacity, job.look.stretch));
    put_words(at + 12u, vec4u(bitcast<vec2u>(times), job.emitter, select(DEAD, 0u, flight.dies > job.time)));
}

// Writes a frame's items in the order that they are drawn, as draw/offload/export.rs reads them.
@compute @workgroup_size(GROUP)
fn export_items(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= job.items.len {
        return;
    }
    let at = id.x * job.stride;
    let viewer = the_viewer();
    let item = item_drawn(viewer, job.items.first + id.x);
    let segment = segment_at(viewer, item.segment);
    if segment.kind == CPU_QUADS {
        put_words(at + 12u, vec4u(listed_quad(viewer, segment, item.index), item.segment, 0u, 0u));
        return;
    }
    let slot = nth_slot(segment.ring, item.index);
    if !is_shown(slot) {
        output[at + 13u] = DEAD;
        return;
    }
    let live = live_in(slot, segment, viewer);
    var shape: Shape;
    var rows: mat3x4f;
    if segment.kind == MESHES {
        shape = mesh_of(viewer, segment, live);
        rows = mesh_rows(shape);
    } else {
        shape = quad_of(viewer, segment, live);
        rows = quad_corners(shape);
    }
    put_floats(at, rows[0]);
    put_floats(at + 4u, rows[1]);
    put_floats(at + 8u, rows[2]);
    put_words(at + 12u, vec4u(shape.color, item.segment, pack_cell(shades_for(segment, live, shape, false).cell)));
    if job.stride > 16u {
        let shades = shades_for(segment, live, shape, true);
        put_words(at + 16u, vec4u(pack_cell(shades.cell), pack_cell(shades.next_cell)));
        put_floats(at + 20u, shades.span_and_pixels);
        put_floats(at + 24u, shades.scrolls);
        put_floats(at + 28u, shades.rest);
    }
}
