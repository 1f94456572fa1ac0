// The surfaces that a particle lies on, and the ways in which they leave it free to move. See sim/support.rs.

const MOST_TOUCHED = 6u;
const ROUNDING = 2e-6;
const LEAST_MOTION = 1e-9;

// Within the plane that has this normal, or else along this line. With neither, a particle is fixed.
struct Constraint {
    axis: vec3f,
    is_plane: bool,
}

struct Support {
    exists: bool,
    constraint: Constraint,
    // A bit for each solid that supports the particle.
    solids: vec4u,
    // The normal of the one that bears the most of its weight.
    normal: vec3f,
    // The fractions that they leave of its velocity, of the forces on it, and of its spin.
    speed_kept: f32,
    slip: f32,
    spin_kept: f32,
}

struct Touched {
    normal: vec3f,
    solid: u32,
}

var<private> touched: array<Touched, MOST_TOUCHED>;

fn allow(constraint: Constraint, v: vec3f) -> vec3f {
    let along = constraint.axis * dot(v, constraint.axis);
    let allowed = select(along, v - along, constraint.is_plane);
    return select(vec3f(0.0), allowed, largest_of(allowed) > max(largest_of(v) * ROUNDING, LEAST_MOTION));
}

fn solid_bit(index: u32) -> vec4u {
    return select(vec4u(0u), vec4u(1u << (index % 32u)), vec4u(index / 32u) == vec4u(0u, 1u, 2u, 3u));
}

fn is_supported_by(support: Support, solid: u32) -> bool {
    return any((support.solids & solid_bit(solid)) != vec4u(0u));
}

// Fills `touched` with the surfaces that it would bounce on for less than a window, and returns how many.
fn find_touched(leg: Leg, radius: f32) -> u32 {
    var count = 0u;
    for (var index = 0u; index < job.motion.solids.len && count < MOST_TOUCHED; index++) {
        let solid = solid_at(job.motion.solids, index, radius);
        let touch = touch_at(solid, leg.position);
        let pressing = max(-dot(leg.acceleration, touch.normal), 0.0);
        let resting_speed = pressing * seconds(job.motion.length) + length(leg.velocity) * ROUNDING;
        if solid.kills == 0u && touch.exists && -dot(leg.velocity, touch.normal) * solid.bounce <= resting_speed {
            touched[count] = Touched(touch.normal, index);
            count++;
        }
    }
    return count;
}

// `chosen` has a bit for each of those touched that supports it.
fn support_from(constraint: Constraint, chosen: u32, acceleration: vec3f) -> Support {
    var support = Support(true, constraint, vec4u(0u), touched[firstTrailingBit(chosen)].normal, 1.0, 1.0, 1.0);
    for (var left = chosen; left != 0u; left &= left - 1u) {
        let face = touched[firstTrailingBit(left)];
        let solid = solid_at(job.motion.solids, face.solid, 0.0);
        support.solids |= solid_bit(face.solid);
        support.normal = select(support.normal, face.normal, dot(face.normal - support.normal, acceleration) < 0.0);
        support.speed_kept *= 1.0 - solid.friction;
        support.slip *= 1.0 - solid.friction * solid.friction;
        support.spin_kept *= 1.0 - solid.spin_damping;
    }
    return support;
}

// Whether a velocity takes a particle into any of those touched, by more than `slack`.
fn is_blocked(velocity: vec3f, count: u32, slack: f32) -> bool {
    var blocked = false;
    for (var index = 0u; index < count; index++) {
        blocked |= dot(velocity, touched[index].normal) < -slack;
    }
    return blocked;
}

fn support_of(leg: Leg, radius: f32) -> Support {
    let count = find_touched(leg, radius);
    let free_velocity = (leg.velocity + leg.acceleration * seconds(job.motion.length)) * leg.speed_scale + leg.drift;
    if !is_blocked(free_velocity, count, 0.0) {
        return Support();
    }
    // It slides along whichever face or crease is open and takes it furthest.
    var best: Constraint;
    var chosen = (1u << count) - 1u;
    var furthest = -1.0;
    for (var first = 0u; first < count; first++) {
        for (var second = 0u; second <= first; second++) {
            let normal = touched[first].normal;
            let is_face = second == first;
            let crease = normalize_or(cross(normal, touched[second].normal), vec3f(0.0));
            let constraint = Constraint(select(crease, normal, is_face), is_face);
            let exists = select(any(crease != vec3f(0.0)), dot(free_velocity, normal) < 0.0, is_face);
            let slide = allow(constraint, free_velocity);
            let is_open = count == 1u || !is_blocked(slide, count, length(free_velocity) * ROUNDING);
            if exists && is_open && length_squared(slide) > furthest {
                furthest = length_squared(slide);
                best = constraint;
                chosen = (1u << first) | (1u << second);
            }
        }
    }
    return support_from(best, chosen, leg.acceleration);
}

// Keeps only the motion that the surfaces allow.
fn lying_leg(leg: Leg, support: Support) -> Leg {
    var lying = leg;
    lying.velocity = allow(support.constraint, leg.velocity);
    lying.acceleration = allow(support.constraint, leg.acceleration) * support.slip;
    lying.drift = allow(support.constraint, leg.drift) * support.slip;
    return lying;
}
