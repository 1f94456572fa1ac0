//! A quick play through an effect, to learn when it is active and where it goes.

mod body;
mod light;
mod peaks;

use crate::camera::Camera;
use crate::{Frames, Preview};
use glam::Vec3;
use light::Light;
use particle_core::DrawList;
use particle_core::model::Emission;
use peaks::Peaks;

/// The most times in the duration at which particles are counted.
const COUNTS: u32 = 1200;
/// The further counts in the life of a burst that is too brief to get as many.
const BURST_COUNTS: u32 = 24;
/// About how many of those are also looked at.
const LOOKS: usize = 64;
/// About how many quads of each look are kept.
const QUADS: usize = 1000;

#[derive(Debug)]
pub(crate) struct Survey {
    /// Through the duration, and on a one-shot for as long again while anything is alive.
    pub counts: Vec<Count>,
    /// Of the frames, which the counts may fall between.
    pub peaks: Peaks,
    /// Spread over the times in the duration when something shows.
    pub looks: Vec<Look>,
    /// Points that outline all that shows in the duration, less any strays.
    pub body: Vec<Vec3>,
    /// The time of the fullest look.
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
pub(crate) struct Look {
    pub time_ms: f64,
    /// How much of the picture is lit.
    pub fullness: f32,
    /// How much the picture differs from the look before.
    pub change: f32,
}

impl Survey {
    pub fn of(preview: &Preview) -> Self {
        let (counts, peaks) = count(preview);
        let duration_ms = f64::from(preview.frames.duration_ms);
        let is_active = |count: &&Count| {
            let shown = count.live.iter().enumerate().any(|(emitter, &live)| live > 0 && preview.shows(emitter));
            shown && (count.time_ms < duration_ms || count.time_ms == duration_ms && !preview.frames.looping)
        };
        let active: Vec<_> = counts.iter().filter(is_active).map(|count| count.time_ms).collect();

        let view = preview.with_solo(Camera::sizeless_view(preview.options.angle));
        let (mut simulator, mut list) = (preview.play(), DrawList::default());
        let (mut specks, mut seen) = (Vec::new(), Vec::new());
        let looks = active.len().min(LOOKS);
        for time_ms in (0..looks).map(|look| active[look * (active.len() - 1) / (looks - 1).max(1)]) {
            simulator.seek(time_ms);
            simulator.draw(&view, &mut list);
            let first = specks.len();
            specks.extend(body::specks(list.quads(), QUADS));
            seen.extend((specks.len() > first).then_some((time_ms, first..specks.len())));
        }

        let outline = body::outline(&specks);
        let (mut looks, mut before) = (Vec::new(), None);
        let camera = Light::camera(preview.options.angle, &outline);
        for (time_ms, part) in seen.iter().cloned() {
            let light = Light::of(&specks[part], &camera);
            let change = before.map_or(0.0, |before| light.difference(&before));
            looks.push(Look { time_ms, fullness: light.total(), change });
            before = Some(light);
        }
        let fullest = looks.iter().zip(seen).max_by(|a, b| a.0.fullness.total_cmp(&b.0.fullness));
        let (fullest_ms, part) = fullest.map(|(_, seen)| seen).unwrap_or_default();
        Self { counts, peaks, looks, body: outline, fullest_ms, fullest_body: body::outline(&specks[part]) }
    }
}

fn count(preview: &Preview) -> (Vec<Count>, Peaks) {
    let Frames { duration_ms, looping, .. } = preview.frames;
    let end = if looping { duration_ms } else { 2 * duration_ms };
    let step_ms = duration_ms.div_ceil(COUNTS);
    let grid = (0..end).step_by(step_ms as usize).chain([duration_ms, end]).map(f64::from);
    let bursts = preview.effect.system().emitters.iter().filter_map(|emitter| match emitter.emission {
        Emission::Burst { at_ms, .. } if emitter.lifetime_ms < f64::from(step_ms * BURST_COUNTS) => Some(
            (0..BURST_COUNTS).map(move |step| at_ms + emitter.lifetime_ms * f64::from(step) / f64::from(BURST_COUNTS)),
        ),
        _ => None,
    });
    let mut times: Vec<_> = grid.chain(bursts.flatten().map(f64::ceil).filter(|&time| time < end.into())).collect();
    times.sort_by(f64::total_cmp);
    times.dedup();

    let (mut simulator, mut counts) = (preview.play(), Vec::new());
    let mut peaks = Peaks::new(preview.effect.system().emitters.len());
    let mut frames = Peaks::frames_to_count(preview.frames, &times).into_iter().peekable();
    for time_ms in times {
        while let Some(frame) = frames.next_if(|&frame| preview.frames.time_ms(frame) <= time_ms) {
            simulator.seek(preview.frames.time_ms(frame));
            peaks.count(frame, &simulator);
        }
        simulator.seek(time_ms);
        counts.push(Count { time_ms, live: simulator.live_counts().map(|live| live as u32).collect() });
        if time_ms >= duration_ms.into() && simulator.is_finished() {
            break;
        }
    }
    (counts, peaks)
}
