// What acts on a particle through a window, and its exact motion under that. See sim/forces.rs and sim/integrator.rs.
//
// Times here are from the window's start.

const SERIES_LIMIT = 0.5;
const SWAY_FADE_IN = 0.5;

// One particle's motion from a time onwards.
struct Leg {
    time: i32,
    position: vec3f,
    velocity: vec3f,
    acceleration: vec3f,
    // The multiple of its velocity that it moves at, and a velocity that carries it besides.
    speed_scale: f32,
    drift: vec3f,
    drag: f32,
}

// e^(−kh), and its first and second integrals.
fn drag_factors(drag: f32, h: f32) -> vec3f {
    let x = h * drag;
    if x > SERIES_LIMIT {
        let decay = exp(-x);
        let first = (1.0 - decay) / drag;
        return vec3f(decay, first, (h - first) / drag);
    }
    let second = 0.5 - x * (1.0 / 6.0 - x * (1.0 / 24.0 - x * (1.0 / 120.0 - x * (1.0 / 720.0))));
    let first = 1.0 - x * second;
    return vec3f(1.0 - x * first, first * h, second * h * h);
}

// The same motion, from a later time.
fn leg_at(leg: Leg, time: i32) -> Leg {
    let h = seconds(time - leg.time);
    let factors = drag_factors(leg.drag, h);
    var later = leg;
    later.time = time;
    later.position += (leg.velocity * factors.y + leg.acceleration * factors.z) * leg.speed_scale + leg.drift * h;
    later.velocity = leg.velocity * factors.x + leg.acceleration * factors.y;
    return later;
}

// Where it would be after `h` seconds with no acceleration.
fn coast(leg: Leg, h: f32) -> vec3f {
    return leg.position + (leg.velocity * drag_factors(leg.drag, h).y * leg.speed_scale + leg.drift * h);
}

fn travel_velocity(leg: Leg) -> vec3f {
    return leg.velocity * leg.speed_scale + leg.drift;
}

fn born_at(body: Body) -> i32 {
    return body.born - job.motion.start;
}

// A leg under gravity, wind and drag alone.
fn plain_leg(body: Body) -> Leg {
    return Leg(max(born_at(body), 0), body.position, body.velocity, job.motion.steady, 1.0, vec3f(0.0), job.motion.drag);
}

// The velocity along the chord of an orbit's arc, so that the distance from the axis does not drift.
fn orbit_velocity(offset: vec3f, speed_scale: f32, window_seconds: f32) -> vec3f {
    let axis = job.motion.orbit_axis;
    let h = max(window_seconds, 1e-4);
    let tangent = cross(axis, offset);
    let half = sin_cos(h * speed_scale * (job.motion.orbit / 2.0));
    return (tangent * half.y + cross(axis, tangent) * half.x) * (2.0 * half.x / h);
}

fn swirl(offset: vec3f) -> vec3f {
    let tangent = cross(job.motion.vortex_axis, offset);
    let falloff = job.motion.vortex_falloff;
    let attenuation = select(1.0, 1.0 + length_squared(tangent) / (falloff * falloff), falloff > 0.0);
    return unit_or(tangent, vec3f(0.0)) * (job.motion.vortex / attenuation);
}

// A leg under all the forces but the sway.
fn forced_leg(slot: Slot, body: Body, key: vec2u) -> Leg {
    let motion = job.motion;
    var leg = plain_leg(body);
    let h = seconds(motion.length - leg.time);
    let centre = centre_of(job.ring, slot);
    leg.drag = draw_around(key, DRAW_DRAG, motion.drag, motion.drag_spread);
    if motion.speeds != 0u {
        leg.speed_scale = curve_at(motion.speeds, (f32(motion.length - born_at(body)) - h * 0.5e6) / f32(body.lifetime));
    }
    let turns = h * leg.speed_scale * motion.orbit;
    if motion.orbit != 0.0 {
        leg.drift = orbit_velocity(leg.position - centre, leg.speed_scale, h);
    }
    if motion.is_spiral != 0u {
        leg.velocity = turn_about(leg.velocity, motion.orbit_axis, turns);
    }
    let midpoint = coast(leg, h * 0.5);
    if motion.radial != 0.0 {
        leg.acceleration += unit_or(midpoint - centre, launch_direction_of(job.ring, slot)) * motion.radial;
    }
    if motion.vortex != 0.0 {
        leg.acceleration += swirl(midpoint - centre);
    }
    if motion.turbulence != 0.0 {
        let point = midpoint * motion.turbulence_scale + motion.turbulence_shift;
        leg.acceleration += curl(point, motion.is_planar != 0u) * motion.turbulence;
    }
    if motion.attractors.len > 0u || motion.centre_pull != 0.0 {
        leg.acceleration = attracted(leg, h, midpoint, centre);
    }
    if motion.is_spiral != 0u {
        leg.acceleration = turn_about(leg.acceleration, motion.orbit_axis, turns * 0.5);
    }
    return leg;
}

fn sway_offset(body: Body, frequency: f32, phase: f32, time: i32) -> f32 {
    let motion = job.motion;
    var age = f32(max(time - born_at(body), 0));
    if motion.speeds != 0u {
        let life = age / f32(body.lifetime);
        let overrun = max(life - 1.0, 0.0) * table_float(motion.speeds + STEPS);
        age = (curve_at(motion.speed_integral, life) + overrun) * f32(body.lifetime);
    }
    let swings = age * 1e-6 * frequency;
    return sin_cos(phase + swings).x * smoothstep(0.0, SWAY_FADE_IN, swings) * motion.sway;
}

// The velocity that takes a particle from its sway's offset at the window's start to that at its end.
fn sway_velocity(body: Body, key: vec2u) -> vec3f {
    let motion = job.motion;
    let frequency = draw_around(key, DRAW_SWAY_RATE, motion.sway_frequency, motion.sway_frequency / 4.0);
    let phase = draw_unit(key, DRAW_SWAY_PHASE);
    let moved = sway_offset(body, frequency, phase, motion.length) - sway_offset(body, frequency, phase, 0);
    let speed = moved / max(seconds(motion.length - max(born_at(body), 0)), 1e-6);
    if motion.is_planar != 0u {
        return vec3f(speed, 0.0, 0.0);
    }
    let angle = sin_cos(draw_unit(key, DRAW_SWAY_DIRECTION));
    return vec3f(angle.y, 0.0, angle.x) * speed;
}
