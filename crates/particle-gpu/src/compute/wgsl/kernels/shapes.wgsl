// Where in its emitter's shape a particle is born. See shape.rs, stencil.rs, mesh_region.rs and volume.rs in effect/.

const FRONT_DEPTH = 0.02;
const GOLDEN_STEP = 0x9e3779b9u;
const SILVER_STEP = 0x6a09e667u;
const VOLUME_TRIES = 64u;
const VOLUME_TESTS = 16384u;
// The words of a picture's pixel, of a point, of a vertex with its normal, of a triangle, and of a volume's column.
const PIXEL_WORDS = 3u;
const POINT_WORDS = 4u;
const VERTEX_WORDS = 2u * POINT_WORDS;
const TRIANGLE_WORDS = 3u * POINT_WORDS;
const COLUMN_WORDS = 4u;

const IN_STREAM = 0u;

// One of the births of a firing.
struct Birth {
    key: vec2u,
    number: u32,
    // IN_STREAM, if `number` counts the births of a rate.
    count: u32,
    // How long the emitter has been spinning, or sweeping.
    phase: i32,
}

struct Birthplace {
    offset: vec3f,
    // Zero unless it is on a mesh.
    normal: vec3f,
    tint: vec3f,
}

fn is_stratified(birth: Birth) -> bool {
    return job.launch.is_even != 0u && birth.count != 1u;
}

// This and `step_around` stand in for the draws of evenly spaced births.
fn step_along(birth: Birth) -> f32 {
    if birth.count == IN_STREAM {
        return fraction_of(birth.number % MILLION * job.launch.stride);
    }
    return (f32(birth.number) + 0.5) / f32(birth.count);
}

fn step_around(birth: Birth) -> f32 {
    if birth.count == IN_STREAM {
        return fraction_of(birth.number % MILLION * SILVER_STEP);
    }
    return fraction_of(birth.number * GOLDEN_STEP);
}

fn draw_along(birth: Birth, purpose: u32) -> f32 {
    return select(draw_unit(birth.key, purpose), step_along(birth), is_stratified(birth));
}

fn draw_across(birth: Birth, purpose: u32) -> f32 {
    return select(draw_unit(birth.key, purpose), step_around(birth), is_stratified(birth));
}

fn in_region(birth: Birth) -> vec3f {
    let launch = job.launch;
    let inner = launch.inner_ratio;
    switch launch.region {
        case IN_BOX: {
            let across = draw_across(birth, DRAW_POSITION_B);
            let units = vec3f(draw_along(birth, DRAW_POSITION_A), across, draw_unit(birth.key, DRAW_POSITION_C));
            return mat3x3f(launch.a, launch.b, launch.c) * (units * 2.0 - 1.0);
        }
        case IN_DISC: {
            let angle = sin_cos(mix(launch.arc.x, launch.arc.y, draw_along(birth, DRAW_POSITION_A)));
            let reach = sqrt(mix(inner * inner, 1.0, draw_across(birth, DRAW_POSITION_B)));
            return (launch.a * angle.y + launch.b * angle.x) * reach;
        }
        case IN_SPHERE: {
            let angle = sin_cos(mix(launch.arc.x, launch.arc.y, draw_across(birth, DRAW_POSITION_A)));
            let y = draw_along(birth, DRAW_POSITION_C) * 2.0 - 1.0;
            let girth = sqrt(max(1.0 - y * y, 0.0));
            let volume = mix(inner * inner * inner, 1.0, draw_unit(birth.key, DRAW_POSITION_B));
            return vec3f(angle.y * girth, y, -angle.x * girth) * launch.a * pow(max(volume, LEAST_FLOAT), 1.0 / 3.0);
        }
        default: { return vec3f(0.0); }
    }
}

// The first of some rising words of the tables that is above `wanted`, or else the last. Floats must not be negative.
fn first_above(first: u32, stride: u32, len: u32, wanted: u32) -> u32 {
    var low = 0u;
    var high = len - 1u;
    while low < high {
        let middle = (low + high) / 2u;
        if tables[first + middle * stride] <= wanted {
            low = middle + 1u;
        } else {
            high = middle;
        }
    }
    return low;
}

fn in_picture(birth: Birth) -> Birthplace {
    let picture = job.launch.picture;
    var quantile = draw_unit(birth.key, DRAW_PIXEL);
    if picture.sweep.y > 0.0 {
        let progress = (f32(birth.phase) - picture.sweep.x) / picture.sweep.y;
        quantile = progress * (1.0 - FRONT_DEPTH) + quantile * FRONT_DEPTH;
    } else if birth.count == IN_STREAM {
        quantile = draw_along(birth, DRAW_PIXEL);
    } else if job.launch.is_even != 0u || picture.is_ordered != 0u {
        quantile = (f32(birth.number) + quantile) / f32(birth.count);
    }
    let pixels = picture.pixels;
    let alpha = u32(max(quantile, 0.0) * f32(tables[pixels.first + (pixels.len - 1u) * PIXEL_WORDS]));
    let pixel = pixels.first + first_above(pixels.first, PIXEL_WORDS, pixels.len, alpha) * PIXEL_WORDS;
    let index = tables[pixel + 1u];
    let within = vec2f(draw_unit(birth.key, DRAW_POSITION_A), draw_unit(birth.key, DRAW_POSITION_B));
    let place = (vec2f(vec2u(index % picture.grid.x, index / picture.grid.x)) + within) / vec2f(picture.grid);
    let offset = vec3f(place.x - 0.5, 0.5 - place.y, draw_unit(birth.key, DRAW_POSITION_C) - 0.5) * picture.size;
    let tint = select(vec3f(1.0), unpack4x8unorm(tables[pixel + 2u]).rgb, picture.is_colored != 0u);
    return Birthplace(offset, vec3f(0.0), tint);
}

// Its corners are the columns.
fn triangle_at(index: u32) -> mat3x3f {
    let at = job.launch.mesh.triangles.first + index * TRIANGLE_WORDS;
    return mat3x3f(table_vector(at), table_vector(at + POINT_WORDS), table_vector(at + 2u * POINT_WORDS));
}

// Whether the mesh winds round a point both above and below it.
fn is_enclosed(point: vec3f, indices: Slice) -> bool {
    var windings = vec2i(0);
    for (var entry = 0u; entry < indices.len; entry++) {
        let parts = transpose(triangle_at(tables[indices.first + entry]) - mat3x3f(point, point, point));
        let weights = cross(parts[0], parts[2]);
        let facing = i32(all(weights > vec3f(0.0))) - i32(all(weights < vec3f(0.0)));
        windings += select(vec2i(facing, 0), vec2i(0, facing), dot(weights, parts[1]) * f32(facing) > 0.0);
    }
    return all(windings != vec2i(0));
}

// Its w is 0 if no point was found.
fn in_volume(birth: Birth) -> vec4f {
    let mesh = job.launch.mesh;
    var tests = 0u;
    for (var attempt = 0u; attempt < VOLUME_TRIES && tests <= VOLUME_TESTS; attempt++) {
        let key = hash_combine(birth.key, vec2u(attempt, 0u));
        let index = first_above(mesh.column_quantiles, 1u, mesh.side * mesh.side, bitcast<u32>(draw_unit(key, DRAW_PIXEL)));
        let column = mesh.columns + index * COLUMN_WORDS;
        let within = vec2f(draw_unit(key, DRAW_POSITION_A), draw_unit(key, DRAW_POSITION_B));
        let across = mesh.low + (vec2f(vec2u(index % mesh.side, index / mesh.side)) + within) / f32(mesh.side) * mesh.size;
        let height = mix(table_float(column), table_float(column + 1u), draw_unit(key, DRAW_POSITION_C));
        let point = vec3f(across.x, height, across.y);
        let indices = Slice(tables[column + 2u], tables[column + 3u]);
        if is_enclosed(point, indices) {
            return vec4f(point, 1.0);
        }
        tests += indices.len;
    }
    return vec4f(0.0);
}

// The normal need not be a unit vector.
fn on_geometry(birth: Birth) -> Birthplace {
    let mesh = job.launch.mesh;
    let quantile = draw_along(birth, DRAW_POSITION_A);
    if mesh.vertices.len > 0u {
        let at = mesh.vertices.first + min(u32(quantile * f32(mesh.vertices.len)), mesh.vertices.len - 1u) * VERTEX_WORDS;
        return Birthplace(table_vector(at), table_vector(at + POINT_WORDS), vec3f(1.0));
    }
    if mesh.side > 0u {
        let inside = in_volume(birth);
        if inside.w > 0.0 {
            return Birthplace(inside.xyz, vec3f(0.0), vec3f(1.0));
        }
    }
    let corners = triangle_at(first_above(mesh.triangle_quantiles, 1u, mesh.triangles.len, bitcast<u32>(quantile)));
    let side = corners[1] - corners[0];
    let far_edge = side + (corners[2] - corners[1]) * draw_unit(birth.key, DRAW_POSITION_C);
    let offset = corners[0] + far_edge * sqrt(draw_unit(birth.key, DRAW_POSITION_B));
    return Birthplace(offset, cross(side, corners[2] - corners[0]), vec3f(1.0));
}

fn birthplace_of(birth: Birth) -> Birthplace {
    let mesh = job.launch.mesh;
    if job.launch.picture.pixels.len > 0u {
        return in_picture(birth);
    } else if mesh.vertices.len + mesh.triangles.len == 0u {
        return Birthplace(in_region(birth), vec3f(0.0), vec3f(1.0));
    }
    let place = on_geometry(birth);
    let axes = mesh.remap;
    let cofactors = mat3x3f(cross(axes.y, axes.z), cross(axes.z, axes.x), cross(axes.x, axes.y));
    return Birthplace(axes_of(axes) * place.offset, normalize_or(cofactors * place.normal, vec3f(0.0)), place.tint);
}
