// A particle as it is now, and what a material needs of it. See effect/appearance and draw/shading.rs.

const WHOLE_SPRITE = vec4u(0u, 0u, 65535u, 65535u);
const LARGEST_PIXELS = 65536.0;

// Before its own tint.
struct Visuals {
    size: f32,
    opacity: f32,
    color: vec3f,
}

fn color_step(look: Look, index: u32) -> vec4f {
    let at = look.colors + 4u * index;
    return vec4f(table_vector(at), table_float(at + 3u));
}

fn visuals_of(look: Look, key: vec2u, age: i32, lifetime: i32) -> Visuals {
    let life = f32(age) / f32(lifetime);
    let along = curve_step(life);
    var color = mix(color_step(look, u32(along.x)), color_step(look, u32(along.x) + 1u), along.y);
    if look.twinkle.x != 0.0 {
        let rate = draw_around(key, DRAW_TWINKLE_RATE, look.twinkle.y, look.twinkle.y / 4.0);
        let swing = sin_cos(rate * seconds(age) + draw_unit(key, DRAW_TWINKLE_PHASE)).y;
        color.a *= saturate(1.0 - (swing + 1.0) * (look.twinkle.x / 2.0));
    }
    color *= look.gain;
    let size = curve_at(look.sizes, life) * draw_around(key, DRAW_SIZE, 1.0, look.size_spread) * look.size_gain;
    return Visuals(size, min(color.a, 1.0), color.rgb);
}

// Where a body would be if nothing acted on it. What is shown is kept as a small offset from there.
fn straight_on(body: Body, age: i32, since_window_start: i32) -> vec3f {
    return body.position + body.velocity * seconds(min(age, since_window_start));
}

// A live particle in its pool's space, as `present` has noted it.
struct Live {
    slot: Slot,
    key: vec2u,
    age_micros: i32,
    age: f32,
    life: f32,
    position: vec3f,
    // Its velocity, if it keeps a heading. Once it has halted, that is only a direction, and is shorter than STILL.
    heading: vec3f,
    // With its own tint.
    visuals: Visuals,
}

fn is_shown(slot: Slot) -> bool {
    return slot.is_used && extras[slot.word + SHOWN] != DEAD;
}

fn live_in(slot: Slot, segment: Segment, viewer: Viewer) -> Live {
    let body = bodies[slot.body];
    let key = key_of(slot);
    let age = viewer.now - body.born;
    let position = straight_on(body, age, viewer.elapsed) + unpack_vector(extras[slot.word + SHOWN]);
    let heading = select(vec3f(0.0), unpack_vector(extras[slot.word + segment.ring.heading]), segment.ring.heading != 0u);
    var visuals = visuals_of(segment.look, key, age, body.lifetime);
    visuals.color *= tint_of(segment.ring, slot);
    return Live(slot, key, age, seconds(age), f32(age) / f32(body.lifetime), position, heading, visuals);
}

fn erosion_of(look: Look, live: Live) -> f32 {
    if look.erosions == 0u {
        return 0.0;
    }
    return curve_at(look.erosions, live.life);
}

// A flipbook's cell, and if the cells are blended, how far it is towards the next.
fn flipbook_frame(look: Look, live: Live, is_blended: bool) -> vec2f {
    let last = f32(look.cells - 1u);
    // Age and life are biased up slightly, so that rounding never delays a cell that starts exactly on a frame.
    var played = min(live.life * f32(look.cells) + 1e-4, last);
    if look.fps >= 0.0 {
        played = seconds(live.age_micros + 1) * look.fps;
    } else if is_blended {
        played = saturate(live.life) * last;
    } else if look.is_random_cell != 0u {
        played = 0.0;
    }
    let first = select(0u, draw_index(live.key, DRAW_CELL, look.cells), look.is_random_cell != 0u);
    return vec2f(f32((first + u32(played) % look.cells) % look.cells), select(0.0, fract(played), is_blended));
}

// A cell's left, top, right and bottom, where 65,535 is the whole side.
fn flipbook_cell(look: Look, cell: u32) -> vec4u {
    let corner = vec2u(cell % look.sheet.x, cell / look.sheet.x);
    return (vec4u(corner, corner + 1u) * 65535u + look.sheet.xyxy / 2u) / look.sheet.xyxy;
}

// The part of the sprite that a quad with no material shows.
fn plain_cell(look: Look, live: Live) -> vec4u {
    if look.cells == 0u {
        return WHOLE_SPRITE;
    }
    return flipbook_cell(look, u32(flipbook_frame(look, live, false).x));
}

// As particle_core::Shading.
struct Shades {
    cell: vec4u,
    next_cell: vec4u,
    span_and_pixels: vec4f,
    scrolls: vec4f,
    // The erosion twice, the weight of `next_cell`, and the warp's phase.
    rest: vec4f,
}

// `sides` are the lengths of the sprite where a pixel is this wide.
fn shades_of(look: Look, live: Live, sides: vec2f, pixel: f32) -> Shades {
    let pixels = select(vec2f(LARGEST_PIXELS), max(sides / pixel, vec2f(1.0)), sides < vec2f(pixel * LARGEST_PIXELS));
    let drawn = vec2f(draw_unit(live.key, DRAW_MAP_U), draw_unit(live.key, DRAW_MAP_V));
    let offset = select(drawn, vec2f(0.0), look.is_continuous != 0u);
    let scrolls = modf(look.scrolls * live.age).fract + vec4f(0.0, 0.0, offset);
    let rest = vec4f(vec2f(erosion_of(look, live)), 0.0, modf(look.warp * live.age).fract + offset.x);
    var shades = Shades(WHOLE_SPRITE, WHOLE_SPRITE, vec4f(0.0, 1.0, pixels), scrolls, rest);
    if look.cells > 0u {
        let shown = flipbook_frame(look, live, look.blends_cells != 0u);
        shades.cell = flipbook_cell(look, u32(shown.x));
        shades.next_cell = flipbook_cell(look, (u32(shown.x) + 1u) % look.cells);
        shades.rest.z = shown.y;
    }
    return shades;
}
