// The buffers of the compute stage, and the kernels that take one particle each.

@group(0) @binding(0) var<storage> tables: array<u32>;
@group(0) @binding(1) var<storage> surfaces: array<f32>;
@group(0) @binding(2) var<storage, read_write> bodies: array<Body>;
@group(0) @binding(3) var<storage, read_write> extras: array<u32>;
@group(0) @binding(4) var<storage, read_write> counts: array<u32>;
@group(1) @binding(0) var<uniform> job: Job;
@group(1) @binding(1) var<storage> lists: array<u32>;
@group(1) @binding(2) var<storage, read_write> order: array<u32>;
@group(1) @binding(3) var<storage, read_write> output: array<u32>;

// A particle that lies on a surface stops turning once it has less than this much of its spin.
const LEAST_SPIN = 0.1;
// One that has halted keeps its heading at this speed, which is below STILL.
const HALTED = 2e-4;

fn set_centre(ring: Ring, slot: Slot, centre: vec3f) {
    let words = bitcast<vec3u>(centre);
    extras[slot.word + ring.centre] = words.x;
    extras[slot.word + ring.centre + 1u] = words.y;
    extras[slot.word + ring.centre + 2u] = words.z;
}

fn note_heading(slot: Slot, velocity: vec3f) {
    let at = slot.word + job.ring.heading;
    if length(velocity) > STILL {
        extras[at] = pack_vector(velocity);
        return;
    }
    // Packing a heading again and again would let it wander.
    let last = unpack_vector(extras[at]);
    if length(last) > 2.0 * HALTED {
        extras[at] = pack_vector(normalize(last) * HALTED);
    }
}

fn damp_spin(slot: Slot, flight: Flight, age: f32) {
    let at = slot.word + job.ring.spin;
    let spin = spin_of(job.ring, slot);
    let damped = spin.pace * flight.spin_kept;
    let stops = any(flight.lying_on != vec3f(0.0)) && damped < LEAST_SPIN;
    let pace = select(damped, 0.0, stops || damped <= 1e-6);
    extras[at] = bitcast<u32>(spin.offset + (spin.pace - pace) * age);
    if stops {
        extras[at + 1u] = bitcast<u32>(-1.0 - min(spin.stopped, age));
        extras[at + 2u] = pack_direction(flight.lying_on);
    } else if spin.stopped > age {
        extras[at + 1u] = bitcast<u32>(pace);
    }
}

// Takes each particle to the window's end, and empties the slots of the dead.
@compute @workgroup_size(GROUP)
fn advance(@builtin(global_invocation_id) id: vec3u) {
    let slot = nth_slot(job.ring, id.x);
    let body = bodies[slot.body];
    if !slot.is_used || body.lifetime == 0 {
        return;
    }
    let window = job.motion.length;
    let flight = fly(slot, body, window);
    let lifetime = select(0, body.lifetime, flight.dies > window);
    // Drag would take a velocity into the denormal range, where a software driver is many times slower.
    let velocity = select(vec3f(0.0), flight.leg.velocity, abs(flight.leg.velocity) > vec3f(1e-15));
    bodies[slot.body] = Body(flight.leg.position, body.born, velocity, lifetime);
    if job.ring.heading != 0u {
        note_heading(slot, travel_velocity(flight.leg));
    }
    if LEVEL >= SOLIDS && job.ring.spin != 0u && flight.spin_kept < 1.0 {
        damp_spin(slot, flight, seconds(window - born_at(body)));
    }
}

@compute @workgroup_size(GROUP)
fn rescale(@builtin(global_invocation_id) id: vec3u) {
    let slot = nth_slot(job.ring, id.x);
    if !slot.is_used {
        return;
    }
    let most = vec3f(1e15);
    bodies[slot.body].position = clamp(bodies[slot.body].position * job.factor, -most, most);
    bodies[slot.body].velocity = clamp(bodies[slot.body].velocity * job.factor, -most, most);
    if job.ring.centre != 0u {
        set_centre(job.ring, slot, clamp(centre_of(job.ring, slot) * job.factor, -most, most));
    }
}

// Empties the slots of those among the job's items that are born after its time.
@compute @workgroup_size(GROUP)
fn cancel(@builtin(global_invocation_id) id: vec3u) {
    let slot = nth_slot(job.ring, job.items.first + id.x);
    if id.x < job.items.len && slot.is_used && bodies[slot.body].born - job.time > 0 {
        bodies[slot.body].lifetime = 0;
    }
}

// Whether it is alive at the job's time, unless a solid has ended it.
fn may_be_alive(body: Body) -> bool {
    let age = job.time - born_at(body);
    return age >= 0 && age < body.lifetime;
}

// Notes where each particle is at the job's time, for the stages that draw.
@compute @workgroup_size(GROUP)
fn present(@builtin(global_invocation_id) id: vec3u) {
    let slot = nth_slot(job.ring, id.x);
    if !slot.is_used {
        return;
    }
    let body = bodies[slot.body];
    var shown = DEAD;
    if may_be_alive(body) {
        let flight = fly(slot, body, job.time);
        let straight = straight_on(body, job.time - born_at(body), job.time);
        shown = select(DEAD, pack_vector(flight.leg.position - straight), flight.dies > job.time);
        if job.ring.heading != 0u {
            note_heading(slot, travel_velocity(flight.leg));
        }
    }
    extras[slot.word + SHOWN] = shown;
}
