//! Chooses the times that the sheet shows.

use crate::Preview;
use crate::survey::Look;

/// How far cells crowd towards the times when the picture changes fastest, from 0 to 1.
const CROWDING: f32 = 0.4;
/// A look counts as active if it is at least this share as full as the fullest.
const FAINT: f32 = 0.06;

/// Up to `cells` times in order, spread over those when something shows. They are frames' times where frames are
/// close enough together, so that any cell can be rendered again, larger.
pub(super) fn choose(preview: &Preview, cells: u32) -> Vec<f64> {
    let (frames, looks) = (preview.frames, &preview.survey().looks);
    let fullest = looks.iter().map(|look| look.fullness).fold(0.0, f32::max);
    let active: Vec<_> = looks.iter().filter(|look| look.fullness >= fullest * FAINT).collect();
    // A loop's last cell leads back to its first, and a one-shot's shows how it ends.
    let steps = if frames.looping { cells } else { cells - 1 };
    let shares = (0..cells).map(|cell| cell as f32 / steps as f32);
    let mut times: Vec<_> = match active.is_empty() {
        true => shares.map(|share| (f64::from(share) * f64::from(frames.duration_ms)).round()).collect(),
        false => spread(&active, fullest, shares),
    };
    times.dedup();

    let mut snapped: Vec<u32> = Vec::new();
    for &time in &times {
        snapped.push(frames.nearest(time).max(snapped.last().map_or(0, |last| last + 1)));
    }
    let on_frames: Vec<_> = snapped.iter().map(|&frame| frames.time_ms(frame)).collect();
    let tolerance = (times[times.len() - 1] - times[0]) / f64::from(cells) * 0.75;
    let close = on_frames.iter().zip(&times).all(|(frame, time)| (frame - time).abs() <= tolerance);
    if close && snapped.iter().all(|&frame| frame < frames.count()) { on_frames } else { times }
}

fn spread(looks: &[&Look], fullest: f32, shares: impl Iterator<Item = f32>) -> Vec<f64> {
    let mean_change = looks.iter().map(|look| look.change).sum::<f32>() / looks.len() as f32;
    let mut progress = vec![0.0];
    for look in &looks[1..] {
        let haste = if mean_change > 0.0 { (look.change / mean_change).min(4.0) } else { 1.0 };
        // A long, faint tail gets fewer cells than its length would earn.
        let interest = (0.3 + look.fullness / fullest).min(1.0);
        progress.push(progress[progress.len() - 1] + (1.0 - CROWDING) * interest + CROWDING * haste);
    }
    let total = progress[looks.len() - 1];
    let distance = |look: usize, share: f32| (progress[look] - share * total).abs();
    let nearest = |share| (0..looks.len()).min_by(|&a, &b| distance(a, share).total_cmp(&distance(b, share)));
    shares.filter_map(nearest).map(|look| looks[look].time_ms).collect()
}
