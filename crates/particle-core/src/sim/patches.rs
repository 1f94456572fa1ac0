//! What one cell of the noise adds to the curl, in the form that turbulence interpolates.

use crate::noise::{DIFFERENCE, OFFSETS, lattice};
use crate::simd::mix;
use wide::f32x4;

/// The coefficients of a + bu + cv + duv, which blends four corners, where u and v run from −¼ to ¼ across the cell.
pub(super) type Patch = f32x4;

/// `corners` are in the order (0, 0), (1, 0), (0, 1), (1, 1).
#[inline(always)]
fn patch([a, b, c, d]: [f32; 4]) -> Patch {
    [(a + b + c + d) / 4.0, (b + d) - (a + c), (c + d) - (a + b), ((d - c) - (b - a)) * 4.0].into()
}

/// The lattice values at the corners of a cell's face across z. Inlined, the corners share the hashes of their indices.
#[inline(always)]
fn face(i: i32, j: i32, k: i32) -> f32x4 {
    [lattice(i, j, k), lattice(i + 1, j, k), lattice(i, j + 1, k), lattice(i + 1, j + 1, k)].into()
}

/// The curl takes a component's derivatives along the two other axes. Each varies over the face across it.
#[inline(always)]
pub(super) fn solid_patches<const C: usize>([i, j, k]: [i32; 3]) -> [Patch; 2] {
    let corners: [f32; 8] = bytemuck::cast([face(i, j, k), face(i, j, k + 1)]);
    let [own, next, last] = [1 << C, 1 << ((C + 1) % 3), 1 << ((C + 2) % 3)];
    let rise = |along: usize, other: usize| {
        let at = |corner: usize| (corners[corner + along] - corners[corner]) * 6.0;
        patch([at(0), at(own), at(other), at(own + other)])
    };
    [rise(next, last), rise(last, next)]
}

/// The noise at the corners of a 2D cell, at any z.
#[inline(always)]
fn slice(i: i32, j: i32, z: f32) -> f32x4 {
    let k = z.floor() as i32;
    let t = z - z.floor();
    mix(face(i, j, k), face(i, j, k + 1), (t * t * (3.0 - 2.0 * t)).into())
}

/// In 2D z is fixed, so the first two components' z derivatives can be the format's exact differences.
#[inline(always)]
pub(super) fn planar_patch<const C: usize>([i, j, _]: [i32; 3]) -> Patch {
    let z = OFFSETS[C][2];
    let corners = match C {
        2 => slice(i, j, z) * 3.0,
        _ => (slice(i, j, z + DIFFERENCE) - slice(i, j, z - DIFFERENCE)) / (2.0 * DIFFERENCE),
    };
    patch(corners.to_array())
}
