// The curl of the noise potential. See noise.rs and sim/turbulence.rs.

const SECOND_OFFSET = vec3f(31.4, 17.2, 4.7);
const THIRD_OFFSET = vec3f(7.1, 23.9, 55.3);
const DIFFERENCE = 0.1;

fn hash_index(index: i32) -> vec2u {
    return split_mix(bitcast<vec2u>(vec2i(index, index >> 31u)));
}

// The hashes of the four lattice lines along z that bound a cell, in the order (0, 0), (1, 0), (0, 1), (1, 1).
fn lattice_lines(cell: vec2i) -> array<vec2u, 4> {
    let left = hash_index(cell.x);
    let right = hash_index(cell.x + 1);
    let bottom = rotate_left64(hash_index(cell.y), 21u);
    let top = rotate_left64(hash_index(cell.y + 1), 21u);
    return array(left ^ bottom, right ^ bottom, left ^ top, right ^ top);
}

// The lattice's values where those lines cross a plane.
fn lattice_face(lines: array<vec2u, 4>, z: i32) -> vec4f {
    let plane = rotate_left64(hash_index(z).yx, 10u);
    let bottom = vec2f(fraction_of(split_mix(lines[0] ^ plane).y), fraction_of(split_mix(lines[1] ^ plane).y));
    let top = vec2f(fraction_of(split_mix(lines[2] ^ plane).y), fraction_of(split_mix(lines[3] ^ plane).y));
    return vec4f(bottom, top) * 2.0 - 1.0;
}

fn faded(t: vec3f) -> vec3f {
    return t * t * (3.0 - 2.0 * t);
}

// The gradient of the noise. A 2D effect takes the format's own difference along z.
fn noise_gradient(at: vec3f, is_planar: bool) -> vec3f {
    let cell = vec3i(floor(at));
    let within = at - floor(at);
    let fade = faded(within);
    let slope = 6.0 * within * (1.0 - within);
    let lines = lattice_lines(cell.xy);
    let near = lattice_face(lines, cell.z);
    let deeper = lattice_face(lines, cell.z + 1) - near;
    var rises = deeper * slope.z;
    if is_planar {
        let sides = faded(vec3f(within.z + DIFFERENCE, fract(within.z - DIFFERENCE), 0.0));
        var behind = deeper * sides.y;
        if within.z < DIFFERENCE {
            behind = (lattice_face(lines, cell.z - 1) - near) * (1.0 - sides.y);
        }
        rises = (deeper * sides.x - behind) / (2.0 * DIFFERENCE);
    }
    let values = near + deeper * fade.z;
    let across = values.yw - values.xz;
    let up = values.zw - values.xy;
    let rows = mix(rises.xz, rises.yw, fade.x);
    return vec3f(mix(across.x, across.y, fade.y) * slope.x, mix(up.x, up.y, fade.x) * slope.y, mix(rows.x, rows.y, fade.y));
}

fn curl(point: vec3f, is_planar: bool) -> vec3f {
    let at = clamp(vec3f(point.xy, select(point.z, 0.0, is_planar)), vec3f(-4e6), vec3f(4e6));
    let a = noise_gradient(at, is_planar);
    let b = noise_gradient(at + SECOND_OFFSET, is_planar);
    let c = noise_gradient(at + THIRD_OFFSET, is_planar);
    return vec3f(c.y - b.z, a.z - c.x, select(b.x - a.y, 0.0, is_planar));
}
