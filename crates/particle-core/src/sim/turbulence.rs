//! The curl of the noise potential, four particles at a time.
//!
//! The format defines the curl by central differences, which take twelve noise samples. Analytic derivatives take
//! three and stay within the 10% RMS that the format allows. Hashing dominates what is left, so each thread caches
//! cells, by position and by particle. Results do not depend on the cache.

use super::patches::{Patch, planar_patch, solid_patches};
use crate::noise::OFFSETS;
use crate::simd::{Floats, Four, ROUNDABLE, Vec3x4, WHOLE, Width, at_widest, clamp, four};
use std::cell::RefCell;
use wide::{f32x4, i32x4};

const SLOTS: usize = 4096;
/// Enough for the blocks of a full budget, with the dead that lie among them.
const MEMOS: usize = 4096;

/// The cells of one component of the potential. The slots wrap around space every 16 cells in 3D and every 64 in 2D,
/// so the cells that one effect spans seldom share one.
#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Cache {
    /// Which of the cells that share it each slot holds. 0 matches none.
    tags: [i32; SLOTS],
    patches: [[Patch; 2]; SLOTS],
    memos: [Memo; MEMOS],
}

/// The cells that a block's particles were in at its last cache miss. Particles that have scattered over more
/// cells than there are slots evict each other's on every tick, but each stays in its own for many.
#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Memo {
    /// As [`locate`] gives them, so that 0 matches none. In 2D the third is 0.
    cells: [i32x4; 3],
    patches: [[Patch; 2]; 4],
}

/// The most blocks that [`curl`] takes. It makes several short passes over them, which a processor overlaps far better
/// than one long chain of arithmetic for each block.
pub(super) const BATCH: usize = 32;

/// Four points' cells, and their offsets from −½ to ½ within them.
#[derive(Clone, Copy, bytemuck::Zeroable)]
struct CellCoords {
    slots: i32x4,
    tags: i32x4,
    within: [f32x4; 3],
}

#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Workspace {
    caches: [Cache; 3],
    coords: [[CellCoords; 3]; BATCH],
    slopes: [[Slopes; BATCH]; 3],
}

/// A component's derivatives along the next axis and along the one after. In 2D, those that the curl needs.
type Slopes = [f32x4; 2];

/// The blocks that [`curl`] was given.
#[derive(Clone, Copy)]
struct Batch<'a> {
    points: &'a [Vec3x4],
    coords: &'a [[CellCoords; 3]],
    memos: &'a [usize],
}

thread_local! {
    static WORKSPACE: RefCell<Box<Workspace>> = RefCell::new(bytemuck::zeroed_box());
}

/// Replaces points of the noise's space with the curl there. `memos` has a number for each block, which it should keep
/// from tick to tick. They must differ, and lie within [`BATCH`] of each other.
pub(super) fn curl(points: &mut [Vec3x4], memos: &[usize], planar: bool, is_narrow: bool) {
    WORKSPACE.with_borrow_mut(|work| match planar {
        true => work.widest_curl::<true>(points, memos, is_narrow),
        false => work.widest_curl::<false>(points, memos, is_narrow),
    });
}

/// Every constant of the hot loops. They are read through a reference that the compiler cannot see through, because V8
/// rebuilds a literal vector from its halves at each use, which is slower than loading it.
struct Constants {
    /// From a point to its offset from the middle of a cell, for each component and axis.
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

/// Smoothstep across a cell, with its constants at a width.
#[derive(Clone, Copy)]
struct Smoothstep<F> {
    quarter: F,
    three_quarters: F,
}

impl<F: Floats> Smoothstep<F> {
    #[inline(always)]
    fn new(width: impl Width<Floats = F>, constants: &Constants) -> Self {
        Self { quarter: width.join([constants.quarter; 2]), three_quarters: width.join([constants.three_quarters; 2]) }
    }

    /// (smoothstep − ½) / 2, which runs from −¼ to ¼ across a cell.
    #[inline(always)]
    fn fade(self, within: F) -> F {
        within * (self.three_quarters - within * within)
    }

    /// A sixth of smoothstep's derivative.
    #[inline(always)]
    fn slope(self, within: F) -> F {
        self.quarter - within * within
    }

    #[inline(always)]
    fn blend(self, [a, b, c, d]: [F; 4], u: F, v: F) -> F {
        (a + b * self.fade(u)) + (c + d * self.fade(u)) * self.fade(v)
    }
}

/// The cells of four points in one component's noise, each biased by the bits of [`WHOLE`], and their offsets within
/// them.
#[inline(always)]
fn locate(q: Vec3x4, component: usize, constants: &Constants) -> ([i32x4; 3], [f32x4; 3]) {
    let split = |at: f32x4, axis: usize| {
        let from_middle = at + constants.offsets[component][axis];
        let shifted = from_middle + constants.whole;
        (bytemuck::cast(shifted), from_middle - (shifted - constants.whole))
    };
    let (x, y, z) = (split(q.x, 0), split(q.y, 1), split(q.z, 2));
    ([x.0, y.0, z.0], [x.1, y.1, z.1])
}

/// `far` masks the points whose cells are too far out to have a tag. They get −1, which no slot holds.
#[inline(always)]
fn cell_coords<const PLANAR: bool>(q: Vec3x4, far: i32x4, component: usize, constants: &Constants) -> CellCoords {
    let ([i, j, k], within) = locate(q, component, constants);
    // The bias on `i` keeps a tag from being 0, and its sign sets 2D apart from 3D.
    let (slots, tags) = match PLANAR {
        true => (i + (j << 6_i32), (j << 14_i32) - i),
        false => (i + (j << 4_i32) + (k << 8_i32), i + (j << 10_i32) + (k << 20_i32)),
    };
    CellCoords { slots, tags: tags | far, within }
}

#[cold]
#[inline(never)]
fn keep_roundable(q: &mut Vec3x4) {
    *q = q.map(|at| clamp(at, -ROUNDABLE, ROUNDABLE));
}

impl Workspace {
    #[inline(never)]
    fn widest_curl<const PLANAR: bool>(&mut self, points: &mut [Vec3x4], memos: &[usize], is_narrow: bool) {
        at_widest!(is_narrow, |width| self.curl::<PLANAR>(width, points, memos));
    }

    #[inline(always)]
    fn curl<const PLANAR: bool>(&mut self, width: impl Width, points: &mut [Vec3x4], memos: &[usize]) {
        let constants = std::hint::black_box(&CONSTANTS);
        for (components, q) in self.coords.iter_mut().zip(&mut *points) {
            let near = q.map(f32x4::abs).all_at_most(constants.near[usize::from(PLANAR)]);
            if !near.all() {
                keep_roundable(q);
            }
            let q = *q;
            let far = bytemuck::cast(!near);
            *components = [
                cell_coords::<PLANAR>(q, far, 0, constants),
                cell_coords::<PLANAR>(q, far, 1, constants),
                cell_coords::<PLANAR>(q, far, 2, constants),
            ];
        }
        let batch = Batch { points, coords: &self.coords[..points.len()], memos };
        let [a, b, c] = &mut self.slopes;
        // A pass for each component, as all three at once need more registers than there are.
        self.caches[0].slopes::<_, PLANAR, 0>(width, batch, constants, a);
        self.caches[1].slopes::<_, PLANAR, 1>(width, batch, constants, b);
        self.caches[2].slopes::<_, PLANAR, 2>(width, batch, constants, c);
        for (q, ((&[a_y, a_z], &[b_z, b_x]), &[c_x, c_y])) in points.iter_mut().zip(a.iter().zip(&*b).zip(&*c)) {
            *q = Vec3x4 { x: c_y - b_z, y: a_z - c_x, z: if PLANAR { f32x4::ZERO } else { b_x - a_y } };
        }
    }
}

/// The slopes of component `C` for some blocks, from the patches of their cells.
#[inline(always)]
fn interpolate<W: Width, const PLANAR: bool, const C: usize>(
    width: W,
    [first, second]: [[&[Patch; 2]; 4]; 2],
    coords: [&CellCoords; 2],
    constants: &Constants,
) -> [Slopes; 2] {
    let smooth = Smoothstep::new(width, constants);
    let mut patches = [[smooth.quarter; 4]; 2];
    for (which, patch) in patches.iter_mut().enumerate() {
        *patch = Floats::transpose(four(
            #[inline(always)]
            |lane| width.join([first[lane][which], second[lane][which]]),
        ));
    }
    let within = four(
        #[inline(always)]
        |axis| width.join([coords[0].within[axis % 3], coords[1].within[axis % 3]]),
    );
    let [x, y, ..] = within;
    let [a, b] = match (PLANAR, C) {
        (true, 2) => {
            let [_, b, c, d] = patches[0];
            [(b + d * smooth.fade(y)) * smooth.slope(x), (c + d * smooth.fade(x)) * smooth.slope(y)]
        }
        (true, _) => [smooth.blend(patches[0], x, y); 2],
        (false, _) => {
            let (own, next, last) = (within[C], within[(C + 1) % 3], within[(C + 2) % 3]);
            [
                smooth.blend(patches[0], own, last) * smooth.slope(next),
                smooth.blend(patches[1], own, next) * smooth.slope(last),
            ]
        }
    };
    let (a, b) = (a.split(), b.split());
    [[a[0], b[0]], [a[1], b[1]]]
}

impl Cache {
    /// Works out the slopes of component `C` for each block.
    #[inline(always)]
    fn slopes<W: Width, const PLANAR: bool, const C: usize>(
        &mut self,
        width: W,
        batch: Batch,
        constants: &Constants,
        slopes: &mut [Slopes; BATCH],
    ) {
        let mut missed = [0; BATCH];
        let mut count = 0;
        let groups = batch.coords.chunks(W::BLOCKS).zip(slopes.chunks_exact_mut(W::BLOCKS));
        for (first, (group, slopes)) in (0..).step_by(W::BLOCKS).zip(groups) {
            let coords = width.each(|block| &group[block.min(group.len() - 1)][C]);
            if let [Some(a), Some(b)] = width.each(
                #[inline(always)]
                |block| self.find(coords[block]),
            ) {
                slopes.copy_from_slice(&interpolate::<W, PLANAR, C>(width, [a, b], coords, constants)[..W::BLOCKS]);
            } else {
                for block in (first..).take(group.len()) {
                    missed[count] = block;
                    count += 1;
                }
            }
        }
        if count > 0 {
            self.update_memos::<PLANAR, C>(batch, &missed[..count]);
            for block in missed[..count].iter().map(|&block| usize::from(block)) {
                let patches = self.memos[batch.memos[block] % MEMOS].patches.each_ref();
                slopes[block] =
                    interpolate::<_, PLANAR, C>(Four, [patches; 2], [&batch.coords[block][C]; 2], constants)[0];
            }
        }
    }

    /// The patches of four cells, if it has them all.
    #[inline(always)]
    fn find(&self, cell_coords: &CellCoords) -> Option<[&[Patch; 2]; 4]> {
        let slots = four(|lane| cell_coords.slots.as_array()[lane] as usize % SLOTS);
        let has_all = i32x4::from(four(|lane| self.tags[slots[lane]])).simd_eq(cell_coords.tags).all();
        has_all.then_some(four(|lane| &self.patches[slots[lane]]))
    }

    /// Brings these blocks' memos up to date. A lane that has changed cell reads its slot, and fills that if it must.
    #[inline(never)]
    fn update_memos<const PLANAR: bool, const C: usize>(&mut self, batch: Batch, blocks: &[u8]) {
        // Which lanes have changed is unpredictable, so they are listed without a branch.
        let mut changed = [0_u8; BATCH * 4];
        let mut count = 0;
        for &block in blocks {
            let [i, j, k] = locate(batch.points[usize::from(block)], C, &CONSTANTS).0;
            let cells = [i, j, if PLANAR { i32x4::ZERO } else { k }];
            let memo = &mut self.memos[batch.memos[usize::from(block)] % MEMOS];
            let same = |axis: usize| cells[axis].simd_eq(memo.cells[axis]);
            let differing = (!(same(0) & same(1) & same(2))).to_bitmask();
            memo.cells = cells;
            for lane in 0..4 {
                changed[count % changed.len()] = block * 4 + lane;
                count += (differing >> lane & 1) as usize;
            }
        }
        for &point in &changed[..count] {
            let block = usize::from(point / 4);
            let lane = usize::from(point % 4);
            let memo = &mut self.memos[batch.memos[block] % MEMOS];
            let cell_coords = &batch.coords[block][C];
            let slot = cell_coords.slots.as_array()[lane] as usize % SLOTS;
            let tag = cell_coords.tags.as_array()[lane];
            if self.tags[slot] != tag {
                let cell = [0, 1, 2].map(|axis| memo.cells[axis].as_array()[lane] - WHOLE.to_bits() as i32);
                self.tags[slot] = if tag == -1 { 0 } else { tag };
                self.patches[slot] =
                    if PLANAR { [planar_patch::<C>(cell), Patch::ZERO] } else { solid_patches::<C>(cell) };
            }
            memo.patches[lane] = self.patches[slot];
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::noise::{DIFFERENCE, value};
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
            let mut error = 0.0;
            let mut signal = 0.0;
            for draws in (0..5000).map(Draws) {
                let random =
                    [Attribute::PositionA, Attribute::PositionB, Attribute::PositionC].map(|part| draws.signed(part));
                let q = Vec3::from(random) * span * keep;
                let mut fast = [Vec3x4::splat(q)];
                curl(&mut fast, &[0], planar, false);
                error += (fast[0].lane(0) - defined(q) * keep).length_squared();
                signal += (defined(q) * keep).length_squared();
            }
            assert!((error / signal).sqrt() < 0.07, "planar {planar}, span {span}: {}", (error / signal).sqrt());
        }
    }
}
