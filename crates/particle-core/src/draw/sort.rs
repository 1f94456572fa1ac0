//! Depth order. A radix sort is stable without allocating, and at 10,000 quads it is the faster by far.

use super::decals::{DecalSorter, FlatRun};
use super::offload::{Gap, Style};
use super::quads::{Quad, Quads};
use super::{Batch, DrawList, View};
use crate::memory::{prefetch, prefetch_ahead};
use crate::model::Blend;
use crate::threads::Threads;
use glam::Vec3;
use std::mem::{replace, swap, take};
use std::ops::Range;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Entry {
    /// A tier in the top 8 bits, and then 24 that rise towards the viewer.
    pub key: u32,
    pub quad: u32,
    pub batch: u32,
}

impl Entry {
    pub fn tier(&self) -> u8 {
        (self.key >> 24) as u8
    }
}

/// The quads from `first` to the next run's draw after all those of a lower tier, whatever their depth.
#[derive(Clone, Copy, Debug)]
struct TierRun {
    first: usize,
    tier: u8,
}

/// The buffers that sorting reuses.
#[derive(Clone, Debug, Default)]
pub(super) struct Sorter {
    order: Vec<Entry>,
    spare_order: Vec<Entry>,
    quads: Quads,
    batches: Vec<Batch>,
    tiers: Vec<TierRun>,
    /// Runs of quads that sort as one, each with its centre.
    wholes: Vec<(Range<usize>, Vec3)>,
    decals: DecalSorter,
    has_sorted: bool,
}

fn centre_of(Quad { x, y, z, .. }: &Quad) -> Vec3 {
    Vec3::new(x[0] + x[2], y[0] + y[2], z[0] + z[2]) * 0.5
}

pub(super) fn depth_key(centre: Vec3, eye: Vec3, forward: Vec3) -> u32 {
    ordered_bits((eye - centre).dot(forward))
}

/// 24 bits that rise with a number.
pub(super) fn ordered_bits(number: f32) -> u32 {
    let bits = number.to_bits();
    (if bits >> 31 == 0 { bits | 1 << 31 } else { !bits }) >> 8
}

/// A stable sort by the lowest `bytes` of each key.
pub(super) fn radix_sort(order: &mut Vec<Entry>, spare: &mut Vec<Entry>, bytes: usize) {
    spare.resize(order.len(), Entry::default());
    let mut counts = [[0_u32; 256]; 4];
    for entry in order.iter() {
        counts
            .iter_mut()
            .zip(entry.key.to_le_bytes())
            .take(bytes)
            .for_each(|(counts, digit)| counts[usize::from(digit)] += 1);
    }
    for (next, shift) in counts.iter_mut().zip([0, 8, 16, 24]).take(bytes) {
        // Depths often share their highest byte.
        if next.contains(&(order.len() as u32)) {
            continue;
        }
        let mut total = 0;
        for count in &mut *next {
            total += replace(count, total);
        }
        let sorted = spare.as_mut_slice();
        for entry in order.iter() {
            let place = &mut next[usize::from((entry.key >> shift) as u8)];
            sorted[*place as usize] = *entry;
            *place += 1;
        }
        swap(order, spare);
    }
}

/// Fills `sorted` with the quads of the first entries.
fn gather(quads: &[Quad], order: &[Entry], sorted: &mut [Quad]) {
    /// How many entries early a quad is fetched.
    const AHEAD: usize = 24;
    for (index, (entry, quad)) in order.iter().zip(sorted).enumerate() {
        if let Some(later) = order.get(index + AHEAD) {
            prefetch(quads.as_ptr().wrapping_add(later.quad as usize));
        }
        prefetch_ahead(quad);
        *quad = quads[entry.quad as usize];
    }
}

impl Sorter {
    /// Clears the last frame's runs.
    pub fn clear(&mut self) {
        self.decals.flat.clear();
        self.tiers.clear();
        self.wholes.clear();
        self.has_sorted = false;
    }

    fn sort(&mut self) {
        self.has_sorted = true;
        let has_tiers = self.tiers.len() > 1;
        if has_tiers {
            let ends = self.tiers[1..].iter().map(|next| next.first).chain([self.order.len()]);
            for (run, end) in self.tiers.iter().zip(ends) {
                self.order[run.first..end].iter_mut().for_each(|entry| entry.key |= u32::from(run.tier) << 24);
            }
        }
        radix_sort(&mut self.order, &mut self.spare_order, 3 + usize::from(has_tiers));
    }
}

impl DrawList {
    /// Gives the quads that are added next a tier. Those past 255 share it.
    pub(super) fn start_tier(&mut self, tier: usize) {
        let run = TierRun { first: self.quads().len(), tier: tier.try_into().unwrap_or(u8::MAX) };
        if self.sorter.tiers.last().is_none_or(|last| last.tier != run.tier) {
            self.sorter.tiers.push(run);
        }
    }

    /// That of the quads that are added next.
    pub(super) fn tier(&self) -> u8 {
        self.sorter.tiers.last().map_or(0, |run| run.tier)
    }

    pub(super) fn is_sorted(&self) -> bool {
        self.sorter.has_sorted
    }

    /// Whether the keys of its sort have tiers.
    pub(super) fn has_tiers(&self) -> bool {
        self.sorter.tiers.len() > 1
    }

    pub(super) fn sorted_tier(&self, gap: &Gap) -> u8 {
        if self.has_tiers() { gap.tier } else { 0 }
    }

    /// Its quads in their sorted order, each with its key and its index before.
    pub(super) fn sorted_entries(&self) -> &[Entry] {
        &self.sorter.order
    }

    /// Notes that the quads from `first` to the last keep their order, and all sort at the depth of `centre`.
    pub(super) fn mark_whole(&mut self, first: usize, centre: Vec3) {
        self.sorter.wholes.push((first..self.quads().len(), centre));
    }

    /// Notes that the quads from `first` to the last lie in fixed planes, rather than face the viewer.
    pub(super) fn mark_flat(&mut self, first: usize, blend: Blend) {
        let tier = self.tier();
        self.sorter.decals.flat.push(FlatRun { quads: first..self.quads.as_slice().len(), blend, tier });
    }

    /// Orders each tier's quads from far to near, if any of them covers what is behind it. `glow` is the glows' sprite.
    #[inline(never)]
    pub(super) fn sort_by_depth(&mut self, view: &View, glow: Option<u32>, threads: Threads) {
        let covers = |gap: &Gap| matches!(&gap.style, Style::Quads(batch) if batch.blend != Blend::Additive);
        if self.batches.iter().all(|batch| batch.blend == Blend::Additive) && !self.gaps.iter().any(covers) {
            return;
        }
        let mut sorter = take(&mut self.sorter);
        swap(&mut self.quads, &mut sorter.quads);
        swap(&mut self.batches, &mut sorter.batches);
        self.clear_quads();
        let quads = sorter.quads.as_slice();
        let threads = Threads(threads.count_for(quads.len() / 4) > 1);
        sorter.order.resize(quads.len(), Entry::default());
        let eye = view.eye.unwrap_or_default();
        for (number, batch) in sorter.batches.iter().enumerate() {
            // Lowering its key by one keeps a glow behind its particle, however their centres round.
            let back = u32::from(Some(batch.sprite) == glow);
            threads.each(&mut sorter.order[..batch.quads.end], batch.quads.start, |index, entry| {
                let key = depth_key(centre_of(&quads[index]), eye, view.forward).saturating_sub(back);
                *entry = Entry { key, quad: index as u32, batch: number as u32 };
            });
        }
        for (quads, centre) in &sorter.wholes {
            let key = depth_key(*centre, eye, view.forward);
            sorter.order[quads.clone()].iter_mut().for_each(|entry| entry.key = key);
        }
        sorter.sort();
        let quads = sorter.quads.as_slice();
        if !sorter.decals.flat.is_empty() {
            for order in sorter.order.chunk_by_mut(|a, b| a.tier() == b.tier()) {
                let tier = if let [only] = sorter.tiers[..] { only.tier } else { order[0].tier() };
                sorter.decals.correct(order, tier, quads, &sorter.batches, view);
            }
        }
        threads.share(self.quads.extend(quads.len()), 0, |first, sorted| gather(quads, &sorter.order[first..], sorted));
        let mut end = 0;
        for run in sorter.order.chunk_by(|a, b| a.batch == b.batch) {
            let batch = &sorter.batches[run[0].batch as usize];
            if batch.material != 0 {
                for (index, entry) in (end..).zip(run) {
                    self.quads.shade(index, sorter.quads.shading()[entry.quad as usize]);
                }
            }
            end += run.len();
            self.close_batch_at(end, batch);
        }
        self.sorter = sorter;
    }
}
