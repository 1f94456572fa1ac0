//! Fits the duration to emitters that have been retimed, or their times to a loop's cycle.

use super::mapping::Mapping;
use crate::error::{Result, ensure};
use crate::timing::{births_within, end_births, is_steady, lifetimes};
use particle_core::limits;
use particle_core::model::{Emission, Emitter, System, Whole};

/// The names of the emitters whose times left a loop's cycle.
#[derive(Default)]
pub struct Overrun {
    /// They come round to its start.
    pub wrapped: Vec<String>,
    /// They are cut short by its end.
    pub cut: Vec<String>,
}

/// `new` holds the mapped emitters, and the old duration.
pub fn settle(old: &System, new: &mut System, chosen: &[bool], mapping: &Mapping) -> Result<Overrun> {
    if mapping.time == 1.0 && mapping.delay_ms == 0.0 {
        return Ok(Overrun::default());
    }
    let old_end = f64::from(*old.duration_ms);
    let mapped_end = old_end * mapping.time + if old.looping { 0.0 } else { mapping.delay_ms };
    let roots = || (0..old.emitters.len()).filter(|&index| !old.is_child(&old.emitters[index].name));
    let last_death = |index: usize| {
        let emitter = &new.emitters[index];
        births_within(emitter.emission, mapped_end).map(|[_, last]| last + lifetimes(emitter)[1])
    };
    let duration = match chosen.contains(&false) {
        false => mapped_end,
        true if old.looping => old_end,
        true => roots()
            .filter(|&index| chosen[index])
            .filter_map(last_death)
            .fold(0.0, f64::max)
            .min(mapped_end)
            .max(old_end),
    };
    // Upwards, so that a burst at the very end still fires.
    let duration = (duration - 1e-6).ceil();
    ensure!(
        (1.0..=limits::TIME_MS).contains(&duration),
        "the effect would last {duration} ms, and must last from 1 to {}; change --speed or --delay",
        limits::TIME_MS
    );
    new.duration_ms = Whole(duration as u32);

    let mut overrun = Overrun::default();
    for index in roots() {
        let emitter = &mut new.emitters[index];
        if !old.looping {
            let end = if chosen[index] { mapped_end } else { old_end };
            if end < duration {
                end_births(&mut emitter.emission, (end * 1000.0).round() / 1000.0);
            }
        } else if chosen[index] {
            if is_steady(&old.emitters[index], old) {
                emitter.lifetime_ms = duration;
            }
            let is_late = births_within(emitter.emission, f64::MAX).is_some_and(|[first, _]| first >= duration);
            if !wrap(old.emitters[index].emission, emitter, duration) {
                overrun.cut.push(emitter.name.clone());
            } else if is_late {
                overrun.wrapped.push(emitter.name.clone());
            }
        }
    }
    Ok(overrun)
}

/// Brings times that have left a loop's cycle round to its start. Says whether all of them could be.
fn wrap(old: Emission, emitter: &mut Emitter, cycle: f64) -> bool {
    let is_steady = matches!(old, Emission::Rate { start_ms: None, stop_ms: None, .. });
    let fits = match &mut emitter.emission {
        Emission::Rate { start_ms, .. } if is_steady => {
            *start_ms = None;
            true
        }
        Emission::Rate { start_ms, stop_ms, .. } => {
            let laps = (start_ms.unwrap_or(0.0) / cycle).floor();
            start_ms.iter_mut().chain(&mut *stop_ms).for_each(|ms| *ms -= laps * cycle);
            stop_ms.is_none_or(|stop| stop <= cycle)
        }
        Emission::Burst { at_ms, interval_ms: Some(interval), repeat: None, .. } => {
            *at_ms = at_ms.rem_euclid(interval.min(cycle));
            true
        }
        Emission::Burst { at_ms, interval_ms, repeat, .. } => {
            *at_ms = at_ms.rem_euclid(cycle);
            *at_ms + interval_ms.unwrap_or(0.0) * f64::from(repeat.map_or(0, |times| times.saturating_sub(1))) < cycle
        }
    };
    fits && emitter.path.iter().all(|key| key.at_ms <= cycle)
}
