//! The arrays of a draw list's meshes.

use super::View;
use super::instance::{MeshBatch, MeshInstance};
use super::shading::Shading;
use super::sort::depth_key;
use crate::order::sort_few;
use crate::simd::{Vec3x4, lane_count, lanes};
use bytemuck::Zeroable;
use wide::{f32x4, i32x4};

/// Like the quads, the instances have spare room at their end, so that four can be written and only some kept.
#[derive(Clone, Debug, Default)]
pub(super) struct Meshes {
    store: Vec<MeshInstance>,
    len: usize,
    /// As long as `store`. It is plain from `shaded` on, so that meshes with no texture need write none.
    shading: Vec<Shading>,
    shaded: usize,
    pub batches: Vec<MeshBatch>,
    /// The buffers that sorting reuses: each depth's key above its index, and the instances as they were.
    order: Vec<u64>,
    unsorted: Vec<(MeshInstance, Shading)>,
}

impl Meshes {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn instances(&self) -> &[MeshInstance] {
        &self.store[..self.len]
    }

    pub fn shading(&self) -> &[Shading] {
        &self.shading[..self.len]
    }

    pub fn clear(&mut self) {
        self.len = 0;
        self.shading[..std::mem::take(&mut self.shaded)].fill(Shading::PLAIN);
        self.batches.clear();
    }

    pub fn push(&mut self, instance: MeshInstance) {
        self.spare()[0] = instance;
        self.len += 1;
    }

    /// Adds an instance for each lane in `mask`, from the columns of their matrices. `rgba` has red in its low byte.
    #[inline(always)]
    pub fn push_lanes(&mut self, mask: u32, [x, y, z, centre]: [Vec3x4; 4], rgba: i32x4) {
        let spare = self.spare();
        let mut write_row = |row: usize, parts: [f32x4; 4]| {
            let rows = f32x4::transpose(parts);
            (0..4).for_each(|lane| spare[lane].rows[row] = rows[lane].to_array());
        };
        write_row(0, [x.x, y.x, z.x, centre.x]);
        write_row(1, [x.y, y.y, z.y, centre.y]);
        write_row(2, [x.z, y.z, z.z, centre.z]);
        (0..4).for_each(|lane| spare[lane].color = rgba.as_array()[lane].to_le_bytes());
        if mask != 0b1111 {
            lanes(mask).enumerate().for_each(|(kept, lane)| spare[kept] = spare[lane]);
        }
        self.len += lane_count(mask);
    }

    /// Gives `write` room for this many, and for their shading. It returns how many it left unused.
    pub fn fill(
        &mut self,
        most: usize,
        is_shaded: bool,
        write: impl FnOnce(&mut [MeshInstance], &mut [Shading]) -> usize,
    ) {
        let room = self.len..self.len + most;
        self.len = room.end;
        if self.store.len() < self.len {
            self.grow();
        }
        self.len -= write(&mut self.store[room.clone()], &mut self.shading[room]);
        if is_shaded {
            self.shaded = self.len;
        }
    }

    /// Gives the instance with this index its shading.
    #[inline]
    pub fn shade(&mut self, index: usize, shading: Shading) {
        self.shading[index] = shading;
        self.shaded = self.shaded.max(index + 1);
    }

    /// Orders the instances from `first` on, from far to near.
    pub fn sort_by_depth(&mut self, first: usize, view: &View) {
        let key = |(instance, index): (&MeshInstance, u64)| {
            let centre = instance.rows.map(|row| row[3]).into();
            u64::from(depth_key(centre, view.eye.unwrap_or_default(), view.forward)) << 32 | index
        };
        self.order.clear();
        self.order.extend(self.store[first..self.len].iter().zip(0..).map(key));
        self.order.sort_unstable();
        self.unsorted.clear();
        self.unsorted.extend((first..self.len).map(|index| (self.store[index], self.shading[index])));
        for (index, &key) in (first..).zip(&self.order) {
            (self.store[index], self.shading[index]) = self.unsorted[key as u32 as usize];
        }
    }

    /// Puts the batches in drawing order.
    pub fn finish(&mut self) {
        let key = |batch: &MeshBatch| (batch.pass, batch.instances.start, batch.faces as u8);
        sort_few(&mut self.batches, |a, b| key(a).cmp(&key(b)));
    }

    #[inline(always)]
    fn spare(&mut self) -> &mut [MeshInstance] {
        if self.store.len() < self.len + 4 {
            self.grow();
        }
        &mut self.store[self.len..][..4]
    }

    #[cold]
    fn grow(&mut self) {
        self.store.resize(self.len + 64, MeshInstance::zeroed());
        self.shading.resize(self.store.len(), Shading::PLAIN);
    }
}
