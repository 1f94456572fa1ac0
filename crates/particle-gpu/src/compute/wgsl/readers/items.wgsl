// The quads and meshes of a frame. See billboard.rs, meshes.rs and offload/ in draw/.

const LEAST_RADIUS = 1e-9;
const TEXTURE_SPAN = 1.5;
// An entry of the order has its item in these bits, and a digit of its key above them.
const ITEM_BITS = 24u;
const ITEM_MASK = (1u << ITEM_BITS) - 1u;

// One of a frame's items: the index of its segment, and its own in that.
struct Item {
    segment: u32,
    index: u32,
}

// A quad or a mesh, in the space of the pose.
struct Shape {
    centre: vec3f,
    // From its centre to its edges. A quad has no third.
    axes: mat3x3f,
    // It is clear if there is nothing to draw.
    color: u32,
    // The lengths of its sprite, and the width of a pixel there.
    sides: vec2f,
    pixel: f32,
}

fn the_viewer() -> Viewer {
    return load_Viewer(lists[0]);
}

fn segment_at(viewer: Viewer, index: u32) -> Segment {
    return load_Segment(viewer.segments + index * Segment_WORDS);
}

fn item_numbered(viewer: Viewer, number: u32) -> Item {
    var low = 0u;
    var high = viewer.firsts.len - 1u;
    while low < high {
        let middle = (low + high + 1u) / 2u;
        if lists[viewer.firsts.first + middle] <= number {
            low = middle;
        } else {
            high = middle - 1u;
        }
    }
    return Item(low, number - lists[viewer.firsts.first + low]);
}

// The item that is drawn in this turn.
fn item_drawn(viewer: Viewer, turn: u32) -> Item {
    var number = turn;
    if viewer.is_sorted != 0u && turn < viewer.quads {
        number = order[viewer.order + turn] & ITEM_MASK;
    }
    return item_numbered(viewer, number);
}

// Where one of the CPU's quads is in its draw list.
fn listed_quad(viewer: Viewer, segment: Segment, index: u32) -> u32 {
    if viewer.is_sorted == 0u {
        return segment.first_quad + index;
    }
    return lists[viewer.sorted_quads + 2u * (segment.first_quad + index) + 1u];
}

fn pixel_width(viewer: Viewer, point: vec3f) -> f32 {
    return viewer.pixel * select(1.0, max(dot(point - viewer.eye, viewer.forward), 0.0), viewer.has_eye != 0u);
}

// The part of a vector that shows on screen, at a point's depth.
fn across_view(viewer: Viewer, point: vec3f, v: vec3f) -> vec3f {
    let sight = select(viewer.forward, point - viewer.eye, viewer.has_eye != 0u);
    return v - sight * (dot(v, viewer.forward) / max(dot(sight, viewer.forward), 1e-6));
}

// The directions of an unturned sprite's right and top.
fn sprite_axes(viewer: Viewer, segment: Segment, live: Live) -> mat2x3f {
    let look = segment.look;
    var axes = axes_of(look.pose) * handedness(look.pose);
    if segment.ring.turn != 0u {
        axes = turn_of(segment.ring, live.slot);
    }
    let is_planar = look.is_planar != 0u;
    let is_head_on = viewer.has_eye == 0u && all(viewer.right == axis_vector(0u)) && all(viewer.up == axis_vector(1u));
    if look.plane == PLANE_XZ {
        return mat2x3f(axes[0], select(-axes[2], axes[1] * look.foreshortening, is_planar));
    } else if look.plane == PLANE_YZ {
        return mat2x3f(select(-axes[2], axes[0] * look.foreshortening, is_planar), axes[1]);
    } else if look.plane == PLANE_XY || (is_planar && is_head_on) {
        return mat2x3f(axes[0], axes[1]);
    }
    return mat2x3f(viewer.right, viewer.up);
}

fn is_stretched(look: Look) -> bool {
    return look.stretch > 1.0 || look.streak_seconds > 0.0;
}

// How far a streak reaches each way, at this speed on screen.
fn streak_of(look: Look, live: Live, speed: f32) -> f32 {
    return select(0.0, speed * min(look.streak_seconds, live.age) * 0.5, length(live.heading) > STILL);
}

fn posed_radius(viewer: Viewer, look: Look, live: Live) -> f32 {
    return live.visuals.size * abs(look.pose.scale) * viewer.unit_radius;
}

fn quad_of(viewer: Viewer, segment: Segment, live: Live) -> Shape {
    let look = segment.look;
    let is_glow = segment.kind == GLOWS;
    let radius = posed_radius(viewer, look, live);
    var axes = sprite_axes(viewer, segment, live);
    var centre = placed_point(look.pose, live.position);
    var half = radius * look.proportions;
    if look.is_card != 0u {
        let placed = set_down(segment, live, viewer.unit_radius, 0.0);
        centre = placed.centre;
        if !is_glow {
            axes = mat2x3f(placed.basis[0], placed.basis[1]);
        }
    }

    // Stretching turns the sprite's top to face the way it moves, and lengthens it that way however it spins.
    var lengthening = 0.0;
    if is_stretched(look) {
        let heading = select(unit_or(live.heading, vec3f(0.0)), live.heading, length(live.heading) > STILL);
        let velocity = placed_vector(look.pose, heading);
        let is_flat = look.plane != PLANE_NONE || (look.is_card != 0u && !is_glow);
        let shown = select(across_view(viewer, centre, velocity), velocity, is_flat) * axes;
        let speed = length(shown);
        if speed > max(1e-6, select(0.0, length(velocity) * 1e-4, is_flat)) {
            axes = axes * mat2x2f(vec2f(shown.y, -shown.x) / speed, shown / speed);
            let streak = streak_of(look, live, speed);
            centre -= axes[1] * streak;
            lengthening = half.y * (max(look.stretch, 1.0) - 1.0) + streak;
        }
    }

    var color = vec4f(live.visuals.color, live.visuals.opacity) * viewer.tint;
    if is_glow {
        half = vec2f(radius * segment.glow_size);
        color *= segment.glow_color * vec4f(1.0, 1.0, 1.0, 1.0 - erosion_of(look, live));
    } else if look.tumble != 0.0 {
        let rate = draw_around(live.key, DRAW_TUMBLE_RATE, look.tumble, look.tumble / 4.0);
        half.x *= abs(sin_cos(draw_unit(live.key, DRAW_TUMBLE_PHASE) + rate * spin_time(segment.ring, live)).y);
    }
    let is_sized = all(half > vec2f(0.0));
    let is_turned = !is_glow && any(look.turn != vec4f(0.0));
    if !is_turned {
        half.y += lengthening;
    }

    // Sampling anything thinner than a pixel would flicker.
    let pixel = pixel_width(viewer, centre);
    let coverage = select(vec2f(1.0), half / pixel, half < vec2f(pixel));
    color.a *= coverage.x * coverage.y;
    half = max(half, vec2f(pixel));
    if is_turned {
        let angle = sin_cos(roll_of(segment, live));
        axes = mat2x3f(axes[0], axes[1] * (1.0 + lengthening / half.y)) * mat2x2f(angle.y, angle.x, -angle.x, angle.y);
    }
    let right = axes[0] * half.x;
    let up = axes[1] * half.y;
    let is_finite = sum_of(abs(centre) + abs(right) + abs(up)) < 1e37;
    let sides = 2.0 * vec2f(length(across_view(viewer, centre, right)), length(across_view(viewer, centre, up)));
    let packed_color = select(0u, pack4x8unorm(color), is_sized && is_finite);
    return Shape(centre, mat3x3f(right, up, vec3f(0.0)), packed_color, sides, pixel);
}

// The x, y and z of its bottom left, bottom right, top right and top left.
fn quad_corners(quad: Shape) -> mat3x4f {
    let bottom = quad.centre - quad.axes[1];
    let top = quad.centre + quad.axes[1];
    return transpose(mat4x3f(bottom - quad.axes[0], bottom + quad.axes[0], top + quad.axes[0], top - quad.axes[0]));
}

fn mesh_of(viewer: Viewer, segment: Segment, live: Live) -> Shape {
    let look = segment.look;
    var placed = set_down(segment, live, viewer.unit_radius, roll_of(segment, live));
    var half = look.hull_scale * posed_radius(viewer, look, live);
    if is_stretched(look) {
        let streak = streak_of(look, live, length(live.heading) * abs(look.pose.scale));
        half.y = half.y * max(look.stretch, 1.0) + streak;
        placed.centre -= placed.basis[1] * streak;
    }
    let is_sized = half.x > LEAST_RADIUS && sum_of(abs(placed.centre) + half) < 1e18;
    let color = pack4x8unorm(vec4f(live.visuals.color, live.visuals.opacity) * viewer.tint);
    // A mirrored pose must not turn the faces inside out.
    let width = half.x * handedness(look.pose);
    let axes = mat3x3f(placed.basis[0] * width, placed.basis[1] * half.y, placed.basis[2] * half.z);
    let sides = vec2f(largest_of(half) * 2.0 * TEXTURE_SPAN);
    return Shape(placed.centre, axes, select(0u, color, is_sized), sides, pixel_width(viewer, placed.centre));
}

// The rows of its matrix.
fn mesh_rows(mesh: Shape) -> mat3x4f {
    return transpose(mat4x3f(mesh.axes[0], mesh.axes[1], mesh.axes[2], mesh.centre));
}

// `has_material` is whether all of them are wanted, or only the cell.
fn shades_for(segment: Segment, live: Live, shape: Shape, has_material: bool) -> Shades {
    var shades: Shades;
    if segment.kind == GLOWS {
        shades.cell = WHOLE_SPRITE;
    } else if has_material {
        shades = shades_of(segment.look, live, shape.sides, shape.pixel);
    } else {
        shades.cell = plain_cell(segment.look, live);
    }
    return shades;
}
