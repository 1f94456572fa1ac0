//! `invisible`: an emitter never emits, or never has enough size, opacity or contrast to be seen.

use super::Finding;
use super::advice::figure;
use super::case::Case;
use super::family::{amount, can_be_killed};
use super::probe::{PARTICLES, Probe};
use super::tones::{FAINT, SPECK, Tone, covers};
use crate::words::{self, number};
use particle_core::model::{Color, Emission, Event, Look};

/// Particles that are too faint alone are seen if together they light this share of the picture on average, or a
/// quarter of it plainly.
const CLOUD: f32 = 0.002;
/// A factor of the contrast that is under this is named as a cause.
const WEAK: f32 = 0.5;
/// A frame at 120 fps.
const FRAME_MS: f64 = 8.0;

pub fn check(case: &Case) -> Vec<Finding> {
    let judge = |emitter| match case.family.emits(emitter) {
        true => faint(case, emitter).or_else(|| fleeting(case, emitter)).or_else(|| stillborn(case, emitter)),
        false => silent(case, emitter),
    };
    (0..case.system.emitters.len()).filter_map(judge).collect()
}

/// A child that never emits is left to `idle-link`.
fn silent(case: &Case, index: usize) -> Option<Finding> {
    let (emitter, duration) = (&case.system.emitters[index], f64::from(*case.system.duration_ms));
    if case.system.is_child(&emitter.name) {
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
    let cure = case.edit(emitter, &flags);
    let message = format!("never emits: {cause}. Try {cure}, or remove it");
    Some(case.warn("invisible", index, &format!("emission/{key}"), &message).cured_by(cure))
}

fn is_carrier(case: &Case, emitter: usize) -> bool {
    case.family.links_from(case.system, emitter).next().is_some()
}

/// Particles that are gone between two frames, and too few for others to take their place.
fn fleeting(case: &Case, index: usize) -> Option<Finding> {
    let emitter = &case.system.emitters[index];
    let longest = emitter.lifetime_ms + emitter.lifetime_spread.abs();
    let is_steady = matches!(emitter.emission, Emission::Rate { rate, .. } if rate * longest >= 1000.0);
    let cure =
        case.edit(emitter, &format!("--lifetime {}", number((emitter.lifetime_ms * 1000.0).clamp(100.0, 1000.0))));
    let message = format!("lives at most {} ms, which is less than a frame. Try {cure}", number(longest));
    (longest < FRAME_MS && !is_steady && !is_carrier(case, index))
        .then(|| case.warn("invisible", index, "lifetimeMs", &message).cured_by(cure))
}

fn stillborn(case: &Case, emitter: usize) -> Option<Finding> {
    let (system, routes) = (case.system, &case.family.routes[emitter]);
    let suspect = can_be_killed(system, &system.emitters[emitter]) && case.survey.parts(emitter).count() <= 1;
    let dies_at_once = |route| {
        let deaths = Probe::new(system, route, PARTICLES).events(Event::Death, &case.purse);
        deaths.is_some_and(|deaths| !deaths.is_empty() && deaths.iter().all(|&(_, life)| life < 1e-4))
    };
    let message = "loses every particle at birth, as it is inside a --kill collider or outside its --bounds. Move it \
                   with edit-emitter, or clear them with unset";
    (suspect && !is_carrier(case, emitter) && routes.iter().all(dies_at_once))
        .then(|| case.warn("invisible", emitter, "position", message))
}

/// One reason that a particle does not show.
struct Cause {
    key: &'static str,
    words: String,
    flag: &'static str,
}

fn faint(case: &Case, index: usize) -> Option<Finding> {
    let (emitter, tones) = (&case.system.emitters[index], &case.tones[index]);
    let cloud: f32 = case.survey.parts(index).map(|part| part.seen.max(4.0 * part.plain) - CLOUD).sum();
    if tones.most(|tone| tone.contrast) >= FAINT || cloud > 0.0 || is_carrier(case, index) {
        return None;
    }
    let best = Tone {
        size: tones.most(|tone| tone.size),
        opacity: tones.most(|tone| tone.opacity),
        brightness: tones.most(|tone| tone.brightness),
        sprite: tones.most(|tone| tone.sprite),
        contrast: tones.most(|tone| tone.contrast),
    };
    let lasting = causes(case, index, best);
    // The flags that raise a curve raise its start, so then all else must be right at birth too.
    let at_birth = lasting.is_empty() || lasting.iter().any(|cause| cause.key.ends_with("Curve"));
    let cures = causes(case, index, if at_birth { tones.at(0.0) } else { best });
    let flags = cures.iter().map(|cause| cause.flag).collect::<Vec<_>>().join(" ");
    let flags = if flags.is_empty() { "--size-from 1 --opacity-from 1" } else { &flags };
    let why = match &lasting[..] {
        [] => format!("it is never large, opaque and bright at once, so its contrast is {}", figure(best.contrast)),
        causes => words::list(&causes.iter().map(|cause| cause.words.clone()).collect::<Vec<_>>(), "and"),
    };
    let key = lasting.first().map_or("particle".into(), |cause| format!("particle/{}", cause.key));
    let cure = case.restyle(emitter, flags);
    Some(case.warn("invisible", index, &key, &format!("cannot be seen: {why}. Try {cure}")).cured_by(cure))
}

/// Whether there is both a gradient and a palette that is bright by itself.
fn cancels(look: &Look) -> bool {
    let is_bright = |color: &Color| color.to_unit().into_iter().any(|channel| channel >= WEAK);
    look.color_gradient.is_some() && look.palette.iter().flatten().any(is_bright)
}

fn causes(case: &Case, emitter: usize, tone: Tone) -> Vec<Cause> {
    let (look, radius) = (&case.system.emitters[emitter].particle, tone.size * case.lens.unit_pixels);
    let [aspect, intensity] = [look.aspect, look.intensity].map(|value| value.unwrap_or(1.0) as f32);
    let mut causes = Vec::new();
    let mut note = |holds: bool, key, flag, words: String| causes.extend(holds.then_some(Cause { key, words, flag }));
    let small = format!("its size is at most {}, which is {} pixels wide", figure(tone.size), figure(2.0 * radius));
    note(radius < SPECK, "sizeCurve", "--size-from 1", small);
    let thin = aspect < WEAK && radius * aspect < SPECK;
    note(thin, "aspect", "--aspect 1", format!("its aspect is {}", figure(aspect)));
    let clear = format!("its opacity is at most {}", figure(tone.opacity));
    note(tone.opacity < WEAK, "opacityCurve", "--opacity-from 1", clear);
    let dark = format!("its colour adds almost no light (at most {:.0} of 255)", tone.brightness * 255.0);
    let colour = if look.color_gradient.is_some() { "colorGradient" } else { "palette" };
    let (is_dark, is_mixed) = (!covers(look) && tone.brightness < WEAK * WEAK, cancels(look));
    note(is_dark && !is_mixed, colour, "--blend alpha", dark);
    let mixed = "its palette multiplies its gradient, which leaves almost black".into();
    note(is_dark && is_mixed, "palette", "--color-gradient '#fff'", mixed);
    let dim = format!("its intensity is {}", figure(intensity));
    note(!covers(look) && intensity < WEAK, "intensity", "--intensity 1", dim);
    let blank = format!("its sprite is clear or black (at most {:.0} of 255)", tone.sprite * 255.0);
    note(tone.sprite < WEAK * WEAK, "sprite", "--sprite soft --sprite-grid 1x1", blank);
    causes
}
