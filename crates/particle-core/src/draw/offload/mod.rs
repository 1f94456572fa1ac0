//! Draws a play that has particles on a GPU.
//!
//! Its draw list has the CPU's quads, and a *gap* wherever the GPU's would be. A frame numbers them all as *items*, in
//! the order that they would have had, and has the device sort those if it must.

mod export;
mod sorting;

pub use export::Export;

use super::batcher::MeshRun;
use super::{Batch, DrawList, MeshBatch, View};
use crate::Simulator;
use crate::records::{self, Segment, Slice, Viewer, push};
use crate::sim::offload::Work;
use glam::{Affine3A, Mat4};

/// How a gap is drawn.
#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "a box would allocate in each frame")]
pub(super) enum Style {
    /// As quads.
    Quads(Batch),
    /// As meshes.
    Meshes(MeshBatch),
}

/// Where one emitter's glows, quads or meshes belong in a draw list.
#[derive(Clone, Debug)]
pub(super) struct Gap {
    pub emitter: usize,
    pub is_glow: bool,
    /// How many of the list's quads come before it, before they are sorted.
    pub quads_before: usize,
    pub tier: u8,
    pub style: Style,
}

/// What a device draws of a play. Reuse it from frame to frame, and it allocates nothing.
#[derive(Default)]
pub struct Frame {
    /// It must be run first. The vertex stage reads its lists and its order.
    pub work: Work,
    /// The items that are quads, with those of the list.
    pub quads: u32,
    /// The device's meshes. Their `instances` are items.
    pub(super) meshes: Vec<MeshBatch>,
    /// The same as the draws of a table, once it is [in one](super::batcher::Batcher::add_offloaded).
    pub mesh_runs: Vec<MeshRun>,
    /// Whether any of the device's quads has a material.
    pub has_materials: bool,
    segments: Vec<Segment>,
    firsts: Vec<u32>,
    /// For each segment, its index among the list's gaps.
    gaps: Vec<Option<usize>>,
    items: u32,
}

impl Frame {
    fn add(&mut self, segment: Segment, len: u32, gap: Option<usize>) {
        if len > 0 {
            self.segments.push(segment);
            self.firsts.push(self.items);
            self.gaps.push(gap);
            self.items += len;
        }
    }

    fn add_cpu_quads(&mut self, quads: std::ops::Range<usize>) {
        let segment = Segment { kind: records::CPU_QUADS, first_quad: quads.start as u32, ..Segment::default() };
        self.add(segment, quads.len() as u32, None);
    }
}

#[doc(hidden)]
impl Simulator {
    /// Plans a frame that is only to be [read back](Frame::plan_export). `list` has just been drawn for `view`.
    pub fn plan_frame(&self, view: &View, list: &DrawList, frame: &mut Frame) {
        self.plan_frame_in_table(view, list, &Affine3A::IDENTITY, |_| 0, frame);
    }

    /// `matrix` leads to the table's space, and `place` gives a style's first texel among its looks.
    pub(super) fn plan_frame_in_table(
        &self,
        view: &View,
        list: &DrawList,
        matrix: &Affine3A,
        mut place: impl FnMut(&Style) -> u32,
        frame: &mut Frame,
    ) {
        frame.work.clear();
        frame.work.lists.push(0);
        frame.meshes.clear();
        frame.segments.clear();
        frame.firsts.clear();
        frame.gaps.clear();
        frame.items = 0;
        frame.has_materials = false;
        self.plan_present(&mut frame.work);

        let mut quads_done = 0;
        for (index, gap) in list.gaps.iter().enumerate() {
            let Style::Quads(batch) = &gap.style else { continue };
            let Some(mut segment) = self.segment_of(gap.emitter, &mut frame.work.lists) else { continue };
            segment.kind = if gap.is_glow { records::GLOWS } else { records::QUADS };
            segment.tier = list.sorted_tier(gap).into();
            segment.is_behind = Some(batch.sprite) == self.glow_sprite();
            segment.style = place(&gap.style);
            if let Some(glow) = self.sources()[gap.emitter].look.glow.as_ref().filter(|_| gap.is_glow) {
                segment.glow_size = glow.size;
                segment.glow_color = glow.tint.extend(glow.opacity).into();
            }
            frame.has_materials |= batch.material != 0;
            frame.add_cpu_quads(quads_done..gap.quads_before);
            frame.add(segment, segment.ring.len, Some(index));
            quads_done = gap.quads_before;
        }
        frame.add_cpu_quads(quads_done..list.quads().len());
        frame.quads = frame.items;

        for (index, gap) in list.gaps.iter().enumerate() {
            let Style::Meshes(batch) = &gap.style else { continue };
            let Some(segment) = self.segment_of(gap.emitter, &mut frame.work.lists) else { continue };
            let first = frame.items as usize;
            frame.add(
                Segment { kind: records::MESHES, style: place(&gap.style), ..segment },
                segment.ring.len,
                Some(index),
            );
            frame.meshes.push(MeshBatch { instances: first..frame.items as usize, ..batch.clone() });
        }

        let mut viewer = self.viewer(view);
        viewer.is_moved = *matrix != Affine3A::IDENTITY;
        [viewer.to_table_x, viewer.to_table_y, viewer.to_table_z, _] =
            Mat4::from(*matrix).transpose().to_cols_array_2d();
        viewer.quads = frame.quads;
        viewer.segments = Slice::of(&mut frame.work.lists, frame.segments.iter().copied()).first;
        viewer.firsts = Slice::of(&mut frame.work.lists, frame.firsts.iter().copied());
        if list.is_sorted() && frame.quads > 0 {
            sorting::plan(list, &mut viewer, &mut frame.work);
        }
        frame.work.lists[0] = push(&mut frame.work.lists, &viewer);
    }

    fn viewer(&self, view: &View) -> Viewer {
        Viewer {
            eye: view.eye.unwrap_or_default(),
            has_eye: view.eye.is_some(),
            right: view.right,
            pixel: view.pixel,
            up: view.up,
            unit_radius: view.unit_radius.unwrap_or_else(|| self.effect.unit_radius()),
            forward: view.forward,
            elapsed: self.time_in_window(),
            tint: view.usable_tint(),
            now: self.now as i32,
            ..Viewer::default()
        }
    }
}
