// Turns meshes and quads in 3D, and sets them down on the surfaces that they land on. See draw/orientation.rs.

const SETTLE_SECONDS = 0.2;
const BROADSIDE_BIAS = 0.5;

// In the space of the pose.
struct Placed {
    centre: vec3f,
    basis: mat3x3f,
}

// How long it has spun for, at its full rate.
fn spin_time(ring: Ring, live: Live) -> f32 {
    let spin = spin_of(ring, live.slot);
    return spin.offset + spin.pace * live.age;
}

// In turns.
fn roll_of(segment: Segment, live: Live) -> f32 {
    let turn = segment.look.turn;
    let rate = draw_around(live.key, DRAW_ROTATION, turn.z, turn.w);
    return draw_around(live.key, DRAW_ANGLE, turn.x, turn.y) + rate * spin_time(segment.ring, live);
}

// Turns a basis about its z.
fn rolled(basis: mat3x3f, turns: f32) -> mat3x3f {
    let angle = sin_cos(turns);
    return mat3x3f(basis[0] * angle.y + basis[1] * angle.x, basis[1] * angle.y - basis[0] * angle.x, basis[2]);
}

// Turns a vector by a quaternion, which need not be a unit one.
fn turned_by(v: vec3f, imaginary: vec3f, real: f32) -> vec3f {
    let twice = 2.0 / max(length_squared(imaginary) + real * real, 1e-12);
    return v + cross(imaginary, cross(imaginary, v) + v * real) * twice;
}

fn basis_turned_by(basis: mat3x3f, imaginary: vec3f, real: f32) -> mat3x3f {
    let x = turned_by(basis[0], imaginary, real);
    return mat3x3f(x, turned_by(basis[1], imaginary, real), turned_by(basis[2], imaginary, real));
}

fn tumbling(draws: vec3f, turns: f32) -> mat3x3f {
    let near = sin_cos(draws.y + turns * (1.25 / 2.0)) * sqrt(draws.x);
    let far = sin_cos(draws.z + turns * (0.75 / 2.0)) * sqrt(1.0 - draws.x);
    return basis_turned_by(mat3x3f(axis_vector(0u), axis_vector(1u), axis_vector(2u)), vec3f(near.x, far), near.y);
}

// The basis whose z is `front`, and whose y is as near to up as it can be.
fn facing_along(front: vec3f) -> mat3x3f {
    let right = unit_or(vec3f(front.z, 0.0, -front.x), axis_vector(0u));
    return mat3x3f(right, cross(front, right), front);
}

fn aim_of(segment: Segment, live: Live) -> vec3f {
    let ring = segment.ring;
    let launched = launch_direction_of(ring, live.slot);
    switch segment.look.aim {
        case AIM_FIXED: { return turn_of(ring, live.slot) * segment.look.aim_direction; }
        case AIM_LAUNCH: { return launched; }
        case AIM_VELOCITY: { return unit_or(live.heading, launched); }
        case AIM_OUTWARD: { return unit_or(live.position - centre_of(ring, live.slot), launched); }
        default: { return axis_vector(1u); }
    }
}

// A basis whose z is the aim. `roll` is a further turn about that.
fn oriented(segment: Segment, live: Live, roll: f32) -> mat3x3f {
    let draws = draw_three_units(live.key, DRAW_SPIN);
    let turns = segment.look.spin * spin_time(segment.ring, live);
    if segment.look.aim == AIM_TUMBLING {
        return rolled(tumbling(draws, turns), roll);
    }
    let spun = select(0.0, draws.y + (draws.x * 0.5 + 0.75) * turns, segment.look.has_spin != 0u);
    return rolled(facing_along(aim_of(segment, live)), roll + spun);
}

// Tips a particle that has stopped until one of its axes stands on the surface.
fn settled(basis: mat3x3f, spin: Spin, age: f32, look: Look) -> mat3x3f {
    let progress = min(age - spin.stopped, SETTLE_SECONDS) / SETTLE_SECONDS;
    let weight = progress * progress;
    var upright = basis[1];
    if look.has_tip == 0u {
        let cosines = spin.normal * basis;
        let reach = max(look.hull_reach, vec3f(1e-6));
        let scores = (abs(cosines) + BROADSIDE_BIAS) / (reach * reach);
        let axis = select(u32(scores.y > scores.x), 2u, scores.z > max(scores.x, scores.y));
        upright = basis * axis_vector(axis) * select(1.0, -1.0, cosines[axis] < 0.0);
    }
    return basis_turned_by(basis, cross(upright, spin.normal) * weight, 1.0 + dot(upright, spin.normal) * weight);
}

// How far a point outside a collider is from it, even past a box's edge.
fn clearance(solid: Solid, at: vec3f) -> Gap {
    if solid.kind != BOX {
        return gap_to(solid, at);
    }
    let offset = at - min(max(at, solid.point), solid.vector);
    return Gap(true, length(offset), unit_or(offset, vec3f(0.0)));
}

// Raises a particle until no corner is inside a collider that it touches with its edges.
fn lifted(segment: Segment, position: vec3f, radius: f32, basis: mat3x3f) -> vec3f {
    var centre = position;
    for (var index = 0u; index < segment.solids.len; index++) {
        let solid = solid_at(segment.solids, index, 0.0);
        let gap = clearance(solid, centre);
        if gap.exists && solid.particle_radius > 0.0 && solid.kills == 0u {
            let reach = gap.normal * basis * segment.look.hull_reach;
            let depth = select(sum_of(abs(reach)), length(reach), segment.look.is_round != 0u);
            centre += gap.normal * max(depth * radius * solid.particle_radius - gap.distance, 0.0);
        }
    }
    return centre;
}

// A mesh's y points along its aim, and a quad's z does.
fn set_down(segment: Segment, live: Live, unit_radius: f32, roll: f32) -> Placed {
    var basis = oriented(segment, live, roll);
    if segment.kind == MESHES {
        basis = mat3x3f(basis[0], basis[2], -basis[1]);
    }
    let spin = spin_of(segment.ring, live.slot);
    if live.age > spin.stopped {
        basis = settled(basis, spin, live.age, segment.look);
    }
    let pose = segment.look.pose;
    let centre = lifted(segment, live.position, live.visuals.size * unit_radius, basis);
    return Placed(placed_point(pose, centre), axes_of(pose) * basis * handedness(pose));
}
