// Pulls towards a point or a surface, which conserve energy on a close pass. See sim/attraction.rs.

const CLOSE_CONSTANT = 2.0;
const CLOSE_INVERSE_SQUARE = 12.0;
const PULL_TOLERANCE = 1e-5;
const PULL_ITERATIONS = 40u;
const PULL_ROUNDS = 4u;
// The most attractors that one move passes closely. Any more pull as they do from afar.
const CLOSE_PASSES = 4u;

// After the emitter's own comes the pull to a particle's centre.
fn attractor_at(index: u32, centre: vec3f) -> Attractor {
    let attractors = job.motion.attractors;
    if index == attractors.len {
        return Attractor(centre, job.motion.centre_pull, vec3f(0.0), 0u);
    }
    return load_Attractor(attractors.first + index * Attractor_WORDS);
}

struct Pull {
    acceleration: vec3f,
    // The square of the longest move that is not a close pass.
    safe_travel_squared: f32,
}

fn pull_at(attractor: Attractor, position: vec3f) -> Pull {
    var towards = attractor.position - position;
    let centre_squared = length_squared(towards);
    if attractor.radii.x > 0.0 {
        towards -= unit_or(towards / attractor.radii, vec3f(0.0)) * attractor.radii;
    }
    let distance_squared = length_squared(towards);
    let falls_off = attractor.is_inverse_square != 0u;
    let attenuation = select(1.0, max(distance_squared, 1.0), falls_off);
    let close = select(CLOSE_CONSTANT, CLOSE_INVERSE_SQUARE, falls_off);
    let acceleration = unit_or(towards, vec3f(0.0)) * (attractor.strength / attenuation);
    return Pull(acceleration, min(distance_squared, centre_squared) / (close * close));
}

fn mean_falloff(attractor: Attractor, near: f32, far: f32) -> f32 {
    if attractor.is_inverse_square == 0u || far <= 1.0 {
        return 1.0;
    } else if near >= 1.0 {
        return 1.0 / (near * far);
    }
    return ((1.0 - near) + (far - 1.0) / far) / (far - near);
}

fn mean_fraction(attractor: Attractor, low: f32, high: f32) -> f32 {
    if low < 0.0 && high > 0.0 {
        return (high * mean_falloff(attractor, 0.0, high) + low * mean_falloff(attractor, 0.0, -low)) / (high - low);
    } else if low < 0.0 {
        return -mean_falloff(attractor, -high, -low);
    }
    return mean_falloff(attractor, low, high);
}

// `start` and `unpulled`, the end without this pull, are relative to the attractor.
fn mean_pull(attractor: Attractor, start: vec3f, unpulled: vec3f, response: f32) -> vec3f {
    let outward = normalize_or(start + unpulled, vec3f(0.0));
    if all(outward == vec3f(0.0)) {
        return outward;
    }
    let skin = select(0.0, 1.0 / length(outward / attractor.radii), attractor.radii.x > 0.0);
    var bracket = vec2f(-1.0, 1.0);
    var fraction = 0.0;
    for (var iteration = 0u; iteration < PULL_ITERATIONS; iteration++) {
        let end = unpulled - outward * (fraction * attractor.strength * response);
        let reach = vec2f(length(start), length(end));
        let alignment = dot(start + end, outward) / max(reach.x + reach.y, LEAST_FLOAT);
        let mean = mean_fraction(attractor, min(reach.x, reach.y) - skin, max(reach.x, reach.y) - skin) * alignment;
        if abs(mean - fraction) <= PULL_TOLERANCE * abs(mean) {
            break;
        }
        bracket = select(vec2f(bracket.x, fraction), vec2f(fraction, bracket.y), mean > fraction);
        let is_converging = iteration < 6u && bracket.x <= mean && mean <= bracket.y;
        fraction = select((bracket.x + bracket.y) / 2.0, mean, is_converging);
    }
    return outward * (-fraction * attractor.strength);
}

// Adds the pulls to a leg's other acceleration. `h` is the seconds that it lasts.
fn attracted(leg: Leg, h: f32, midpoint: vec3f, centre: vec3f) -> vec3f {
    let count = job.motion.attractors.len + u32(job.motion.centre_pull != 0.0);
    var total = leg.acceleration;
    for (var index = 0u; index < count; index++) {
        total += pull_at(attractor_at(index, centre), midpoint).acceleration;
    }
    let coasted = coast(leg, h);
    let response = drag_factors(leg.drag, h).z * leg.speed_scale;
    let drift = coasted - leg.position;
    let travel_squared = max(length_squared(drift + total * response), length_squared(drift));

    var close: array<u32, CLOSE_PASSES>;
    var pulls: array<vec3f, CLOSE_PASSES>;
    var found = 0u;
    for (var index = 0u; index < count && found < CLOSE_PASSES; index++) {
        let pull = pull_at(attractor_at(index, centre), midpoint);
        if pull.safe_travel_squared < travel_squared {
            close[found] = index;
            pulls[found] = pull.acceleration;
            found++;
        }
    }
    for (var turn = 0u; turn < found * select(1u, PULL_ROUNDS, found > 1u); turn++) {
        let which = turn % found;
        let attractor = attractor_at(close[which], centre);
        let rest = total - pulls[which];
        let unpulled = coasted + rest * response - attractor.position;
        pulls[which] = mean_pull(attractor, leg.position - attractor.position, unpulled, response);
        total = rest + pulls[which];
    }
    return total;
}
