// Arithmetic that WGSL lacks, or does too roughly. A 64-bit number is a vec2u with its low word first.

const PI = 3.14159265;
const LEAST_FLOAT = 1.1755e-38;
const GREATEST_FLOAT = 3.4e38;

fn add64(a: vec2u, b: vec2u) -> vec2u {
    let low = a.x + b.x;
    return vec2u(low, a.y + b.y + u32(low < a.x));
}

fn wide_product(a: u32, b: u32) -> vec2u {
    let first = vec2u(a & 0xffffu, a >> 16u);
    let second = vec2u(b & 0xffffu, b >> 16u);
    let inner = first.y * second.x + ((first.x * second.x) >> 16u);
    let outer = first.x * second.y + (inner & 0xffffu);
    return vec2u(a * b, first.y * second.y + (inner >> 16u) + (outer >> 16u));
}

fn multiply64(a: vec2u, b: vec2u) -> vec2u {
    return wide_product(a.x, b.x) + vec2u(0u, a.x * b.y + a.y * b.x);
}

// These two move by 1 to 31 bits.
fn shift_right64(a: vec2u, bits: u32) -> vec2u {
    return vec2u((a.x >> bits) | (a.y << (32u - bits)), a.y >> bits);
}

fn rotate_left64(a: vec2u, bits: u32) -> vec2u {
    return (a << vec2u(bits)) | (a.yx >> vec2u(32u - bits));
}

fn seconds(micros: i32) -> f32 {
    return f32(micros) * 1e-6;
}

fn sum_of(v: vec3f) -> f32 {
    return v.x + v.y + v.z;
}

fn largest_of(v: vec3f) -> f32 {
    return max(abs(v.x), max(abs(v.y), abs(v.z)));
}

fn length_squared(v: vec3f) -> f32 {
    return dot(v, v);
}

// Unlike `mix`, it gives exactly `a` if `b` is the same.
fn lerp(a: vec3f, b: vec3f, t: f32) -> vec3f {
    return a + (b - a) * t;
}

fn axis_vector(axis: u32) -> vec3f {
    return vec3f(vec3u(axis) == vec3u(0u, 1u, 2u));
}

fn normalize_or(v: vec3f, fallback: vec3f) -> vec3f {
    return select(fallback, v / length(v), length_squared(v) > LEAST_FLOAT);
}

// The same, but a vector that may be only rounding error has no direction.
fn unit_or(v: vec3f, fallback: vec3f) -> vec3f {
    return select(fallback, v / length(v), length_squared(v) > 1e-12);
}

// The sine and cosine of an angle in turns. WGSL's own need have only 11 bits.
fn sin_cos(turns: f32) -> vec2f {
    let half = (turns - round(turns)) * PI;
    let square = half * half;
    var sums = 1.0 - square * vec2f(1.0 / 110.0, 1.0 / 90.0);
    sums = 1.0 - square * vec2f(1.0 / 72.0, 1.0 / 56.0) * sums;
    sums = 1.0 - square * vec2f(1.0 / 42.0, 1.0 / 30.0) * sums;
    sums = 1.0 - square * vec2f(1.0 / 20.0, 1.0 / 12.0) * sums;
    sums = 1.0 - square * vec2f(1.0 / 6.0, 1.0 / 2.0) * sums;
    let sine = half * sums.x;
    return vec2f(2.0 * sine * sums.y, 1.0 - 2.0 * sine * sine);
}

// Counter-clockwise about a unit axis.
fn turn_about(v: vec3f, axis: vec3f, turns: f32) -> vec3f {
    let angle = sin_cos(turns);
    let tangent = cross(axis, v);
    return v + tangent * angle.x + cross(axis, tangent) * (1.0 - angle.y);
}

fn axes_of(placing: Placing) -> mat3x3f {
    return mat3x3f(placing.x, placing.y, placing.z);
}

// −1 if it mirrors, and otherwise 1.
fn handedness(placing: Placing) -> f32 {
    return select(1.0, -1.0, placing.scale < 0.0);
}

fn placed_vector(placing: Placing, v: vec3f) -> vec3f {
    return axes_of(placing) * v * placing.scale;
}

fn placed_point(placing: Placing, point: vec3f) -> vec3f {
    return placing.origin + placed_vector(placing, point);
}

fn unplaced_vector(placing: Placing, v: vec3f) -> vec3f {
    return v * axes_of(placing) * (handedness(placing) / max(abs(placing.scale), 1e-6));
}
