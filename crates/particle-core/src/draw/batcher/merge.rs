//! Sorts the quads of many plays against each other.
//!
//! A play's own order is not by depth alone: it has layers, strips that sort as wholes, and flat marks. So a quad sorts
//! as if it were no further away than any that its play must draw before it, and each play keeps its look.

use super::Texel;
use crate::draw::Batch;
use crate::draw::sort::{Entry, ordered_bits, radix_sort};
use crate::model::Blend;
use glam::{Affine3A, Vec3A};
use std::ops::Range;

/// Quads of one play that all cover, or all add light.
struct Run {
    quads: Range<usize>,
    covers: bool,
    starts_play: bool,
}

#[derive(Default)]
pub(super) struct Merger {
    runs: Vec<Run>,
    plays: usize,
    order: Vec<Entry>,
    spare_order: Vec<Entry>,
    unsorted: Vec<[Texel; 4]>,
}

impl Merger {
    pub fn clear(&mut self) {
        self.runs.clear();
        self.plays = 0;
    }

    /// Notes a play. `quads` are those of the table that its batches became.
    pub fn add(&mut self, batches: &[Batch], quads: Range<usize>) {
        self.plays += usize::from(!quads.is_empty());
        let in_table = |index: usize| (quads.start + index).min(quads.end);
        self.runs.extend(batches.chunk_by(|a, b| a.blend == b.blend).map(|alike| Run {
            quads: in_table(alike[0].quads.start)..in_table(alike[alike.len() - 1].quads.end),
            covers: alike[0].blend == Blend::Alpha,
            starts_play: alike[0].quads.start == 0,
        }));
    }

    /// Orders the quads from far to near.
    pub fn sort(&mut self, quads: &mut [[Texel; 4]], to_view: &Affine3A) {
        if self.plays < 2 {
            return;
        }
        let towards_viewer = to_view.matrix3.row(2);
        // The highest key so far in this play, of all its quads and of those that cover.
        let [mut nearest, mut nearest_cover] = [0, 0];
        self.order.clear();
        for run in &self.runs {
            if run.starts_play {
                [nearest, nearest_cover] = [0, 0];
            }
            for index in run.quads.clone() {
                let [x, y, _, z] = &quads[index];
                let centre = Vec3A::new(x[0] + x[2], y[0] + y[2], z[0] + z[2]) * 0.5;
                let own = ordered_bits(centre.dot(towards_viewer) + to_view.translation.z);
                nearest = nearest.max(own);
                if run.covers {
                    nearest_cover = nearest;
                }
                // Light adds up in any order.
                self.order.push(Entry { key: own.max(nearest_cover), quad: index as u32, batch: 0 });
            }
        }
        radix_sort(&mut self.order, &mut self.spare_order, 3);
        self.unsorted.clear();
        self.unsorted.extend_from_slice(quads);
        for (quad, entry) in quads.iter_mut().zip(&self.order) {
            *quad = self.unsorted[entry.quad as usize];
        }
    }
}
