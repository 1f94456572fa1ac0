//! Carries a recipe into another field and duration, so that it traces the same shapes there.

use crate::error::Result;
use crate::timing;
use crate::transform::{self, Finish, Mapping, rounded};
use glam::DVec3;
use particle_core::limits;
use particle_core::model::{Emitter, PathKey, System, Whole};
use particle_core::program::Program;

/// How a recipe sits in a field of another shape.
#[derive(Clone, Copy, PartialEq)]
pub enum Anchor {
    /// In the middle, keeping its proportions.
    Centre,
    /// On the middle of the floor, keeping its proportions.
    Floor,
    /// Stretched over all of it, as weather is. A scale then changes only the size of the particles.
    Fill,
}

/// Gives the recipe in the field of `target`, lasting `length_ms`. A loop repeats its beat instead of slowing down.
pub fn fit(made: &System, target: &System, anchor: Anchor, scale: f64, length_ms: u32) -> Result<System> {
    let beat_ms = f64::from(*made.duration_ms);
    let legs = made.emitters.iter().filter_map(|emitter| emitter.path.len().checked_sub(1)).max();
    let most = legs.and_then(|legs| (limits::KEYS - 1).checked_div(legs)).map_or(u32::MAX, |most| most as u32);
    let beats = if made.looping { ((f64::from(length_ms) / beat_ms).round() as u32).clamp(1, most) } else { 1 };
    let mapping =
        Mapping { time: f64::from(length_ms) / (beat_ms * f64::from(beats)), ..space(made, target, anchor, scale) };

    let mut fitted = made.clone();
    fitted.field = target.field;
    fitted.duration_ms = Whole(length_ms);
    for (old, new) in made.emitters.iter().zip(&mut fitted.emitters) {
        *new = mapping.record(old)?;
        new.path = laps(&old.path, beats, beat_ms, &mapping);
        if old.beam.is_none() {
            stretch_launch(old, new, &mapping);
        }
        if timing::lasts_the_cycle(old, made) {
            new.lifetime_ms = length_ms.into();
        }
        // A side that the recipe does not give stays at its default, which scripts leave out.
        let sides = new.extent.size.iter_mut().zip(old.extent.size);
        sides.filter(|(_, old)| *old == 1.0).for_each(|(new, old)| *new = old);
    }
    transform::carry(made, &mut fitted, &vec![true; made.emitters.len()], &mapping)?;
    Program::new(&fitted).into_iter().for_each(|program| program.settle(&mut fitted));
    Ok(fitted)
}

fn space(made: &System, target: &System, anchor: Anchor, scale: f64) -> Mapping {
    let [from, to] = [made, target].map(|system| DVec3::from(system.extents()));
    // A 2D field has no depth, so x stands in for z.
    let ratios = if made.is_planar() { (to / from).with_z(to.x / from.x) } else { to / from };
    let (axes, length, drawn) = if anchor == Anchor::Fill {
        let mean = (ratios.x.max(ratios.z) * ratios.y).sqrt();
        (ratios, ratios.y, mean * scale)
    } else {
        let snug = ratios.min_element() * scale;
        (DVec3::splat(snug), snug, snug)
    };
    let pivot = |extents: DVec3| if anchor == Anchor::Floor { extents.with_y(0.0) / 2.0 } else { extents / 2.0 };
    // One more digit for each power of ten that the recipe is smaller than its field.
    let point_digits = 4 + (to.x / (from.x * axes.x)).log10().max(0.0) as usize;
    Mapping {
        from: pivot(from),
        to: pivot(to),
        axes,
        length,
        size: drawn * from.max_element() / to.max_element(),
        finish: Finish::Tidy { point_digits },
        ..Mapping::identity(made.is_planar())
    }
}

/// A loop's path ends where it began, so each further lap leaves out its first key.
fn laps(keys: &[PathKey], beats: u32, beat_ms: f64, mapping: &Mapping) -> Vec<PathKey> {
    let laps = (0..beats).flat_map(|lap| keys.iter().skip(usize::from(lap > 0)).map(move |key| (lap, key)));
    laps.map(|(lap, key)| PathKey {
        at_ms: ((f64::from(lap) * beat_ms + key.at_ms) * mapping.time).round(),
        position: mapping.point(key.position.into()).to_array(),
    })
    .collect()
}

/// Where the axes are stretched unevenly, a launch leans and speeds up with them.
fn stretch_launch(old: &Emitter, new: &mut Emitter, mapping: &Mapping) {
    let direction = DVec3::from(old.direction);
    let stretched = direction * mapping.axes / mapping.length;
    let factor = mapping.length * stretched.length() / direction.length() / mapping.time;
    new.direction = stretched.to_array().map(|part| rounded(part, 3));
    new.speed = mapping.scale(old.speed, factor);
    new.speed_spread = mapping.scale(old.speed_spread, factor);
}
