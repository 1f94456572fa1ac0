//! A quick play through an effect, to learn when it is active and where it goes.

mod body;
mod light;
mod peaks;

use crate::hull::Hulls;
use crate::playback::Playback;
use crate::{Frames, Sprites};
use glam::Vec3;
use light::LightGrid;
use particle_core::DrawList;
use particle_core::model::Emission;
use peaks::Peaks;

/// The most times in the duration at which particles are counted.
const COUNTS: u32 = 1200;
/// A burst that is too brief to get this many counts is given them.
const BURST_COUNTS: u32 = 24;
/// The most times at which quads are also drawn.
const SNAPSHOTS: usize = 64;
/// About how many quads of each snapshot are kept, and how many meshes.
const QUADS: usize = 1000;

#[derive(Debug)]
pub(crate) struct Survey {
    /// Through the duration, and on a one-shot for as long again while anything is alive.
    pub counts: Vec<Count>,
    /// Counted at the frames' own times, which may differ from those of `counts`.
    pub peaks: Peaks,
    /// Spread over the times in the duration when something shows.
    pub snapshots: Vec<Snapshot>,
    /// Points that outline all that shows in the duration, less any strays.
    pub body: Vec<Vec3>,
    /// The time of the fullest snapshot.
    pub fullest_ms: f64,
    /// Points that outline what shows then.
    pub fullest_body: Vec<Vec3>,
}

#[derive(Debug)]
pub(crate) struct Count {
    pub time_ms: f64,
    /// For each emitter.
    pub live: Vec<u32>,
}

#[derive(Debug)]
pub(crate) struct Snapshot {
    pub time_ms: f64,
    /// How much of the picture is lit.
    pub fullness: f32,
    /// How much the picture differs from the snapshot before.
    pub change: f32,
}

impl Survey {
    pub fn of(playback: &Playback, sprites: &Sprites) -> Self {
        let (counts, peaks) = count(playback);
        let duration_ms = f64::from(playback.frames.duration_ms);
        let is_active = |count: &&Count| {
            let shown = count.live.iter().enumerate().any(|(emitter, &live)| live > 0 && playback.shows(emitter));
            shown && (count.time_ms < duration_ms || count.time_ms == duration_ms && !playback.frames.looping)
        };
        let active: Vec<_> = counts.iter().filter(is_active).map(|count| count.time_ms).collect();

        let facing = playback.camera([1; 2]);
        let view = facing.sizeless_view();
        let mut hulls = Hulls::new(sprites);
        let mut simulator = playback.sample_at(0.0);
        let mut list = DrawList::default();
        let mut samples = Vec::new();
        let mut seen = Vec::new();
        let snapshots = active.len().min(SNAPSHOTS);
        for time_ms in (0..snapshots).map(|snapshot| active[snapshot * (active.len() - 1) / (snapshots - 1).max(1)]) {
            simulator.seek(time_ms);
            let first = samples.len();
            playback.draw_sample(&simulator, &view, &mut list, |list, weight| {
                let found = body::sample_quads(list, QUADS).chain(body::sample_meshes(list, &hulls, &facing, QUADS));
                samples.extend(found.map(|sample| sample.weighted(weight)));
            });
            seen.extend((samples.len() > first).then_some((time_ms, first..samples.len())));
        }

        let outline = body::outline(&samples, &mut hulls);
        let mut snapshots = Vec::new();
        let mut before = None;
        let camera = LightGrid::camera(playback, &outline);
        for (time_ms, part) in seen.iter().cloned() {
            let light = LightGrid::of(&samples[part], &camera);
            let change = before.map_or(0.0, |before| light.difference(&before));
            snapshots.push(Snapshot { time_ms, fullness: light.total(), change });
            before = Some(light);
        }
        let fullest = snapshots.iter().zip(seen).max_by(|a, b| a.0.fullness.total_cmp(&b.0.fullness));
        let (fullest_ms, part) = fullest.map(|(_, seen)| seen).unwrap_or_default();
        let fullest_body = body::outline(&samples[part], &mut hulls);
        Self { counts, peaks, snapshots, body: outline, fullest_ms, fullest_body }
    }
}

fn count(playback: &Playback) -> (Vec<Count>, Peaks) {
    let Frames { duration_ms, looping, .. } = playback.frames;
    let end = if looping { duration_ms } else { 2 * duration_ms };
    let step_ms = duration_ms.div_ceil(COUNTS);
    let grid = (0..end).step_by(step_ms as usize).chain([duration_ms, end]).map(f64::from);
    let bursts = playback.effect.system().emitters.iter().filter_map(|emitter| match emitter.emission {
        Emission::Burst { at_ms, .. } if emitter.lifetime_ms < f64::from(step_ms * BURST_COUNTS) => Some(
            (0..BURST_COUNTS).map(move |step| at_ms + emitter.lifetime_ms * f64::from(step) / f64::from(BURST_COUNTS)),
        ),
        _ => None,
    });
    let mut times: Vec<_> = grid.chain(bursts.flatten().map(f64::ceil).filter(|&time| time < end.into())).collect();
    times.sort_by(f64::total_cmp);
    times.dedup();

    let mut simulator = playback.sample_at(0.0);
    let mut counts = Vec::new();
    let mut peaks = Peaks::new(playback.effect.system().emitters.len());
    let mut frames = Peaks::frames_to_count(playback.frames, &times).into_iter().peekable();
    for time_ms in times {
        while let Some(frame) = frames.next_if(|&frame| playback.frames.time_ms(frame) <= time_ms) {
            simulator.seek(playback.frames.time_ms(frame));
            peaks.count(frame, &simulator);
        }
        simulator.seek(time_ms);
        counts.push(Count { time_ms, live: simulator.estimated_counts().map(|live| live as u32).collect() });
        if time_ms >= duration_ms.into() && simulator.is_finished() {
            break;
        }
    }
    (counts, peaks)
}
