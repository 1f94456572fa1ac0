// Gives birth. See effect/launch.rs, sim/spawn.rs and sim/splash.rs.

const SHORTEST_LIFE = 1000;
const MOST_REFLECTIONS = 4u;

// What the births of one firing share.
struct Origin {
    id: vec2u,
    time: i32,
    phase: i32,
    // How long ago they were due, which is taken off their lifetimes.
    late: i32,
    centre: vec3f,
    turn: mat3x3f,
    velocity: vec3f,
    tint: vec3f,
    // Whether the parent is at a surface, which its children must not start behind.
    splashes: bool,
}

// Whether a rate that keeps this share of its births keeps the one of this number. Both are in millionths.
fn is_kept(ordinal: u32, share: u32) -> bool {
    let number = ordinal % MILLION;
    let product = number / 1000u * share % MILLION * 1000u + number % 1000u * share;
    return (product + MILLION - 1u) % MILLION + share >= MILLION;
}

// The whole µs of `first` + `interval` × `number`, where both times have 32 bits of fraction.
fn nth_time(first: vec2u, interval: vec2u, number: u32) -> i32 {
    return bitcast<i32>(add64(first, multiply64(interval, vec2u(number, 0u))).y);
}

fn draw_lifetime(key: vec2u) -> i32 {
    let range = job.launch.life_range;
    let fraction = draw_bits(key, DRAW_LIFETIME).y & 0xffffff00u;
    let added = add64(wide_product(range.y, fraction), vec2u(wide_product(range.x, fraction).y, 0u));
    return max(bitcast<i32>(add64(job.launch.shortest_life, added).y), SHORTEST_LIFE);
}

// A direction within a cone, which is half its angle and that one's cosine.
fn scattered(birth: Birth, heading: vec3f, cone: vec2f) -> vec3f {
    if cone.x == 0.0 {
        return heading;
    }
    let is_even = is_stratified(birth) && job.launch.region == IN_POINT;
    let tilt = select(draw_unit(birth.key, DRAW_CONE_TILT), step_along(birth), is_even);
    if job.launch.is_planar != 0u {
        return turn_about(vec3f(heading.xy, 0.0), axis_vector(2u), cone.x * (tilt * 2.0 - 1.0));
    }
    let along = 1.0 + (cone.y - 1.0) * tilt;
    let angle = sin_cos(select(draw_unit(birth.key, DRAW_CONE_TURN), step_around(birth), is_even));
    // The two axes across the heading that glam chooses, for which −0 is negative.
    let side = select(1.0, -1.0, bitcast<i32>(heading.z) < 0);
    let a = -1.0 / (side + heading.z);
    let b = heading.x * heading.y * a;
    let u = vec3f(1.0 + side * heading.x * heading.x * a, side * b, -side * heading.x);
    let v = vec3f(b, side + heading.y * heading.y * a, -heading.y);
    return heading * along + (u * angle.y + v * angle.x) * sqrt(max(1.0 - along * along, 0.0));
}

fn launch_direction(birth: Birth, place: Birthplace) -> vec3f {
    var heading = job.launch.heading;
    var cone = job.launch.cone;
    if job.launch.is_outward != 0u {
        if any(place.normal != vec3f(0.0)) {
            heading = place.normal;
        } else if length_squared(place.offset) > LEAST_FLOAT {
            heading = normalize(place.offset);
        } else {
            cone = vec2f(0.5, -1.0);
        }
    }
    return scattered(birth, heading, cone);
}

fn mirror_outward(v: vec3f, normal: vec3f) -> vec3f {
    return v - normal * (2.0 * min(dot(v, normal), 0.0));
}

// A child, mirrored to its parent's side of its own solids.
fn on_open_side(parent: vec3f, child: Body) -> Body {
    let solids = job.nursery_solids;
    var mirrored = child;
    for (var index = 0u; index < solids.len; index++) {
        let solid = solid_at(solids, index, 0.0);
        let touch = touch_at(solid, parent);
        if touch.exists {
            mirrored.position = parent + mirror_outward(mirrored.position - parent, touch.normal);
            if solid.kills != 0u {
                mirrored.velocity = mirror_outward(mirrored.velocity, touch.normal);
            }
        }
    }
    var start = parent;
    // The first turn only asks whether the parent is in the open.
    for (var turn = 0u; turn <= MOST_REFLECTIONS + 1u; turn++) {
        let hit = first_hit(solids, 0.0, start, select(mirrored.position, parent, turn == 0u));
        if hit.contact.exists && turn == 0u {
            return child;
        } else if hit.contact.exists {
            start = clear_of(solid_at(solids, hit.solid, 0.0), hit.contact);
            mirrored.position = start + mirror_outward(mirrored.position - hit.contact.point, hit.contact.normal);
        } else if turn > 0u {
            return mirrored;
        }
    }
    mirrored.position = parent;
    return mirrored;
}

fn write_extras(slot: Slot, key: vec2u, origin: Origin, direction: vec3f, velocity: vec3f, tint: vec3f) {
    let ring = job.nursery;
    extras[slot.word] = key.x;
    extras[slot.word + 1u] = key.y;
    if ring.centre != 0u {
        set_centre(ring, slot, origin.centre);
    }
    if ring.launch != 0u {
        extras[slot.word + ring.launch] = pack_direction(direction);
    }
    if ring.heading != 0u {
        extras[slot.word + ring.heading] = pack_vector(select(vec3f(0.0), velocity, length(velocity) > STILL));
    }
    if ring.tint != 0u {
        extras[slot.word + ring.tint] = pack_tint(tint);
    }
    if ring.turn != 0u {
        extras[slot.word + ring.turn] = (pack_direction(origin.turn[0]) & ~1u) | u32(determinant(origin.turn) < 0.0);
        extras[slot.word + ring.turn + 1u] = pack_direction(origin.turn[1]);
    }
    if ring.spin != 0u {
        extras[slot.word + ring.spin] = 0u;
        extras[slot.word + ring.spin + 1u] = bitcast<u32>(1.0f);
    }
}

// Fills a slot with the birth that is `number` of `count` in its firing, or of that number IN_STREAM.
fn give_birth(slot: Slot, origin: Origin, number: u32, count: u32) {
    let launch = job.launch;
    let key = job.nursery.key ^ hash_combine(origin.id, vec2u(select(number, 0u, count == IN_STREAM), 0u));
    let birth = Birth(key, number, count, origin.phase);
    let place = birthplace_of(birth);
    let turns = launch.spin * seconds(origin.phase);
    let offset = origin.turn * turn_about(place.offset, launch.spin_axis, turns);
    let direction = origin.turn * turn_about(launch_direction(birth, place), launch.spin_axis, turns);
    let velocity = origin.velocity + direction * draw_around(key, DRAW_SPEED, launch.speed, launch.speed_spread);
    var body = Body(origin.centre + offset, origin.time, velocity, max(draw_lifetime(key) - origin.late, 0));
    if LEVEL >= SOLIDS && origin.splashes {
        body = on_open_side(origin.centre, body);
    }
    var tint = origin.tint * place.tint;
    if launch.palette.len > 0u {
        tint *= load_vec3f(launch.palette.first + draw_index(key, DRAW_PALETTE, launch.palette.len) * POINT_WORDS);
    }
    bodies[slot.body] = body;
    write_extras(slot, key, origin, direction, body.velocity, tint);
}

fn run_holding(index: u32) -> Run {
    var low = 0u;
    var high = job.runs.len - 1u;
    while low < high {
        let middle = (low + high + 1u) / 2u;
        if load_Run(job.runs.first + middle * Run_WORDS).first <= index {
            low = middle;
        } else {
            high = middle - 1u;
        }
    }
    return load_Run(job.runs.first + low * Run_WORDS);
}

// That of a rate's birth of this number in a run, or with 0, that of a burst.
fn origin_in(run: Run, number: u32) -> Origin {
    let nth = add64(run.id, vec2u(number, 0u));
    let id = select(nth, hash_combine(run.cycle, nth), run.is_cyclic != 0u);
    let time = nth_time(run.time, run.interval, number);
    let phase = run.phase + (time - bitcast<i32>(run.time.y));
    let along = f32(number) / f32(max(run.count - 1u, 1u));
    let first = run.start.placed;
    let last = run.end.placed;
    let turn = axes_of(first) + (axes_of(last) - axes_of(first)) * along;
    let velocity = lerp(run.start.velocity, run.end.velocity, along);
    let centre = lerp(first.origin, last.origin, along);
    return Origin(id, time, phase, run.late, centre, turn, velocity, run.tint, run.splashes != 0u);
}

// Launches the births that the CPU has planned.
@compute @workgroup_size(GROUP)
fn launch_runs(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= job.items.len {
        return;
    }
    let index = job.items.first + id.x;
    let slot = slot_at(job.nursery, job.next_slot + index % job.nursery.capacity);
    let run = run_holding(index);
    let number = index - run.first;
    let is_burst = run.is_burst != 0u;
    if is_kept(run.ordinal + number, run.share) {
        let origin = origin_in(run, select(number, 0u, is_burst));
        give_birth(slot, origin, run.ordinal + number, select(run.count, IN_STREAM, run.is_of_stream != 0u));
    } else {
        bodies[slot.body].lifetime = 0;
    }
}
