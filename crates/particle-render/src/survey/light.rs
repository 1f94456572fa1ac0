//! A very coarse picture, enough to tell a full frame from a sparse one and a quick change from a slow one.

use super::body::Sample;
use crate::camera::Camera;
use crate::playback::Playback;
use glam::{Vec2, Vec3};

const SIDE: usize = 24;

/// How lit each cell looks, from 0 to 1.
#[derive(Clone, Copy)]
pub(super) struct LightGrid([f32; SIDE * SIDE]);

impl LightGrid {
    pub fn camera(playback: &Playback, subject: &[Vec3]) -> Camera {
        Camera { perspective: false, ..playback.camera([SIDE as u32; 2]) }.frame(subject, 1.0, false)
    }

    pub fn of(samples: &[Sample], camera: &Camera) -> Self {
        let mut cells = [0.0_f32; SIDE * SIDE];
        let place = |point: Vec3| {
            let offset = (point - camera.target) * camera.scale;
            let at = Vec2::new(offset.dot(camera.right), offset.dot(camera.up)) + SIDE as f32 / 2.0;
            at.as_usizevec2().min([SIDE - 1; 2].into())
        };
        for sample in samples {
            let [a, b, c, d] = sample.corners.map(place);
            let (low, high) = (a.min(b).min(c).min(d), a.max(b).max(c).max(d));
            // A disc's mean alpha over its quad is about a quarter.
            let light = sample.opacity * sample.area * camera.scale * camera.scale / 4.0;
            let per_cell = light / (high - low + 1).element_product() as f32;
            for row in cells.chunks_mut(SIDE).take(high.y + 1).skip(low.y) {
                row[low.x..=high.x].iter_mut().for_each(|cell| *cell += per_cell);
            }
        }
        Self(cells.map(|cell| cell.min(1.0).sqrt()))
    }

    pub fn total(&self) -> f32 {
        self.0.iter().sum()
    }

    pub fn difference(&self, other: &Self) -> f32 {
        self.0.iter().zip(other.0).map(|(a, b)| (a - b).abs()).sum()
    }
}
