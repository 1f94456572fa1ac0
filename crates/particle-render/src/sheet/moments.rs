//! Chooses the times that the sheet shows.

use crate::Preview;
use crate::survey::Snapshot;

/// How far tiles crowd towards the times when the picture changes fastest, from 0 to 1.
const CROWDING: f32 = 0.4;
/// After the launch, a snapshot counts as active if it has at least this fraction of the greatest fullness.
const FAINT: f32 = 0.06;

/// Up to `tiles` times in order, spread over those when something shows. They are frames' times where frames are
/// close enough together, so that any tile can be rendered again, larger.
pub(super) fn choose(preview: &Preview, tiles: u32) -> Vec<f64> {
    if !preview.sheet_options.times.is_empty() {
        return preview.sheet_options.times.clone();
    }
    let frames = preview.playback.frames;
    let snapshots = &preview.survey().snapshots;
    let fullest = snapshots.iter().map(|snapshot| snapshot.fullness).fold(0.0, f32::max);
    // However faint a launch is, it tells how the rest came about.
    let is_bright = |snapshot: &Snapshot| snapshot.fullness >= fullest * FAINT;
    let first_bright = snapshots.iter().position(is_bright).unwrap_or(0);
    let (launch, rest) = snapshots.split_at(first_bright);
    let launch = launch.iter().filter(|snapshot| snapshot.fullness > 0.0);
    let active: Vec<_> = launch.chain(rest.iter().filter(|snapshot| is_bright(snapshot))).collect();
    // A loop's last tile leads back to its first, and a one-shot's shows how it ends.
    let steps = if frames.looping { tiles } else { tiles - 1 };
    let fractions = (0..tiles).map(|tile| tile as f32 / steps as f32);
    let mut times: Vec<_> = match active.is_empty() {
        true => fractions.map(|fraction| (f64::from(fraction) * f64::from(frames.duration_ms)).round()).collect(),
        false => spread(&active, fullest, fractions),
    };
    times.dedup();

    // The frame nearest to the first moment may come before anything is born.
    let first_frame = (times[0] / frames.time_ms(1) - 1e-6).ceil() as u32;
    let mut snapped: Vec<u32> = Vec::new();
    for &time in &times {
        snapped.push(frames.nearest(time).max(snapped.last().map_or(first_frame, |last| last + 1)));
    }
    let on_frames: Vec<_> = snapped.iter().map(|&frame| frames.time_ms(frame)).collect();
    let tolerance = (times[times.len() - 1] - times[0]) / f64::from(tiles) * 0.75;
    let close = on_frames.iter().zip(&times).all(|(frame, time)| (frame - time).abs() <= tolerance);
    if close && snapped.iter().all(|&frame| frame < frames.count()) { on_frames } else { times }
}

/// Up to `count` of some times, evenly picked. They leave out the end, where a one-shot has all but faded.
pub(super) fn among(preview: &Preview, times: &[f64], count: u32) -> Vec<f64> {
    let count = times.len().min(count as usize);
    let first = usize::from(times.len() >= 2 * count && !preview.playback.frames.looping);
    (0..count).map(|index| times[first + index * (times.len() - 2 * first) / count]).collect()
}

fn spread(snapshots: &[&Snapshot], fullest: f32, fractions: impl Iterator<Item = f32>) -> Vec<f64> {
    let mean_change = snapshots.iter().map(|snapshot| snapshot.change).sum::<f32>() / snapshots.len() as f32;
    let mut progress = vec![0.0];
    for snapshot in &snapshots[1..] {
        let relative_change = if mean_change > 0.0 { (snapshot.change / mean_change).min(4.0) } else { 1.0 };
        // A long, faint tail gets fewer tiles than its length would earn.
        let interest = (0.3 + snapshot.fullness / fullest).min(1.0);
        progress.push(progress[progress.len() - 1] + (1.0 - CROWDING) * interest + CROWDING * relative_change);
    }
    let total = progress[snapshots.len() - 1];
    let distance = |snapshot: usize, fraction: f32| (progress[snapshot] - fraction * total).abs();
    let nearest =
        |fraction| (0..snapshots.len()).min_by(|&a, &b| distance(a, fraction).total_cmp(&distance(b, fraction)));
    fractions.filter_map(nearest).map(|snapshot| snapshots[snapshot].time_ms).collect()
}
