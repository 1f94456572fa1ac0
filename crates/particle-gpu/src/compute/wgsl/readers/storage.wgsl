// Reads the buffers. Each stage declares its own `tables`, `surfaces`, `bodies`, `extras`, `counts`, `lists` and `order`.

// The most that a pipeline can do: one of PLAIN to OBSTACLES.
override LEVEL: u32 = OBSTACLES;

// As it is at the window's start, or at birth if that is later. An empty slot has no lifetime.
struct Body {
    position: vec3f,
    born: i32,
    velocity: vec3f,
    lifetime: i32,
}

// Where one particle is kept.
struct Slot {
    is_used: bool,
    body: u32,
    // Its first among the extras. The first two are the key of its draws.
    word: u32,
}

// This extra word says where a particle is shown, or is DEAD. While a link is followed, it says where its children go.
const SHOWN = 2u;
// Below this speed, a velocity's direction may be only rounding error.
const STILL = 1e-3;
// A packed vector's exponent has this added.
const EXPONENT_BIAS = 12;

fn load_u32(at: u32) -> u32 {
    return lists[at];
}

fn load_i32(at: u32) -> i32 {
    return bitcast<i32>(lists[at]);
}

fn load_f32(at: u32) -> f32 {
    return bitcast<f32>(lists[at]);
}

fn load_vec2u(at: u32) -> vec2u {
    return vec2u(lists[at], lists[at + 1u]);
}

fn load_vec2f(at: u32) -> vec2f {
    return bitcast<vec2f>(load_vec2u(at));
}

fn load_vec3f(at: u32) -> vec3f {
    return vec3f(load_vec2f(at), load_f32(at + 2u));
}

fn load_vec4f(at: u32) -> vec4f {
    return vec4f(load_vec2f(at), load_vec2f(at + 2u));
}

fn table_float(at: u32) -> f32 {
    return bitcast<f32>(tables[at]);
}

fn table_vector(at: u32) -> vec3f {
    return vec3f(table_float(at), table_float(at + 1u), table_float(at + 2u));
}

// The step of a curve's table at a time of life, and the fraction of the way to the next.
fn curve_step(life: f32) -> vec2f {
    let along = clamp(life * f32(STEPS), 0.0, f32(STEPS) - 1e-4);
    return vec2f(floor(along), fract(along));
}

fn curve_at(first: u32, life: f32) -> f32 {
    let along = curve_step(life);
    let before = table_float(first + u32(along.x));
    return before + (table_float(first + u32(along.x) + 1u) - before) * along.y;
}

// `place` is under twice the capacity.
fn slot_at(ring: Ring, place: u32) -> Slot {
    let wrapped = select(place, place - ring.capacity, place >= ring.capacity);
    return Slot(true, ring.first_body + wrapped, ring.first_word + wrapped * ring.stride);
}

// The slot that is this many after the oldest.
fn nth_slot(ring: Ring, index: u32) -> Slot {
    var oldest = ring.oldest;
    var len = ring.len;
    if ring.counter != 0u {
        len = counts[ring.counter + 1u];
        oldest = (counts[ring.counter] + ring.capacity - len) % ring.capacity;
    }
    var slot = slot_at(ring, oldest + index);
    slot.is_used = index < len;
    return slot;
}

// Three 9-bit parts that share an exponent. It is never DEAD.
fn pack_vector(v: vec3f) -> u32 {
    let exponent = clamp(i32(bitcast<u32>(largest_of(v)) >> 23u) - 126 + EXPONENT_BIAS, 0, 30);
    let scale = bitcast<f32>((127 + EXPONENT_BIAS + 8 - exponent) << 23u);
    let parts = vec3u(clamp(round(v * scale), vec3f(-255.0), vec3f(255.0)) + 256.0);
    return parts.x | (parts.y << 9u) | (parts.z << 18u) | (u32(exponent) << 27u);
}

fn unpack_vector(word: u32) -> vec3f {
    let parts = (vec3u(word) >> vec3u(0u, 9u, 18u)) & vec3u(511u);
    return (vec3f(parts) - 256.0) * bitcast<f32>((127 - EXPONENT_BIAS - 8 + i32(word >> 27u)) << 23u);
}

// Folds the lower half of an octahedron over the corners of its upper half, or back.
fn folded(point: vec2f) -> vec2f {
    return (1.0 - abs(point.yx)) * select(vec2f(1.0), vec2f(-1.0), point < vec2f(0.0));
}

fn pack_direction(v: vec3f) -> u32 {
    let point = v.xy / max(sum_of(abs(v)), LEAST_FLOAT);
    return pack2x16snorm(select(point, folded(point), v.z < 0.0));
}

fn unpack_direction(word: u32) -> vec3f {
    let point = unpack2x16snorm(word);
    let z = 1.0 - abs(point.x) - abs(point.y);
    // What lies in the xy plane must stay there, whatever rounding has done.
    return normalize(vec3f(select(point, folded(point), z < 0.0), select(z, 0.0, abs(z) < 4e-5)));
}

const TINT_STEPS = vec3u(2047u, 2047u, 1023u);
const TINT_SHIFTS = vec3u(0u, 11u, 22u);

fn pack_tint(tint: vec3f) -> u32 {
    let parts = vec3u(round(saturate(tint) * vec3f(TINT_STEPS))) << TINT_SHIFTS;
    return parts.x | parts.y | parts.z;
}

fn key_of(slot: Slot) -> vec2u {
    return vec2u(extras[slot.word], extras[slot.word + 1u]);
}

fn tint_of(ring: Ring, slot: Slot) -> vec3f {
    if ring.tint == 0u {
        return vec3f(1.0);
    }
    return vec3f((vec3u(extras[slot.word + ring.tint]) >> TINT_SHIFTS) & TINT_STEPS) / vec3f(TINT_STEPS);
}

// Where its emitter stood at its birth.
fn centre_of(ring: Ring, slot: Slot) -> vec3f {
    if ring.centre == 0u {
        return ring.home;
    }
    let at = slot.word + ring.centre;
    return bitcast<vec3f>(vec3u(extras[at], extras[at + 1u], extras[at + 2u]));
}

fn launch_direction_of(ring: Ring, slot: Slot) -> vec3f {
    return unpack_direction(extras[slot.word + ring.launch]);
}

// The axes that the effect had at its birth. The lowest bit says whether they mirror.
fn turn_of(ring: Ring, slot: Slot) -> mat3x3f {
    if ring.turn == 0u {
        return mat3x3f(axis_vector(0u), axis_vector(1u), axis_vector(2u));
    }
    let first = extras[slot.word + ring.turn];
    let x = unpack_direction(first & ~1u);
    let y = unpack_direction(extras[slot.word + ring.turn + 1u]);
    return mat3x3f(x, y, cross(x, y) * select(1.0, -1.0, (first & 1u) == 1u));
}

// A particle has spun for `offset` + `pace` × its age. See sim/spin.rs.
struct Spin {
    offset: f32,
    pace: f32,
    // The age at which it stopped, and the normal of what it then lay on.
    stopped: f32,
    normal: vec3f,
}

// One that has stopped has no pace, so that word is −1 less the age.
fn spin_of(ring: Ring, slot: Slot) -> Spin {
    if ring.spin == 0u {
        return Spin(0.0, 1.0, GREATEST_FLOAT, vec3f(0.0));
    }
    let at = slot.word + ring.spin;
    let pace = bitcast<f32>(extras[at + 1u]);
    let stopped = select(GREATEST_FLOAT, -1.0 - pace, pace < 0.0);
    return Spin(bitcast<f32>(extras[at]), max(pace, 0.0), stopped, unpack_direction(extras[at + 2u]));
}
