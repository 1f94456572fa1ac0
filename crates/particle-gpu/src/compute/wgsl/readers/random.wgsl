// The core's keyed draws, bit for bit. See random.rs.

const DRAW_LIFETIME = 1u;
const DRAW_SPEED = 2u;
const DRAW_POSITION_A = 3u;
const DRAW_POSITION_B = 4u;
const DRAW_POSITION_C = 5u;
const DRAW_CONE_TILT = 6u;
const DRAW_CONE_TURN = 7u;
const DRAW_SIZE = 8u;
const DRAW_ANGLE = 9u;
const DRAW_ROTATION = 10u;
const DRAW_PALETTE = 11u;
const DRAW_TUMBLE_PHASE = 12u;
const DRAW_TUMBLE_RATE = 13u;
const DRAW_TWINKLE_PHASE = 14u;
const DRAW_TWINKLE_RATE = 15u;
const DRAW_CELL = 16u;
const DRAW_CHANCE = 17u;
const DRAW_SWAY_PHASE = 18u;
const DRAW_SWAY_RATE = 19u;
const DRAW_SWAY_DIRECTION = 20u;
const DRAW_DRAG = 21u;
const DRAW_MAP_U = 22u;
const DRAW_MAP_V = 23u;
const DRAW_PIXEL = 24u;
const DRAW_SPIN = 26u;

fn split_mix(state: vec2u) -> vec2u {
    var z = add64(state, vec2u(0x7f4a7c15u, 0x9e3779b9u));
    z = multiply64(z ^ shift_right64(z, 30u), vec2u(0x1ce4e5b9u, 0xbf58476du));
    z = multiply64(z ^ shift_right64(z, 27u), vec2u(0x133111ebu, 0x94d049bbu));
    return z ^ shift_right64(z, 31u);
}

fn hash_combine(key: vec2u, value: vec2u) -> vec2u {
    return split_mix(split_mix(key) ^ value);
}

fn draw_bits(key: vec2u, purpose: u32) -> vec2u {
    return split_mix(key ^ multiply64(vec2u(purpose, 0u), vec2u(0xd192ed03u, 0xd1b54a32u)));
}

// The top 24 bits, from 0 up to 1.
fn fraction_of(bits: u32) -> f32 {
    return f32(i32(bits >> 8u)) * (1.0 / 16777216.0);
}

fn draw_unit(key: vec2u, purpose: u32) -> f32 {
    return fraction_of(draw_bits(key, purpose).y);
}

fn draw_three_units(key: vec2u, purpose: u32) -> vec3f {
    let bits = draw_bits(key, purpose);
    return vec3f(vec3u(bits.x & 0xffffu, bits.x >> 16u, bits.y & 0xffffu)) / 65536.0;
}

fn draw_around(key: vec2u, purpose: u32, middle: f32, spread: f32) -> f32 {
    if spread == 0.0 {
        return middle;
    }
    return middle + (draw_unit(key, purpose) * 2.0 - 1.0) * spread;
}

fn draw_index(key: vec2u, purpose: u32, count: u32) -> u32 {
    return min(u32(draw_unit(key, purpose) * f32(count)), count - 1u);
}
