// Follows a link whose parents are on the device: counts each one's children, gives them slots in their parents' order,
// and launches them. A birth that chance or thinning rules out leaves its slot empty.

// Among the counts: the slot of the link's first child in this window, and how many it has.
const FIRST_CHILD = 0u;
const CHILD_COUNT = 1u;
// 0.500123 µs, as in effect/schedule.rs.
const STEP_BIAS = vec2u(0x80080f99u, 0u);

var<workgroup> partial_sums: array<u32, GROUP>;

fn step_age(number: u32) -> i32 {
    return nth_time(STEP_BIAS, job.link.interval, number);
}

// The number of the first birth along a path that comes at this age or later.
fn first_step_from(age: i32) -> u32 {
    let interval = f32(job.link.interval.y) + fraction_of(job.link.interval.x);
    // A float cannot hold a large number, so what the first guess misses by is guessed again.
    let guess = u32(f32(age) / interval);
    var number = u32(max(i32(guess) + i32(floor(f32(age - step_age(guess)) / interval)) - 1, 0));
    while step_age(number) < age {
        number++;
    }
    return number;
}

// The births along a parent's path in this window, if no solid ends it.
fn steps_of(body: Body) -> Slice {
    let first = first_step_from(max(1 - born_at(body), 0));
    let end = first_step_from(min(job.motion.length + 1 - born_at(body), body.lifetime));
    return Slice(first, max(end, first) - first);
}

fn children_of(slot: Slot) -> u32 {
    let body = bodies[slot.body];
    if body.lifetime == 0 {
        return 0u;
    } else if job.link.event == ON_STEP {
        return steps_of(body).len;
    } else if job.link.event == ON_BIRTH {
        return select(0u, job.link.count, born_at(body) > 0);
    }
    var dies = born_at(body) + body.lifetime;
    if LEVEL >= SOLIDS {
        dies = fly(slot, body, job.motion.length).dies;
    }
    return select(0u, job.link.count, dies <= job.motion.length);
}

// Empties a ring whose births the device counts.
@compute @workgroup_size(1)
fn clear() {
    counts[job.ring.counter] = 0u;
    counts[job.ring.counter + 1u] = 0u;
}

// Sums the children of each chunk of parents, and notes where in that sum each one's start.
@compute @workgroup_size(GROUP)
fn count_children(@builtin(global_invocation_id) id: vec3u) {
    if id.x * CHUNK >= job.ring.len {
        return;
    }
    var sum = 0u;
    for (var index = id.x * CHUNK; index < (id.x + 1u) * CHUNK; index++) {
        let slot = nth_slot(job.ring, index);
        if !slot.is_used {
            break;
        }
        let children = children_of(slot);
        extras[slot.word + SHOWN] = select(sum, DEAD, children == 0u);
        sum += children;
    }
    counts[job.sums + id.x] = sum;
}

// Replaces each chunk's sum with that of all before it, and takes the slots.
@compute @workgroup_size(GROUP)
fn place_children(@builtin(local_invocation_index) thread: u32) {
    let chunks = (job.ring.len + CHUNK - 1u) / CHUNK;
    let share = (chunks + GROUP - 1u) / GROUP;
    let end = min((thread + 1u) * share, chunks);
    var sum = 0u;
    for (var chunk = thread * share; chunk < end; chunk++) {
        sum += counts[job.sums + chunk];
    }
    partial_sums[thread] = sum;
    workgroupBarrier();
    var total = 0u;
    for (var earlier = 0u; earlier < thread; earlier++) {
        total += partial_sums[earlier];
    }
    for (var chunk = thread * share; chunk < end; chunk++) {
        let own = counts[job.sums + chunk];
        counts[job.sums + chunk] = total;
        total += own;
    }
    if thread == GROUP - 1u {
        let ring = job.nursery;
        counts[FIRST_CHILD] = counts[ring.counter];
        counts[CHILD_COUNT] = total;
        counts[ring.counter] = (counts[ring.counter] + total % ring.capacity) % ring.capacity;
        counts[ring.counter + 1u] = min(counts[ring.counter + 1u] + min(total, ring.capacity), ring.capacity);
    }
}

fn is_on_any_solid(point: vec3f) -> bool {
    var is_on = false;
    for (var index = 0u; index < job.nursery_solids.len; index++) {
        is_on |= touch_at(solid_at(job.nursery_solids, index, 0.0), point).exists;
    }
    return is_on;
}

// That of a parent's firing of this number, where it is at `leg`.
fn origin_at(slot: Slot, body: Body, leg: Leg, number: u32) -> Origin {
    let key = key_of(slot);
    let age = leg.time - born_at(body);
    var origin: Origin;
    origin.id = hash_combine(key ^ job.ring.key ^ job.link.key, vec2u(number, 0u));
    origin.time = job.motion.start + leg.time;
    origin.phase = age;
    origin.centre = clamp(leg.position, vec3f(-1e15), vec3f(1e15));
    origin.turn = turn_of(job.ring, slot);
    origin.velocity = clamp(travel_velocity(leg) * job.link.inherit_velocity, vec3f(-1e9), vec3f(1e9));
    origin.tint = vec3f(1.0);
    if job.link.inherits_color != 0u {
        origin.tint = visuals_of(job.look, key, age, body.lifetime).color * tint_of(job.ring, slot);
    }
    origin.splashes = LEVEL >= SOLIDS && is_on_any_solid(origin.centre);
    return origin;
}

// Each parent has an invocation in every row of the dispatch, and those take its children in turn.
@compute @workgroup_size(GROUP)
fn launch_children(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let parent = nth_slot(job.ring, id.x);
    if !parent.is_used || extras[parent.word + SHOWN] == DEAD {
        return;
    }
    let link = job.link;
    let body = bodies[parent.body];
    let is_step = link.event == ON_STEP;
    let first_place = counts[job.sums + id.x / CHUNK] + extras[parent.word + SHOWN];
    var numbers = Slice(0u, link.count);
    if is_step {
        numbers = steps_of(body);
    }
    var origin: Origin;
    var fires = false;
    for (var child = id.y; child < numbers.len; child += groups.y) {
        if is_step || child == id.y {
            let number = select(0u, numbers.first + child, is_step);
            let time = select(born_at(body) + step_age(number), job.motion.length, link.event == ON_DEATH);
            let flight = fly(parent, body, time);
            origin = origin_at(parent, body, flight.leg, number);
            fires = !is_step || (time < flight.dies && is_kept(number, link.share));
            fires &= draw_unit(hash_combine(job.nursery.key, origin.id), DRAW_CHANCE) < link.probability;
        }
        // If there are more than the ring holds, the last take it.
        let place = first_place + child;
        if counts[CHILD_COUNT] - place > job.nursery.capacity {
            continue;
        }
        let slot = slot_at(job.nursery, counts[FIRST_CHILD] + place % job.nursery.capacity);
        if fires {
            give_birth(slot, origin, numbers.first + child, select(link.count, IN_STREAM, is_step));
        } else {
            bodies[slot.body].lifetime = 0;
        }
    }
}
