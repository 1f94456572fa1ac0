//! `invisible`: an emitter never emits, or never has enough size, opacity or contrast to be seen.

use super::Finding;
use super::advice::figure;
use super::analysis::Analysis;
use super::graph::{amount, can_be_killed};
use super::probe::{PARTICLES, Probe};
use super::visibility::{FAINT, MIN_RADIUS_PIXELS, Visibility, cover_share, widest_sides};
use super::{curve, strip};
use crate::words::{self, number};
use particle_core::model::{Color, Emission, Event, Look};

/// Particles that are too faint alone are seen if together they light this share of the picture on average, or a
/// quarter of it plainly.
const CLOUD: f32 = 0.002;
/// A factor of the contrast that is under this is named as a cause.
const WEAK: f32 = 0.5;
/// A frame at 120 fps.
const FRAME_MS: f64 = 8.0;

pub fn check(analysis: &Analysis) -> Vec<Finding> {
    let judge = |emitter| match analysis.graph.emits(emitter) {
        true => eroded(analysis, emitter)
            .or_else(|| strip::unseen(analysis, emitter).filter(|_| !may_be_unseen(analysis, emitter)))
            .or_else(|| faint(analysis, emitter))
            .or_else(|| fleeting(analysis, emitter))
            .or_else(|| killed_at_birth(analysis, emitter)),
        false => silent(analysis, emitter),
    };
    (0..analysis.system.emitters.len()).filter_map(judge).collect()
}

/// A child that never emits is left to `idle-link`.
fn silent(analysis: &Analysis, index: usize) -> Option<Finding> {
    let emitter = &analysis.system.emitters[index];
    let duration = f64::from(*analysis.system.duration_ms);
    if analysis.system.is_child(&emitter.name) {
        return None;
    }
    let late =
        |flag: &str, time: f64| format!("its {flag} of {} ms misses the duration of {duration} ms", number(time));
    let (key, cause, flags) = match (emitter.emission, amount(emitter)) {
        (_, (flag, ..=0.0)) => {
            (if flag == "--rate" { "rate" } else { "count" }, format!("its {flag} is 0"), format!("{flag} 20"))
        }
        (Emission::Burst { at_ms, .. }, _) => ("atMs", late("--at", at_ms), "--at 0".into()),
        (Emission::Rate { start_ms: Some(start), .. }, _) if start >= duration => {
            ("startMs", late("--start", start), "--start 0".into())
        }
        _ => ("stopMs", "it stops before it starts".into(), format!("--stop {duration}")),
    };
    let cure = analysis.edit(emitter, &flags);
    let message = format!("never emits: {cause}. Try {cure}, or remove it");
    Some(analysis.warn("invisible", index, &format!("emission/{key}"), &message).cured_by(cure))
}

fn is_carrier(analysis: &Analysis, emitter: usize) -> bool {
    analysis.graph.links_from(analysis.system, emitter).next().is_some()
}

/// Whether its particles are there for their children or their lights. `idle-light` sees to it that those shine.
fn may_be_unseen(analysis: &Analysis, emitter: usize) -> bool {
    is_carrier(analysis, emitter) || analysis.system.emitters[emitter].light.is_some()
}

/// Particles that are gone between two frames, and too few for others to take their place.
fn fleeting(analysis: &Analysis, index: usize) -> Option<Finding> {
    let emitter = &analysis.system.emitters[index];
    let longest = emitter.lifetime_ms + emitter.lifetime_spread.abs();
    let is_steady = matches!(emitter.emission, Emission::Rate { rate, .. } if rate * longest >= 1000.0);
    let cure =
        analysis.edit(emitter, &format!("--lifetime {}", number((emitter.lifetime_ms * 1000.0).clamp(100.0, 1000.0))));
    let message = format!("lives at most {} ms, which is less than a frame. Try {cure}", number(longest));
    (longest < FRAME_MS && !is_steady && !is_carrier(analysis, index))
        .then(|| analysis.warn("invisible", index, "lifetimeMs", &message).cured_by(cure))
}

fn killed_at_birth(analysis: &Analysis, emitter: usize) -> Option<Finding> {
    let system = analysis.system;
    let routes = &analysis.graph.routes[emitter];
    let suspect = can_be_killed(system, &system.emitters[emitter]) && analysis.survey.parts(emitter).count() <= 1;
    let dies_at_once = |route| {
        let deaths = Probe::new(system, route, PARTICLES).events(Event::Death, &analysis.budget);
        deaths.is_some_and(|deaths| !deaths.is_empty() && deaths.iter().all(|&(_, life)| life < 1e-4))
    };
    let message = "loses every particle at birth, as it is inside a --kill collider or outside its --bounds. Move it \
                   with edit-emitter, or clear them with unset";
    (suspect && !is_carrier(analysis, emitter) && routes.iter().all(dies_at_once))
        .then(|| analysis.warn("invisible", emitter, "position", message))
}

fn eroded(analysis: &Analysis, index: usize) -> Option<Finding> {
    let emitter = &analysis.system.emitters[index];
    let least = curve::least(emitter.material.erode_curve.as_ref()?);
    let cure = analysis.reshade(emitter, "--erode-keys 0,1");
    let message =
        format!("cannot be seen: its erosion is never under {}, and 1 leaves nothing. Try {cure}", number(least));
    (1.0 - least < FAINT.into() && !may_be_unseen(analysis, index))
        .then(|| analysis.warn("invisible", index, "material/erodeCurve", &message).cured_by(cure))
}

/// A cause of faintness that `set-particle` cannot cure.
fn beyond_look(analysis: &Analysis, index: usize, best: Visibility) -> Option<Finding> {
    let emitter = &analysis.system.emitters[index];
    let material = &emitter.material;
    let pixels = analysis.breadth(emitter) * analysis.camera.unit_pixels;
    let (key, why, cure) = if emitter.beam.is_some() && pixels < MIN_RADIUS_PIXELS {
        let cure = analysis.edit(emitter, &format!("--width {}", number(analysis.system.unit_radius())));
        ("beam/width", format!("it is {} pixels wide", figure(2.0 * pixels)), cure)
    } else if material.cutoff > Some(0.0) && best.sprite == 0.0 {
        ("material/cutoff", "no part of its sprite is above its cutoff".into(), analysis.reshade(emitter, "--cutoff 0"))
    } else if material.additive == Some(1.0) && best.brightness < WEAK * WEAK {
        ("material/additive", "its colour adds almost no light".into(), analysis.reshade(emitter, "--additive 0"))
    } else {
        return None;
    };
    Some(analysis.warn("invisible", index, key, &format!("cannot be seen: {why}. Try {cure}")).cured_by(cure))
}

/// One reason that a particle does not show.
struct Cause {
    key: &'static str,
    words: String,
    flag: &'static str,
}

fn faint(analysis: &Analysis, index: usize) -> Option<Finding> {
    let emitter = &analysis.system.emitters[index];
    let visibility = &analysis.visibility[index];
    let cloud: f32 = analysis.survey.parts(index).map(|part| part.seen.max(4.0 * part.plain) - CLOUD).sum();
    if visibility.most(|sample| sample.contrast) >= FAINT || cloud > 0.0 || may_be_unseen(analysis, index) {
        return None;
    }
    let best = Visibility {
        color: [1.0; 3],
        size: visibility.most(|sample| sample.size),
        opacity: visibility.most(|sample| sample.opacity),
        presence: visibility.most(|sample| sample.presence),
        brightness: visibility.most(|sample| sample.brightness),
        sprite: visibility.most(|sample| sample.sprite),
        contrast: visibility.most(|sample| sample.contrast),
    };
    if let Some(finding) = beyond_look(analysis, index, best) {
        return Some(finding);
    }
    let lasting = causes(analysis, index, best);
    // The flags that raise a curve raise its start, so then all else must be right at birth too.
    let at_birth = lasting.is_empty() || lasting.iter().any(|cause| cause.key.ends_with("Curve"));
    let cures = causes(analysis, index, if at_birth { visibility.at(0.0) } else { best });
    let flags = cures.iter().map(|cause| cause.flag).collect::<Vec<_>>().join(" ");
    let flags = if flags.is_empty() { "--size-from 1 --opacity-from 1" } else { &flags };
    let why = match &lasting[..] {
        [] => format!("it is never large, opaque and bright at once, so its contrast is {}", figure(best.contrast)),
        causes => words::list(&causes.iter().map(|cause| cause.words.clone()).collect::<Vec<_>>(), "and"),
    };
    let key = lasting.first().map_or("particle".into(), |cause| format!("particle/{}", cause.key));
    let cure = analysis.restyle(emitter, flags);
    Some(analysis.warn("invisible", index, &key, &format!("cannot be seen: {why}. Try {cure}")).cured_by(cure))
}

/// Whether there is both a gradient and a palette that is bright by itself.
fn cancels(look: &Look) -> bool {
    let is_bright = |color: &Color| color.to_unit().into_iter().any(|channel| channel >= WEAK);
    look.color_gradient.is_some() && look.palette.iter().flatten().any(is_bright)
}

fn causes(analysis: &Analysis, index: usize, sample: Visibility) -> Vec<Cause> {
    let emitter = &analysis.system.emitters[index];
    let resolved = analysis.resolved[index];
    let look = &emitter.particle;
    let covers = cover_share(emitter, resolved) > 0.0;
    let radius = sample.size * analysis.breadth(emitter) * analysis.camera.unit_pixels;
    let [aspect, intensity] = [look.aspect, look.intensity].map(|value| value.unwrap_or(1.0) as f32);
    let mut causes = Vec::new();
    let mut note = |holds: bool, key, flag, words: String| causes.extend(holds.then_some(Cause { key, words, flag }));
    let small = format!("its size is at most {}, which is {} pixels wide", figure(sample.size), figure(2.0 * radius));
    note(radius < MIN_RADIUS_PIXELS, "sizeCurve", "--size-from 1", small);
    let thin = aspect < WEAK && radius * aspect < MIN_RADIUS_PIXELS;
    note(thin, "aspect", "--aspect 1", format!("its aspect is {}", figure(aspect)));
    let [width, height] = widest_sides(emitter, resolved, analysis.system);
    let side = width.min(height);
    let flat = format!("its --scale-3d leaves it {} of its width", figure(side));
    note(side < WEAK && radius * side < MIN_RADIUS_PIXELS, "scale3d", "--scale-3d 1,1,1", flat);
    let clear = format!("its opacity is at most {}", figure(sample.opacity));
    note(sample.opacity < WEAK, "opacityCurve", "--opacity-from 1", clear);
    let dark = format!("its colour adds almost no light (at most {:.0} of 255)", sample.brightness * 255.0);
    let colour = if look.color_gradient.is_some() { "colorGradient" } else { "palette" };
    let is_dark = !covers && sample.brightness < WEAK * WEAK;
    let is_mixed = cancels(look);
    note(is_dark && !is_mixed, colour, "--blend alpha", dark);
    let mixed = "its palette multiplies its gradient, which leaves almost black".into();
    note(is_dark && is_mixed, "palette", "--color-gradient '#fff'", mixed);
    let dim = format!("its intensity is {}", figure(intensity));
    note(!covers && intensity < WEAK, "intensity", "--intensity 1", dim);
    let blank = format!("its sprite is clear or black (at most {:.0} of 255)", sample.sprite * 255.0);
    note(sample.sprite < WEAK * WEAK, "sprite", "--sprite soft --sprite-grid 1x1", blank);
    causes
}
