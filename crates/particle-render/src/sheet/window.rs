//! Finds the part of a picture in which an effect can be seen, by drawing it small.
//!
//! Quads tell too little: a glow shows in only the middle of its own, and a flat ring in none of the corners.

use crate::camera::Camera;
use crate::picture::Picture;
use crate::preview::RenderPass;
use crate::{Effort, Preview, Software};
use glam::Vec2;
use particle_core::DrawList;
use particle_core::model::Color;

/// The least level that is noticed.
const FAINT: u8 = 10;
/// The share of the lit pixels at each side that may be left out, so that one stray spark does not shrink the rest.
const FRINGE: f64 = 0.0002;
/// The most that the drawing may take.
const SECONDS: f64 = 0.5;

/// The corners of the window that holds what shows at some times, in `camera`'s pixels. `None` if nothing does, or if
/// the effect is too heavy to try.
pub(super) fn find(preview: &Preview, camera: Camera, times: &[f64]) -> Option<[Vec2; 2]> {
    let playback = &preview.playback;
    let backend = Software::default();
    let camera = Camera { sees_scenery: false, ..camera };
    let pass = RenderPass::matte(camera, Color([0; 3]));
    let is_quick = || Effort::of(&backend, [(preview, pass, times)].into_iter()).fill_seconds < SECONDS;
    if times.is_empty() || playback.is_vast() || !is_quick() {
        return None;
    }
    let [mut columns, mut rows] = camera.size.map(|side| vec![0_u32; side as usize]);
    let mut play = playback.sample_at(times[0]);
    let (mut list, mut picture) = (DrawList::default(), Picture::default());
    for &time_ms in times {
        let info = playback.build_frame(&backend, camera, &mut play, time_ms, &mut list);
        preview.render_frame(&backend, &pass, &info, &list, 1, &mut picture).ok()?;
        let lit = picture.pixels.iter().enumerate().filter(|(_, pixel)| pixel.iter().any(|&level| level >= FAINT));
        for (index, _) in lit {
            let width = columns.len();
            columns[index % width] += 1;
            rows[index / width] += 1;
        }
    }
    let ([left, right], [top, bottom]) = (lit_span(&columns)?, lit_span(&rows)?);
    Some([Vec2::new(left, top), Vec2::new(right, bottom)])
}

/// From the start of the first line that counts to the end of the last.
fn lit_span(counts: &[u32]) -> Option<[f32; 2]> {
    let fringe = (f64::from(counts.iter().sum::<u32>()) * FRINGE) as u32;
    let passes_fringe = || {
        let mut passed = 0;
        move |count: &u32| {
            passed += count;
            passed > fringe
        }
    };
    Some([counts.iter().position(passes_fringe())? as f32, counts.iter().rposition(passes_fringe())? as f32 + 1.0])
}
