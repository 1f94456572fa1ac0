//! The curl of the noise potential, four particles at a time.
//!
//! The format defines the curl by central differences, which take twelve noise samples. Analytic derivatives take
//! three and stay within the 10% RMS that the format allows. Hashing dominates what is left, so each thread remembers
//! the corners of the cells that it has seen; results do not depend on what it remembers.

use crate::math::Vec3x4;
use crate::noise::{DIFFERENCE, OFFSETS, along_z, lattice};
use std::cell::RefCell;
use wide::{f32x4, i32x4};

const SLOT_BITS: u32 = 12;
const SLOTS: usize = 1 << SLOT_BITS;

/// A direct-mapped cache of cells within 512 of the origin. Key 0 is never a cell's.
pub(super) struct Cells {
    keys: Box<[u32; SLOTS]>,
    corners: Box<[[f32x4; 2]; SLOTS]>,
}

thread_local! {
    static CELLS: RefCell<Cells> = RefCell::new(Cells {
        keys: bytemuck::zeroed_box(),
        corners: bytemuck::zeroed_box(),
    });
}

pub(super) fn with_cells<T>(work: impl FnOnce(&mut Cells) -> T) -> T {
    CELLS.with_borrow_mut(work)
}

/// One coordinate split into its cell, and the fade and its slope within the cell.
#[derive(Clone, Copy)]
struct Axis {
    cell: i32x4,
    fade: f32x4,
    slope: f32x4,
}

impl Axis {
    #[inline(always)]
    fn new(at: f32x4) -> Self {
        let truncated = at.fast_trunc_int();
        let cell = truncated + bytemuck::cast::<_, i32x4>(truncated.round_float().simd_gt(at));
        let t = at - cell.round_float();
        Self { cell, fade: t * t * (3.0 - (t + t)), slope: t * (1.0 - t) * 6.0 }
    }
}

#[inline(always)]
fn mix(from: f32x4, to: f32x4, t: f32x4) -> f32x4 {
    from + (to - from) * t
}

/// The value and its x and y derivatives within one face of a cell.
#[inline(always)]
fn face([c00, c10, c01, c11]: [f32x4; 4], x: Axis, y: Axis) -> [f32x4; 3] {
    let (low, high) = (mix(c00, c10, x.fade), mix(c01, c11, x.fade));
    [mix(low, high, y.fade), mix(c10 - c00, c11 - c01, y.fade) * x.slope, (high - low) * y.slope]
}

#[cold]
fn corners(planar: bool, i: i32, j: i32, k: i32) -> [f32x4; 2] {
    let square =
        |at: &dyn Fn(i32, i32) -> f32| f32x4::from_array([at(i, j), at(i + 1, j), at(i, j + 1), at(i + 1, j + 1)]);
    if !planar {
        return [k, k + 1].map(|k| square(&|i, j| lattice(i, j, k)));
    }
    // In 2D z is fixed and `k` picks the component, so the z derivatives can be the format's exact differences.
    let z = OFFSETS[k as usize][2];
    let slope = |i, j| (along_z(i, j, z + DIFFERENCE) - along_z(i, j, z - DIFFERENCE)) / (2.0 * DIFFERENCE);
    [if k == 2 { square(&|i, j| along_z(i, j, z)) } else { square(&slope) }, f32x4::ZERO]
}

impl Cells {
    #[inline(always)]
    fn look_up(&mut self, planar: bool, i: i32x4, j: i32x4, k: i32x4) -> [[f32x4; 2]; 4] {
        let [a, b, c] = [i + 512, j + 512, k + 512];
        let near = ((a | b | c) >> 10_i32).simd_eq(i32x4::ZERO);
        let keys = (a | (b << 10_i32) | (c << 20_i32) | i32x4::splat(if planar { i32::MIN } else { 1 << 30 })) & near;
        let mut lane = |lane: usize| {
            let key = keys.as_array()[lane] as u32;
            let slot = (key.wrapping_mul(0x9e37_79b1) >> (32 - SLOT_BITS)) as usize;
            if self.keys[slot] != key || key == 0 {
                self.keys[slot] = key;
                self.corners[slot] = corners(planar, i.as_array()[lane], j.as_array()[lane], k.as_array()[lane]);
            }
            self.corners[slot]
        };
        [lane(0), lane(1), lane(2), lane(3)]
    }

    #[inline(always)]
    fn gradient(&mut self, q: Vec3x4, [dx, dy, dz]: [f32; 3]) -> Vec3x4 {
        let (x, y, z) = (Axis::new(q.x + dx), Axis::new(q.y + dy), Axis::new(q.z + dz));
        let [a, b, c, d] = self.look_up(false, x.cell, y.cell, z.cell);
        let near = face(f32x4::transpose([a[0], b[0], c[0], d[0]]), x, y);
        let far = face(f32x4::transpose([a[1], b[1], c[1], d[1]]), x, y);
        Vec3x4 { x: mix(near[1], far[1], z.fade), y: mix(near[2], far[2], z.fade), z: (far[0] - near[0]) * z.slope }
    }

    #[inline(always)]
    fn layer(&mut self, q: Vec3x4, component: usize) -> [f32x4; 3] {
        let (x, y) = (Axis::new(q.x + OFFSETS[component][0]), Axis::new(q.y + OFFSETS[component][1]));
        let [a, b, c, d] = self.look_up(true, x.cell, y.cell, i32x4::splat(component as i32));
        face(f32x4::transpose([a[0], b[0], c[0], d[0]]), x, y)
    }

    #[inline(always)]
    pub fn curl(&mut self, q: Vec3x4, planar: bool) -> Vec3x4 {
        let q = q.map(|part| part.fast_max(f32x4::splat(-1e9)).fast_min(f32x4::splat(1e9)));
        if planar {
            let ([a_z, ..], [b_z, ..], [_, c_x, c_y]) = (self.layer(q, 0), self.layer(q, 1), self.layer(q, 2));
            return Vec3x4 { x: c_y - b_z, y: a_z - c_x, z: f32x4::ZERO };
        }
        let (a, b, c) = (self.gradient(q, OFFSETS[0]), self.gradient(q, OFFSETS[1]), self.gradient(q, OFFSETS[2]));
        Vec3x4 { x: c.y - b.z, y: a.z - c.x, z: b.x - a.y }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::noise::value;
    use crate::random::{Attribute, Draws};
    use glam::Vec3;

    /// The curl exactly as the format defines it.
    fn defined(q: Vec3) -> Vec3 {
        let derivative = |component: usize, axis: usize| {
            let at = |step: f32| q + Vec3::from(OFFSETS[component]) + Vec3::AXES[axis] * step;
            let [ahead, behind] = [DIFFERENCE, -DIFFERENCE].map(at).map(|p| value(p.x, p.y, p.z));
            (ahead - behind) / (2.0 * DIFFERENCE)
        };
        let d = derivative;
        Vec3::new(d(2, 1) - d(1, 2), d(0, 2) - d(2, 0), d(1, 0) - d(0, 1))
    }

    #[test]
    fn the_noise_is_the_formats() {
        for (position, scale, curl) in [
            ([0.0, 0.0, 0.0], 1.0, [0.7555, 0.3352, -1.2366]),
            ([0.5, 0.5, 0.5], 1.0, [-0.4650, -1.5416, -0.3271]),
            ([64.0, 64.0, 0.0], 0.06, [0.3254, 0.2983, -0.1115]),
            ([-3.7, 5.2, -8.9], 0.3, [0.1829, -0.4700, -2.7441]),
        ] {
            let got = defined(Vec3::from(position) * scale);
            assert!(got.abs_diff_eq(curl.into(), 2e-4), "{position:?}: {got}");
        }
    }

    #[test]
    fn the_fast_curl_is_within_seven_percent_rms_near_and_far() {
        for (planar, span) in [(false, 10.0), (true, 10.0), (false, 2000.0), (true, 2000.0)] {
            let keep = if planar { Vec3::new(1.0, 1.0, 0.0) } else { Vec3::ONE };
            let (mut error, mut signal) = (0.0, 0.0);
            for draws in (0..5000).map(Draws) {
                let random = [Attribute::PlaceA, Attribute::PlaceB, Attribute::PlaceC].map(|part| draws.signed(part));
                let q = Vec3::from(random) * span * keep;
                let fast = with_cells(|cells| cells.curl(Vec3x4::splat(q), planar)).lane(0);
                error += (fast - defined(q) * keep).length_squared();
                signal += (defined(q) * keep).length_squared();
            }
            assert!((error / signal).sqrt() < 0.07, "planar {planar}, span {span}: {}", (error / signal).sqrt());
        }
    }
}
