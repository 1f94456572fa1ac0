//! `pop`: particles vanish in plain view, at about their full size and opacity.

use super::Finding;
use super::advice::{self, figure, percent};
use super::analysis::Analysis;
use super::curve;
use super::graph::is_still;
use super::probe::{self, PARTICLES, Probe};
use super::visibility::PLAIN;
use crate::parts::is_band;
use crate::timing::{lifetimes, own_births};
use glam::Vec3;
use particle_core::model::{Curve, Emission, Emitter, Event, Interp, Key, System};

/// A particle that keeps this share of its greatest size and contrast has not faded.
const FULL: f32 = 0.7;
/// The share of the particles that may vanish so.
const SOME: f32 = 0.35;
/// A particle that lives no longer is a flash, which nobody expects to fade.
const FLASH_MS: f64 = 100.0;
/// The point of life from which an advised curve fades.
const FADE_FROM: f64 = 0.8;
/// How near to a dying particle another must be born to take its place, as a share of its radius.
const RELAY_GAP: f32 = 0.25;

pub fn check(analysis: &Analysis) -> Vec<Finding> {
    analysis.emitting().filter_map(|emitter| judge(analysis, emitter)).collect()
}

fn judge(analysis: &Analysis, index: usize) -> Option<Finding> {
    let emitter = &analysis.system.emitters[index];
    let visibility = &analysis.visibility[index];
    let holds = analysis.field();
    let last = visibility.at(1.0);
    let unfaded = last.contrast >= PLAIN.max(FULL * visibility.most(|sample| sample.contrast))
        && last.size >= FULL * visibility.most(|sample| sample.size)
        && last.opacity >= FULL * visibility.most(|sample| sample.opacity);
    let mut links = analysis.graph.links_from(analysis.system, index);
    if !unfaded
        || ends_gently(emitter)
        || lifetimes(emitter)[1] <= FLASH_MS
        || is_replaced_at_once(analysis.system, emitter)
        || links.any(|link| link.event() == Event::Death)
        || is_relayed(analysis, emitter, last.size) == Some(true)
    {
        return None;
    }
    let route = &analysis.graph.routes[index][0];
    let deaths = Probe::new(analysis.system, route, PARTICLES).events(Event::Death, &analysis.budget)?;
    let in_view = deaths.iter().filter(|&&(position, life)| life > 0.999 && holds(position, last.size)).count();
    let share = in_view as f32 / deaths.len().max(1) as f32;
    let look = &emitter.particle;
    // An opaque mesh can only fade by dithering.
    let (verb, key, flags) = match analysis.resolved[index].is_opaque {
        true => ("Shrink", "particle/sizeCurve", shrink(look.size_curve.as_ref())),
        false => ("Fade", "particle/opacityCurve", fade(look.opacity_curve.as_ref())),
    };
    let cure = analysis.restyle(emitter, &flags);
    let radius = figure(last.size * analysis.system.unit_radius() as f32);
    let in_units = if emitter.beam.is_some() { String::new() } else { format!(" ({radius}u)") };
    let message = format!(
        "has {} of its {} vanish in the field at size {}{in_units} and opacity {}. {verb} them with {cure}",
        percent(share),
        if emitter.beam.is_some() { "beams" } else { "particles" },
        figure(last.size),
        figure(last.opacity)
    );
    (share > SOME).then(|| analysis.warn("pop", index, key, &message).cured_by(cure))
}

/// Whether it erodes away, is only a trail that outlives it, or dies at the tapered tail of a strip.
fn ends_gently(emitter: &Emitter) -> bool {
    let look = &emitter.particle;
    let wears = |erosion: &Curve| 1.0 - curve::last(erosion) < f64::from(FULL) * (1.0 - curve::least(erosion));
    let erodes = emitter.material.erode_curve.as_ref().is_some_and(wears);
    let tapers = |along: &Curve| curve::last(along) < f64::from(FULL) * curve::most(along);
    let has_tail = [&look.trail_width_curve, &look.trail_opacity_curve].into_iter().flatten().any(tapers);
    let is_stream = matches!(emitter.emission, Emission::Rate { .. });
    let is_trail = look.trail_only == Some(true) && look.trail_ms > Some(0.0) && !is_band(emitter);
    erodes || is_trail || look.strip == Some(true) && emitter.beam.is_none() && is_stream && has_tail
}

/// Whether each particle stays at one point until another takes its place, as a steady light's does.
fn is_replaced_at_once(system: &System, emitter: &Emitter) -> bool {
    let duration = f64::from(*system.duration_ms);
    let gap = match (emitter.emission, own_births(system, emitter)) {
        (Emission::Rate { rate, .. }, Some([first, last])) => (1000.0 / rate).max(duration - (last - first)),
        (Emission::Burst { interval_ms, .. }, Some([first, last])) => {
            interval_ms.unwrap_or(0.0).max(duration - (last - first))
        }
        (_, None) => return false,
    };
    system.looping && is_still(system, emitter) && lifetimes(emitter)[0] >= gap
}

/// Whether a loop's burst fires again as its particles die, and just where they do, as on an orbit of whole turns.
fn is_relayed(analysis: &Analysis, emitter: &Emitter, size: f32) -> Option<bool> {
    let whole = analysis.system;
    let Emission::Burst { count, at_ms, .. } = emitter.emission else { return None };
    let [shortest, longest] = lifetimes(emitter);
    if !whole.looping || shortest < longest || *count > PARTICLES || whole.is_child(&emitter.name) {
        return None;
    }
    let mut system = probe::empty(whole, *whole.duration_ms);
    system.looping = true;
    system.emitters.push(emitter.clone());
    system.emitters[0].forces = whole.forces_on(emitter);
    let times = [-0.5, 0.5].map(|offset| at_ms + longest + offset);
    let mut simulator = probe::play(&system, times, &analysis.budget)?;
    let [before, after] = times.map(|time| {
        simulator.seek(time);
        simulator.particles()
    });
    let gap = RELAY_GAP * size * whole.unit_radius() as f32;
    let heirs = || after.iter().filter(|particle| particle.age_ms < 1.0).map(|particle| Vec3::from(particle.position));
    let mut dying = before.iter().filter(|particle| f64::from(particle.age_ms) > longest - 1.0).peekable();
    dying.peek()?;
    Some(dying.all(|particle| heirs().any(|heir| heir.distance(particle.position.into()) <= gap)))
}

/// The flags that end an opacity curve at 0 and keep its course.
fn fade(curve: Option<&Curve>) -> String {
    let keys = match curve {
        Some(curve) if !curve.keys.is_empty() => curve.keys.clone(),
        Some(curve) if curve.interp == Interp::Constant => return "--opacity-to 0 --opacity-curve ease-in".into(),
        Some(curve) if curve.from < curve.to => vec![key(0.0, curve.from.max(0.0)), key(1.0, curve.to.min(1.0))],
        _ => return "--opacity-to 0".into(),
    };
    advice::keys("opacity", &ending_at_0(keys))
}

/// The same for a size curve, which keeps its size until late.
fn shrink(curve: Option<&Curve>) -> String {
    let keys = match curve {
        Some(curve) if !curve.keys.is_empty() => curve.keys.clone(),
        Some(curve) => vec![key(0.0, curve.from.max(0.0)), key(1.0, curve::last(curve).max(0.0))],
        None => vec![key(0.0, 1.0), key(1.0, 1.0)],
    };
    advice::keys("size", &ending_at_0(keys))
}

fn ending_at_0(mut keys: Vec<Key>) -> Vec<Key> {
    // A curve holds its last value, which must not start to fall from that key.
    let last = keys.iter().max_by(|a, b| a.at.total_cmp(&b.at)).filter(|last| last.at < 1.0);
    keys.extend(last.map(|last| key(1.0, last.value)));
    keys.iter_mut().for_each(|key| key.at *= FADE_FROM);
    keys.iter_mut().max_by(|a, b| a.at.total_cmp(&b.at)).into_iter().for_each(|last| last.interp = None);
    keys.push(key(1.0, 0.0));
    keys
}

fn key(at: f64, value: f64) -> Key {
    let mut key = Key::default();
    key.at = at;
    key.value = value;
    key
}
