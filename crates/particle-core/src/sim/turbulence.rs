//! The curl of the noise potential, four particles at a time.
//!
//! The format defines the curl by central differences, which take twelve noise samples. Analytic derivatives take
//! three and stay within the 10% RMS that the format allows. Hashing dominates what is left, so each thread remembers
//! the cells that it has seen; results do not depend on what it remembers.

use crate::noise::{DIFFERENCE, OFFSETS, along_z, lattice};
use crate::simd::{ROUNDABLE, Vec3x4, WHOLE, clamp, four};
use std::cell::RefCell;
use wide::{f32x4, i32x4};

const SLOTS: usize = 4096;

/// The coefficients of a + bu + cv + duv, which blends four corners, where u and v come from [`Constants::fade`].
type Patch = f32x4;

/// The cells of one component of the potential. The slots wrap around space every 16 cells in 3D and every 64 in 2D,
/// so the cells that one effect spans seldom share one.
#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Cache {
    /// Which of the cells that share it each slot holds. 0 matches none.
    tags: [i32; SLOTS],
    patches: [[Patch; 2]; SLOTS],
}

/// The most blocks that [`curl`] takes. It makes several short passes over them, which a processor overlaps far better
/// than one long chain of arithmetic for each block.
pub(super) const BATCH: usize = 32;

/// Four points' cells, and their places from −½ to ½ within them.
#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Spot {
    slots: i32x4,
    tags: i32x4,
    within: [f32x4; 3],
}

#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Workspace {
    caches: [Cache; 3],
    spots: [[Spot; 3]; BATCH],
    slopes: [[[f32x4; 2]; 2]; BATCH],
}

thread_local! {
    static WORKSPACE: RefCell<Box<Workspace>> = RefCell::new(bytemuck::zeroed_box());
}

/// Replaces points of the noise's space with the curl there.
pub(super) fn curl(points: &mut [Vec3x4], planar: bool) {
    WORKSPACE.with_borrow_mut(|work| if planar { work.curl::<true>(points) } else { work.curl::<false>(points) });
}

/// Every constant of the hot loops. They are read through a reference that the compiler cannot see through, because V8
/// rebuilds a literal vector from its halves at each use, which is slower than loading it.
struct Constants {
    /// From a point to its place relative to the middle of a cell, for each component and axis.
    offsets: [[f32x4; 3]; 3],
    whole: f32x4,
    /// How far out, in 3D and in 2D, every cell has a tag of its own.
    near: [Vec3x4; 2],
    quarter: f32x4,
    three_quarters: f32x4,
}

static CONSTANTS: Constants = {
    const fn all(value: f32) -> f32x4 {
        f32x4::from_array([value; 4])
    }
    const fn offsets([x, y, z]: [f32; 3]) -> [f32x4; 3] {
        [all(x - 0.5), all(y - 0.5), all(z - 0.5)]
    }
    const fn cube(side: f32) -> Vec3x4 {
        Vec3x4 { x: all(side), y: all(side), z: all(side) }
    }
    Constants {
        offsets: [offsets(OFFSETS[0]), offsets(OFFSETS[1]), offsets(OFFSETS[2])],
        whole: all(WHOLE),
        near: [cube(500.0), cube(8000.0)],
        quarter: all(0.25),
        three_quarters: all(0.75),
    }
};

impl Constants {
    /// Half of the fade less a half, which runs from −¼ to ¼ across a cell.
    #[inline(always)]
    fn fade(&self, within: f32x4) -> f32x4 {
        within * (self.three_quarters - within * within)
    }

    /// A sixth of the true fade's slope.
    #[inline(always)]
    fn slope(&self, within: f32x4) -> f32x4 {
        self.quarter - within * within
    }

    #[inline(always)]
    fn blend(&self, [a, b, c, d]: [f32x4; 4], u: f32x4, v: f32x4) -> f32x4 {
        (a + b * self.fade(u)) + (c + d * self.fade(u)) * self.fade(v)
    }
}

fn patch(corner: impl Fn(usize, usize) -> f32) -> Patch {
    let (a, b, c, d) = (corner(0, 0), corner(1, 0), corner(0, 1), corner(1, 1));
    [(a + b + c + d) / 4.0, (b + d) - (a + c), (c + d) - (a + b), ((d - c) - (b - a)) * 4.0].into()
}

/// The curl takes a component's derivatives along the two other axes. Each varies over the face across it.
fn solid_patches(component: usize, [i, j, k]: [i32; 3]) -> [Patch; 2] {
    let corners: [f32; 8] = std::array::from_fn(|n| lattice(i + n as i32 % 2, j + n as i32 / 2 % 2, k + n as i32 / 4));
    let [own, next, last] = [0, 1, 2].map(|turn| 1 << ((component + turn) % 3));
    let rise = |along: usize, other: usize| {
        patch(|u, v| (corners[u * own + v * other + along] - corners[u * own + v * other]) * 6.0)
    };
    [rise(next, last), rise(last, next)]
}

/// In 2D z is fixed, so the first two components' z derivatives can be the format's exact differences.
fn planar_patches(component: usize, [i, j, _]: [i32; 3]) -> [Patch; 2] {
    let corner = |u: usize, v: usize| {
        let at = |dz: f32| along_z(i + u as i32, j + v as i32, OFFSETS[component][2] + dz);
        if component == 2 { at(0.0) * 3.0 } else { (at(DIFFERENCE) - at(-DIFFERENCE)) / (2.0 * DIFFERENCE) }
    };
    [patch(corner), Patch::ZERO]
}

/// The cells of four points in one component's noise, each biased by the bits of [`WHOLE`], and their places within
/// them.
#[inline(always)]
fn locate(q: Vec3x4, component: usize, known: &Constants) -> ([i32x4; 3], [f32x4; 3]) {
    let split = |at: f32x4, axis: usize| {
        let from_middle = at + known.offsets[component][axis];
        let shifted = from_middle + known.whole;
        (bytemuck::cast(shifted), from_middle - (shifted - known.whole))
    };
    let (x, y, z) = (split(q.x, 0), split(q.y, 1), split(q.z, 2));
    ([x.0, y.0, z.0], [x.1, y.1, z.1])
}

/// `far` masks the points whose cells are too far out to have a tag. They get −1, which no slot holds.
#[inline(always)]
fn spot<const PLANAR: bool>(q: Vec3x4, far: i32x4, component: usize, known: &Constants) -> Spot {
    let ([i, j, k], within) = locate(q, component, known);
    // The bias on `i` keeps a tag from being 0, and its sign sets 2D apart from 3D.
    let (slots, tags) = match PLANAR {
        true => (i + (j << 6_i32), (j << 14_i32) - i),
        false => (i + (j << 4_i32) + (k << 8_i32), i + (j << 10_i32) + (k << 20_i32)),
    };
    Spot { slots, tags: tags | far, within }
}

#[cold]
#[inline(never)]
fn keep_roundable(q: &mut Vec3x4) {
    *q = q.map(|at| clamp(at, -ROUNDABLE, ROUNDABLE));
}

impl Workspace {
    #[inline(never)]
    fn curl<const PLANAR: bool>(&mut self, points: &mut [Vec3x4]) {
        let known = std::hint::black_box(&CONSTANTS);
        for (spots, q) in self.spots.iter_mut().zip(&mut *points) {
            let near = q.map(f32x4::abs).all_at_most(known.near[usize::from(PLANAR)]);
            if !near.all() {
                keep_roundable(q);
            }
            let (q, far) = (*q, bytemuck::cast(!near));
            *spots =
                [spot::<PLANAR>(q, far, 0, known), spot::<PLANAR>(q, far, 1, known), spot::<PLANAR>(q, far, 2, known)];
        }
        let [a, b, c] = &mut self.caches;
        // A pass for each component, as all three at once need more registers than there are.
        for ((spots, slopes), q) in self.spots.iter().zip(&mut self.slopes).zip(&*points) {
            slopes[0] = a.derivatives::<PLANAR, 0>(&spots[0], q, known).into();
        }
        for ((spots, slopes), q) in self.spots.iter().zip(&mut self.slopes).zip(&*points) {
            slopes[1] = b.derivatives::<PLANAR, 1>(&spots[1], q, known).into();
        }
        for ((spots, &[[a_y, a_z], [b_z, b_x]]), q) in self.spots.iter().zip(&self.slopes).zip(points) {
            let (c_x, c_y) = c.derivatives::<PLANAR, 2>(&spots[2], q, known);
            *q = Vec3x4 { x: c_y - b_z, y: a_z - c_x, z: if PLANAR { f32x4::ZERO } else { b_x - a_y } };
        }
    }
}

impl Cache {
    /// The derivatives of component `C` along the next axis and along the one after. In 2D, those that the curl needs.
    #[inline(always)]
    fn derivatives<const PLANAR: bool, const C: usize>(
        &mut self,
        spot: &Spot,
        q: &Vec3x4,
        known: &Constants,
    ) -> (f32x4, f32x4) {
        let slots = four(|lane| spot.slots.as_array()[lane] as usize % SLOTS);
        let held = i32x4::from(four(|lane| self.tags[slots[lane]])).simd_eq(spot.tags).all();
        let filled;
        let patches = if held {
            four(|lane| &self.patches[slots[lane]])
        } else {
            filled = self.fill(spot, q, C, PLANAR);
            filled.each_ref()
        };
        let patch = |which: usize| f32x4::transpose(four(|lane| patches[lane][which]));
        let [x, y, _] = spot.within;
        match (PLANAR, C) {
            (true, 2) => {
                let [_, b, c, d] = patch(0);
                ((b + d * known.fade(y)) * known.slope(x), (c + d * known.fade(x)) * known.slope(y))
            }
            (true, _) => (known.blend(patch(0), x, y), known.blend(patch(0), x, y)),
            (false, _) => {
                let (own, next, last) = (spot.within[C], spot.within[(C + 1) % 3], spot.within[(C + 2) % 3]);
                (
                    known.blend(patch(0), own, last) * known.slope(next),
                    known.blend(patch(1), own, next) * known.slope(last),
                )
            }
        }
    }

    /// Reads four slots one by one, computing each that holds another cell.
    #[cold]
    fn fill(&mut self, spot: &Spot, q: &Vec3x4, component: usize, planar: bool) -> [[Patch; 2]; 4] {
        let (cells, compute) =
            (locate(*q, component, &CONSTANTS).0, if planar { planar_patches } else { solid_patches });
        four(|lane| {
            let (slot, tag) = (spot.slots.as_array()[lane] as usize % SLOTS, spot.tags.as_array()[lane]);
            if self.tags[slot] != tag {
                self.tags[slot] = if tag == -1 { 0 } else { tag };
                self.patches[slot] =
                    compute(component, cells.map(|axis| axis.as_array()[lane] - WHOLE.to_bits() as i32));
            }
            self.patches[slot]
        })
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
        for (planar, span) in
            [(false, 10.0), (true, 10.0), (false, 600.0), (true, 9000.0), (false, 12_000.0), (true, 40_000.0)]
        {
            let keep = if planar { Vec3::new(1.0, 1.0, 0.0) } else { Vec3::ONE };
            let (mut error, mut signal) = (0.0, 0.0);
            for draws in (0..5000).map(Draws) {
                let random = [Attribute::PlaceA, Attribute::PlaceB, Attribute::PlaceC].map(|part| draws.signed(part));
                let q = Vec3::from(random) * span * keep;
                let mut fast = [Vec3x4::splat(q)];
                curl(&mut fast, planar);
                error += (fast[0].lane(0) - defined(q) * keep).length_squared();
                signal += (defined(q) * keep).length_squared();
            }
            assert!((error / signal).sqrt() < 0.07, "planar {planar}, span {span}: {}", (error / signal).sqrt());
        }
    }
}
