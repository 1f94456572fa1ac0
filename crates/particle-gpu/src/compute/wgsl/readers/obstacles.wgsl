// Solids that are turned, or that only a game has. See effect/obstacle.rs and effect/surface.rs.

const MOST_SAMPLES = 64.0;
const REFINEMENTS = 16u;

// How far a point is outside a surface, which is negative inside, and the way out.
struct Gap {
    exists: bool,
    distance: f32,
    normal: vec3f,
}

// Where a move first touches a solid.
struct Contact {
    exists: bool,
    // The fraction of the move that comes before it.
    fraction: f32,
    point: vec3f,
    normal: vec3f,
}

// From the face of a box that a point is furthest past.
fn past_face(at: vec3f, half: vec3f) -> Gap {
    let gaps = abs(at) - half;
    let axis = select(u32(gaps.y > gaps.x), 2u, gaps.z > max(gaps.x, gaps.y));
    return Gap(true, gaps[axis], axis_vector(axis) * select(1.0, -1.0, at[axis] < 0.0));
}

fn capsule_gap(capsule: Obstacle, at: vec3f) -> Gap {
    let along = dot(at, capsule.vector) / max(length_squared(capsule.vector), LEAST_FLOAT);
    let offset = at - capsule.vector * saturate(along);
    return Gap(true, length(offset) - capsule.radius, normalize_or(offset, axis_vector(1u)));
}

fn sample_of(grid: Obstacle, column: u32, row: u32) -> f32 {
    return surfaces[grid.samples + row * grid.grid.x + column];
}

fn height_gap(field: Obstacle, at: vec3f) -> Gap {
    let last = field.grid - 1u;
    let wanted = at.xz * field.density;
    let within = clamp(wanted, vec2f(0.0), vec2f(last));
    let low = min(vec2u(within), max(last, vec2u(1u)) - 1u);
    let high = min(low + 1u, last);
    let t = within - vec2f(low);
    let left = vec2f(sample_of(field, low.x, low.y), sample_of(field, low.x, high.y));
    let widths = vec2f(sample_of(field, high.x, low.y), sample_of(field, high.x, high.y)) - left;
    let rows = left + widths * t.x;
    let rise = vec2f(mix(widths.x, widths.y, t.y), rows.y - rows.x) * select(vec2f(0.0), field.density, within == wanted);
    let normal = normalize(vec3f(-rise.x, 1.0, -rise.y));
    return Gap(true, (at.y - (rows.x + (rows.y - rows.x) * t.y)) * normal.y, normal);
}

// The point must be in front of the camera.
fn pixel_of(image: Obstacle, at: vec3f) -> vec2f {
    let w = select(1.0, -at.z, image.is_perspective != 0u);
    let clip = vec2f(dot(image.lens_x, vec3f(at.xz, 1.0)), dot(image.lens_y, vec3f(at.yz, 1.0)));
    return (clip / w + 1.0) / 2.0 * vec2f(image.grid);
}

// What is seen at the middle of a pixel. Its z is 0 if that is sky, or is outside the image.
fn seen_at(image: Obstacle, pixel: vec2f) -> vec3f {
    if any(pixel < vec2f(0.0)) || any(pixel >= vec2f(image.grid)) {
        return vec3f(0.0);
    }
    let depth = sample_of(image, u32(pixel.x), u32(pixel.y));
    let w = select(1.0, depth, image.is_perspective != 0u);
    let clip = ((pixel + 0.5) / vec2f(image.grid) * 2.0 - 1.0) * w;
    let lens = transpose(mat2x3f(image.lens_x, image.lens_y));
    return vec3f((clip + depth * lens[1] - lens[2]) / lens[0], -depth);
}

// Of two neighbours, the nearer in depth is the likelier to be on the same surface.
fn depth_tangent(image: Obstacle, pixel: vec2f, seen: vec3f, along: vec2f) -> vec3f {
    let next = seen_at(image, pixel + along);
    let last = seen_at(image, pixel - along);
    if next.z < 0.0 && (last.z >= 0.0 || abs(next.z - seen.z) <= abs(seen.z - last.z)) {
        return next - seen;
    }
    return select(vec3f(along, 0.0), seen - last, last.z < 0.0);
}

fn depth_gap(image: Obstacle, at: vec3f) -> Gap {
    let pixel = floor(pixel_of(image, at));
    let seen = seen_at(image, pixel);
    if at.z >= 0.0 || seen.z >= 0.0 || seen.z - at.z >= image.radius {
        return Gap();
    }
    let across = depth_tangent(image, pixel, seen, vec2f(1.0, 0.0));
    let up = depth_tangent(image, pixel, seen, vec2f(0.0, 1.0));
    let normal = normalize_or(cross(across, up), axis_vector(2u));
    let towards_eye = select(axis_vector(2u), -seen, image.is_perspective != 0u);
    let outward = select(normal, -normal, dot(normal, towards_eye) < 0.0);
    return Gap(true, dot(at - seen, outward), outward);
}

fn obstacle_gap(solid: Solid, point: vec3f) -> Gap {
    let obstacle = load_Obstacle(solid.obstacle);
    let placed = obstacle.placed;
    let at = unplaced_vector(placed, point - placed.origin);
    var gap: Gap;
    switch solid.kind {
        case CAPSULE: { gap = capsule_gap(obstacle, at); }
        case HEIGHTS: { gap = height_gap(obstacle, at); }
        case DEPTHS: { gap = depth_gap(obstacle, at); }
        default: { gap = past_face(at, obstacle.vector); }
    }
    let side = select(1.0, -1.0, solid.kind == TURNED_OUTSIDE);
    let normal = axes_of(placed) * gap.normal * (side * handedness(placed));
    return Gap(gap.exists, gap.distance * side * abs(placed.scale) - solid.radius, normal);
}

fn is_inside(solid: Solid, point: vec3f) -> bool {
    let gap = obstacle_gap(solid, point);
    return gap.exists && gap.distance < 0.0;
}

// This and `march` give the fraction of a move at which it first touches, or a negative number.
fn approach(solid: Solid, start: vec3f, end: vec3f) -> f32 {
    var fraction = 0.0;
    for (var turn = 0u; turn < REFINEMENTS; turn++) {
        let gap = obstacle_gap(solid, lerp(start, end, fraction));
        if turn == 0u && gap.distance < 0.0 {
            break;
        }
        let closing = -dot(gap.normal, end - start);
        if closing <= 0.0 {
            return -1.0;
        }
        let next = fraction + gap.distance / closing;
        if next > 1.0 {
            return -1.0;
        } else if next <= fraction + 1e-5 {
            break;
        }
        fraction = next;
    }
    return fraction;
}

// Enough that a move cannot step over a cell, a pixel, or a depth image's shell.
fn samples_along(solid: Solid, start: vec3f, end: vec3f) -> f32 {
    let obstacle = load_Obstacle(solid.obstacle);
    let first = unplaced_vector(obstacle.placed, start - obstacle.placed.origin);
    let travel = unplaced_vector(obstacle.placed, end - start);
    if solid.kind == HEIGHTS {
        let cells = abs(travel.xz) * obstacle.density;
        return 2.0 * max(cells.x, cells.y);
    } else if solid.kind == DEPTHS {
        let pixels = distance(pixel_of(obstacle, first), pixel_of(obstacle, first + travel));
        return max(select(0.0, pixels, max(first.z, first.z + travel.z) < 0.0), 2.0 * length(travel) / obstacle.radius);
    }
    return 1.0;
}

fn march(solid: Solid, start: vec3f, end: vec3f) -> f32 {
    let count = floor(min(samples_along(solid, start, end), MOST_SAMPLES - 1.0)) + 1.0;
    var first = 0.0;
    while first <= count && !is_inside(solid, lerp(start, end, first / count)) {
        first += 1.0;
    }
    if first == 0.0 || first > count {
        return -sign(first);
    }
    var outside = (first - 1.0) / count;
    var inside = first / count;
    for (var turn = 0u; turn < REFINEMENTS / 2u; turn++) {
        let middle = (outside + inside) / 2.0;
        if is_inside(solid, lerp(start, end, middle)) {
            inside = middle;
        } else {
            outside = middle;
        }
    }
    return inside;
}

fn sweep_obstacle(solid: Solid, start: vec3f, end: vec3f) -> Contact {
    var fraction: f32;
    if solid.kind == TURNED_BOX || solid.kind == CAPSULE {
        fraction = approach(solid, start, end);
    } else {
        fraction = march(solid, start, end);
    }
    if fraction < 0.0 {
        return Contact();
    }
    let near = lerp(start, end, fraction);
    let gap = obstacle_gap(solid, near);
    return Contact(gap.exists, fraction, near - gap.normal * gap.distance, gap.normal);
}
