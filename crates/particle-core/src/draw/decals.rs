//! Corrects the depth order around quads that lie in a fixed plane.
//!
//! The depth of its centre cannot place such a quad: whatever hovers over its far half is deeper than that centre, yet
//! in front of it. What counts is the side of its plane. Only the stretch of the order that is wrong is rearranged, so
//! that billboards elsewhere stay sorted by depth.

use super::plane::{QuadPlane, corners};
use super::quads::Quad;
use super::sort::Entry;
use super::{Batch, View};
use crate::model::Blend;
use glam::Vec3;
use std::cmp::Reverse;
use std::ops::Range;

/// The most decals that are placed by their planes in one frame. The smallest keep their places by depth.
const MAX_DECALS: usize = 256;
/// So do those that would take the comparisons past this many, and [`COMPARISONS_PER_QUAD`] more for each quad.
const COMPARISONS: usize = 1 << 17;
const COMPARISONS_PER_QUAD: usize = 4;

/// The buffers that the correction reuses. A rank is a place in the order by depth.
#[derive(Clone, Debug, Default)]
pub(super) struct DecalSorter {
    /// The runs of quads that lie in fixed planes, in order.
    pub flat: Vec<FlatRun>,
    decals: Vec<Decal>,
    /// By rank.
    items: Vec<Item>,
    /// The ranks, in drawing order.
    sequence: Vec<u32>,
    /// Where each rank is in `sequence`.
    positions: Vec<u32>,
    /// The ranks on each [`Side`] of one decal.
    sides: [Vec<u32>; 3],
}

/// One emitter's particles, or its glows, if they lie in fixed planes.
#[derive(Clone, Debug)]
pub(super) struct FlatRun {
    pub quads: Range<usize>,
    pub blend: Blend,
    /// The sort keeps each tier apart.
    pub tier: u8,
}

/// One emitter's consecutive quads that share a plane.
#[derive(Clone, Debug)]
struct Decal {
    quads: Range<usize>,
    plane: QuadPlane,
    /// The corners of its bounding box.
    low: Vec3,
    high: Vec3,
    /// Whether it is alpha-blended. The order of two quads matters only if one is.
    covers: bool,
}

/// A quad, with its bounding sphere.
#[derive(Clone, Copy, Debug)]
struct Item {
    entry: Entry,
    centre: Vec3,
    radius: f32,
    covers: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Behind,
    Own,
    InFront,
}

/// The quads of a frame, before sorting.
struct Scene<'a> {
    quads: &'a [Quad],
    flat: &'a [FlatRun],
    view: &'a View,
}

impl DecalSorter {
    /// `order` has the quads of one tier, from far to near.
    pub fn correct(&mut self, order: &mut [Entry], tier: u8, quads: &[Quad], batches: &[Batch], view: &View) {
        self.find_decals(tier, quads, view);
        if self.decals.is_empty() {
            return;
        }
        self.items.clear();
        self.items.extend(order.iter().map(|&entry| Item::new(entry, quads, batches)));
        for ranks in [&mut self.sequence, &mut self.positions] {
            ranks.clear();
            ranks.extend(0..order.len() as u32);
        }
        self.keep_largest_decals(view);
        // Parallel decals never undo each other's work. Where others do, the largest is placed last and wins.
        while let Some(decal) = self.decals.pop() {
            self.place(&decal, quads, view);
        }
        for (entry, &rank) in order.iter_mut().zip(&self.sequence) {
            *entry = self.items[rank as usize].entry;
        }
    }

    fn find_decals(&mut self, tier: u8, quads: &[Quad], view: &View) {
        self.decals.clear();
        for run in self.flat.iter().filter(|run| run.tier == tier) {
            for index in run.quads.clone() {
                let quad = &quads[index];
                match self.decals.last_mut() {
                    Some(last) if index > run.quads.start && last.quads.end == index && last.plane.holds(quad) => {
                        last.extend(quad);
                    }
                    _ => self.decals.extend(Decal::new(index, quad, run.blend, view)),
                }
            }
        }
    }

    /// Keeps the decals that fit the limits, from the largest to the smallest.
    fn keep_largest_decals(&mut self, view: &View) {
        // Dropping the low bits keeps rounding from choosing among decals of one size, which would flicker.
        let largest_first =
            |decal: &Decal| (Reverse(decal.low.distance_squared(decal.high).to_bits() >> 16), decal.quads.start);
        self.decals.sort_unstable_by_key(largest_first);
        self.decals.truncate(MAX_DECALS);
        let mut comparisons = 0;
        let affordable = self.decals.iter().take_while(|decal| {
            comparisons += decal.ranks_in_reach(&self.items, view).len();
            comparisons <= COMPARISONS + COMPARISONS_PER_QUAD * self.items.len()
        });
        self.decals.truncate(affordable.count());
    }

    /// Puts what is behind the decal before it and what is in front after it, each in the order that it had.
    fn place(&mut self, decal: &Decal, quads: &[Quad], view: &View) {
        let scene = Scene { quads, flat: &self.flat, view };
        let (centre, radius) = decal.bounding_sphere();
        // The wrong stretch runs from the first quad that is not behind the decal to the last that is not in front.
        let mut start = usize::MAX;
        let mut end = 0;
        for rank in decal.ranks_in_reach(&self.items, view) {
            let item = &self.items[rank];
            let reach = radius + item.radius.min(radius);
            if item.centre.distance_squared(centre) > reach * reach || !(item.covers || decal.covers) {
                continue;
            }
            let side = decal.side_of(item, &scene);
            let position = self.positions[rank] as usize;
            if side != Side::Behind {
                start = start.min(position);
            }
            if side != Side::InFront {
                end = end.max(position + 1);
            }
        }
        if end.saturating_sub(start) < 2 {
            return;
        }

        self.sides.iter_mut().for_each(Vec::clear);
        for &rank in &self.sequence[start..end] {
            self.sides[decal.side_of(&self.items[rank as usize], &scene) as usize].push(rank);
        }
        self.sides[Side::Own as usize].sort_unstable_by_key(|&rank| self.items[rank as usize].entry.quad);
        for (position, &rank) in (start..).zip(self.sides.iter().flatten()) {
            self.sequence[position] = rank;
            self.positions[rank as usize] = position as u32;
        }
    }
}

impl Decal {
    fn new(index: usize, quad: &Quad, blend: Blend, view: &View) -> Option<Self> {
        let plane = QuadPlane::facing(quad, view)?;
        let covers = blend == Blend::Alpha;
        let mut decal = Self { quads: index..index, plane, low: Vec3::MAX, high: Vec3::MIN, covers };
        decal.extend(quad);
        Some(decal)
    }

    /// Takes in the next quad.
    fn extend(&mut self, quad: &Quad) {
        self.quads.end += 1;
        self.low = corners(quad).into_iter().fold(self.low, Vec3::min);
        self.high = corners(quad).into_iter().fold(self.high, Vec3::max);
    }

    fn bounding_sphere(&self) -> (Vec3, f32) {
        (self.low.midpoint(self.high), self.low.distance(self.high) / 2.0)
    }

    /// The ranks at the depths where a quad no larger than the decal could touch its bounding sphere.
    fn ranks_in_reach(&self, items: &[Item], view: &View) -> Range<usize> {
        let (centre, radius) = self.bounding_sphere();
        let deeper_than = |depth: f32| items.partition_point(|item| (item.centre - centre).dot(view.forward) > depth);
        deeper_than(2.0 * radius)..deeper_than(-2.0 * radius)
    }

    #[inline]
    fn side_of(&self, item: &Item, scene: &Scene) -> Side {
        let index = item.entry.quad as usize;
        if self.quads.contains(&index) {
            return Side::Own;
        }
        let height = self.plane.height(item.centre);
        let is_clear = height.abs() > item.radius + self.plane.tolerance;
        let is_behind = if is_clear { height < 0.0 } else { self.hides_near(index, scene) };
        if is_behind { Side::Behind } else { Side::InFront }
    }

    /// Whether the decal goes over a quad that may touch its plane.
    fn hides_near(&self, index: usize, scene: &Scene) -> bool {
        let quad = &scene.quads[index];
        let [low, high] = self.plane.heights(quad);
        let tolerance = self.plane.tolerance;
        if low >= -tolerance && high <= tolerance {
            // Quads in one plane are layered as in 2D.
            index < self.quads.start
        } else if low < -tolerance && high > tolerance && scene.is_flat(index) {
            self.hides_crossing(quad, scene)
        } else {
            low + high < -2.0 * tolerance
        }
    }

    /// Whether the decal goes over a flat quad that crosses its plane, as a wall goes over the floor that it stands on.
    /// The plane that cuts less off the other quad decides.
    fn hides_crossing(&self, other: &Quad, scene: &Scene) -> bool {
        let other_offset = self.plane.offset(other);
        let own_offset =
            QuadPlane::facing(other, scene.view).map_or(0.0, |plane| plane.offset(&scene.quads[self.quads.start]));
        if own_offset.abs() > other_offset.abs() { own_offset > 0.0 } else { other_offset < 0.0 }
    }
}

impl Item {
    fn new(entry: Entry, quads: &[Quad], batches: &[Batch]) -> Self {
        let [a, _, c, _] = corners(&quads[entry.quad as usize]);
        let covers = batches[entry.batch as usize].blend == Blend::Alpha;
        Self { entry, centre: a.midpoint(c), radius: a.distance(c) / 2.0, covers }
    }
}

impl Scene<'_> {
    fn is_flat(&self, quad: usize) -> bool {
        let next = self.flat.partition_point(|run| run.quads.end <= quad);
        self.flat.get(next).is_some_and(|run| run.quads.contains(&quad))
    }
}
