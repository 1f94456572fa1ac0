// Colliders, and where a straight move first touches one. See effect/solid.rs.

const SKIN = 1e-6;
const TOUCH = 4.0 * SKIN;

// The solid that the centre of a particle of this radius meets.
fn solid_at(solids: Slice, index: u32, radius: f32) -> Solid {
    var solid = load_Solid(solids.first + index * Solid_WORDS);
    let margin = radius * solid.particle_radius;
    solid.magnitude += margin;
    solid.radius += margin;
    if solid.kind == PLANE {
        solid.point += solid.vector * margin;
    } else if solid.kind == BOX {
        solid.point -= margin;
        solid.vector += margin;
    }
    return solid;
}

fn is_obstacle(solid: Solid) -> bool {
    return LEVEL >= OBSTACLES && solid.kind >= TURNED_BOX;
}

// Leaving the bounds is a death, not a collision.
fn is_collider(solid: Solid) -> bool {
    return solid.kind != OUTSIDE && solid.kind != TURNED_OUTSIDE;
}

// From the face of a box that a point is least deep behind.
fn nearest_face(at: vec3f, low: vec3f, high: vec3f) -> Gap {
    let gaps = max(low - at, at - high);
    let axis = select(u32(gaps.y > gaps.x), 2u, gaps.z > max(gaps.x, gaps.y));
    return Gap(true, gaps[axis], axis_vector(axis) * select(-1.0, 1.0, (at - high)[axis] > (low - at)[axis]));
}

fn gap_to(solid: Solid, at: vec3f) -> Gap {
    if is_obstacle(solid) {
        return obstacle_gap(solid, at);
    }
    let offset = at - solid.point;
    if solid.kind == PLANE {
        return Gap(true, dot(offset, solid.vector), solid.vector);
    } else if solid.kind == SPHERE {
        return Gap(length_squared(offset) > 0.0, length(offset) - solid.radius, normalize_or(offset, vec3f(0.0)));
    }
    let face = nearest_face(at, solid.point, solid.vector);
    if solid.kind == OUTSIDE {
        return Gap(true, -face.distance, -face.normal);
    }
    // A point beyond an edge is on no face. Otherwise a particle would catch on the seam between two boxes.
    let faces_passed = sum_of(vec3f((at < solid.point) | (at > solid.vector)));
    return Gap(solid.kind == BOX && faces_passed < 2.0, face.distance, face.normal);
}

// It exists only if the point is on the surface.
fn touch_at(solid: Solid, at: vec3f) -> Gap {
    var gap = gap_to(solid, at);
    gap.exists = gap.exists && abs(gap.distance) <= (sum_of(abs(at)) + solid.magnitude + 1.0) * TOUCH;
    return gap;
}

// A point just far enough from a contact for rounding errors not to leave it inside.
fn clear_of(solid: Solid, contact: Contact) -> vec3f {
    let skin = (dot(abs(contact.point), abs(contact.normal)) + solid.magnitude + 1.0) * SKIN;
    return contact.point + contact.normal * skin;
}

fn sweep_plane(point: vec3f, normal: vec3f, start: vec3f, end: vec3f) -> Contact {
    let above = dot(start - point, normal);
    let above_after = dot(end - point, normal);
    let fraction = select(above / (above - above_after), 0.0, above < 0.0);
    let near = lerp(start, end, fraction);
    return Contact(min(above, above_after) < 0.0, fraction, near - normal * dot(near - point, normal), normal);
}

fn sweep_sphere(centre: vec3f, radius: f32, start: vec3f, end: vec3f) -> Contact {
    let offset = start - centre;
    var fraction = 0.0;
    if length_squared(offset) >= radius * radius {
        let heading = normalize_or(end - start, vec3f(0.0));
        let closest = -dot(offset, heading);
        let depth_squared = radius * radius - length_squared(offset + heading * closest);
        let reached = closest - sqrt(max(depth_squared, 0.0));
        if closest <= 0.0 || depth_squared <= 0.0 || reached > distance(start, end) {
            return Contact();
        }
        fraction = max(reached / distance(start, end), 0.0);
    }
    let normal = normalize_or(lerp(start, end, fraction) - centre, axis_vector(1u));
    return Contact(true, fraction, centre + normal * radius, normal);
}

fn sweep_out_of_box(low: vec3f, high: vec3f, start: vec3f, end: vec3f) -> Contact {
    if any(start < low) || any(start > high) {
        return Contact(true, 0.0, start, vec3f(0.0));
    }
    let walls = min(max(end, low), high);
    let travel = end - start;
    let exits = select(vec3f(GREATEST_FLOAT), (walls - start) / travel, walls != end);
    let axis = select(u32(exits.y < exits.x), 2u, exits.z < min(exits.x, exits.y));
    let normal = axis_vector(axis) * -sign(travel[axis]);
    let near = min(max(lerp(start, end, min(exits[axis], 1.0)), low), high);
    return Contact(any(walls != end), exits[axis], select(near, walls, normal != vec3f(0.0)), normal);
}

fn sweep_box(low: vec3f, high: vec3f, start: vec3f, end: vec3f) -> Contact {
    let is_between = (start > low) & (start < high);
    if all(is_between) {
        let face = nearest_face(start, low, high);
        return Contact(true, 0.0, start - face.normal * face.distance, face.normal);
    }
    let travel = end - start;
    let is_still = travel == vec3f(0.0);
    let near = select(high, low, travel > vec3f(0.0));
    let far = select(low, high, travel > vec3f(0.0));
    let entries = select((near - start) / travel, vec3f(-GREATEST_FLOAT), is_still);
    let exits = select((far - start) / travel, vec3f(1.0), is_still);
    let axis = select(u32(entries.y > entries.x), 2u, entries.z > max(entries.x, entries.y));
    let entry = entries[axis];
    if any(is_still & !is_between) || entry < 0.0 || entry > 1.0 || any(exits < vec3f(entry)) {
        return Contact();
    }
    let normal = axis_vector(axis) * -sign(travel[axis]);
    return Contact(true, entry, select(lerp(start, end, entry), near, normal != vec3f(0.0)), normal);
}

// Tests the whole move, so that nothing tunnels. A move that starts inside touches the nearest surface at once.
fn sweep(solid: Solid, start: vec3f, end: vec3f) -> Contact {
    if is_obstacle(solid) {
        return sweep_obstacle(solid, start, end);
    }
    switch solid.kind {
        case PLANE: { return sweep_plane(solid.point, solid.vector, start, end); }
        case SPHERE: { return sweep_sphere(solid.point, solid.radius, start, end); }
        case BOX: { return sweep_box(solid.point, solid.vector, start, end); }
        default: { return sweep_out_of_box(solid.point, solid.vector, start, end); }
    }
}

// A contact, and the index of its solid.
struct Hit {
    contact: Contact,
    solid: u32,
}

fn first_hit(solids: Slice, radius: f32, start: vec3f, end: vec3f) -> Hit {
    var first: Hit;
    for (var index = 0u; index < solids.len; index++) {
        let contact = sweep(solid_at(solids, index, radius), start, end);
        if contact.exists && (!first.contact.exists || contact.fraction < first.contact.fraction) {
            first = Hit(contact, index);
        }
    }
    return first;
}
