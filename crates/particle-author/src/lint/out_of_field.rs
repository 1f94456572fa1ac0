//! `out-of-field`: an emitter sits at the origin corner, or most of its visible life is outside the field.

use super::Finding;
use super::advice::{percent, tidy};
use super::case::Case;
use super::family::Route;
use super::probe::{PARTICLES, Probe};
use super::tones::FAINT;
use crate::words::{number, point};
use particle_core::model::{Emitter, Vector};

/// The share of an emitter's visible life that may be outside.
const MOST: f32 = 0.6;
/// The same for one that is near the origin, which was likely taken for the centre. A cure must also get under it.
const SOME: f32 = 0.35;
/// How near that is, as a share of each extent.
const NEAR: f64 = 0.1;
/// The multiples of the speed and of the lifetime that are tried, the gentlest first.
const SLOWINGS: [[f64; 2]; 10] = [
    [1.0, 1.0],
    [0.5, 1.0],
    [1.0, 0.5],
    [0.25, 1.0],
    [1.0, 0.25],
    [0.1, 1.0],
    [1.0, 0.1],
    [0.02, 1.0],
    [0.1, 0.1],
    [0.0, 0.1],
];

struct Stray<'a> {
    emitter: usize,
    route: &'a Route,
    outside: Option<f32>,
    cornered: bool,
}

pub fn check(case: &Case) -> Vec<Finding> {
    // Every emitter is measured before any cure is tried, since both are paid for from one purse.
    let strays: Vec<_> = case.emitting().filter_map(|emitter| stray(case, emitter)).collect();
    let is_stray = |emitter: usize| strays.iter().any(|stray| stray.emitter == emitter);
    let follows = |stray: &Stray| !stray.route.steps.is_empty() && is_stray(stray.route.root);
    strays.iter().filter(|stray| !follows(stray)).map(|stray| report(case, stray)).collect()
}

fn stray<'a>(case: &Case<'a>, emitter: usize) -> Option<Stray<'a>> {
    let (routes, extents) = (&case.family.routes[emitter], case.system.extents());
    let Emitter { position, path, .. } = &case.system.emitters[emitter];
    let within = |share: f64| {
        let is_near = |axis: usize| extents[axis] == 0.0 || position[axis].abs() <= extents[axis] * share;
        routes[0].steps.is_empty() && path.is_empty() && (0..3).all(is_near)
    };
    let measure = |route| outside(case, emitter, &Probe::new(case.system, route, PARTICLES));
    let outside = measure(&routes[0]);
    let is_over = |share: Option<f32>, most: f32| share.is_some_and(|share| share > most);
    let cornered = within(0.0) || within(NEAR) && is_over(outside, SOME);
    let leaves = is_over(outside, MOST) && routes[1..].iter().all(|route| is_over(measure(route), MOST));
    (cornered || leaves).then_some(Stray { emitter, route: &routes[0], outside, cornered })
}

/// The share of its visible life that is outside, with each moment weighed by its contrast. None if too little shows.
fn outside(case: &Case, emitter: usize, probe: &Probe) -> Option<f32> {
    let (tones, holds) = (&case.tones[emitter], case.field());
    let least = (tones.most(|tone| tone.contrast) / 2.0).clamp(f32::MIN_POSITIVE, FAINT);
    let (mut sightings, mut all, mut outside) = (0, 0.0, 0.0);
    probe.watch(&case.purse, |particle| {
        let tone = tones.at(particle.life);
        if tone.contrast >= least {
            (sightings, all) = (sightings + 1, all + tone.contrast);
            outside += if holds(particle.position, tone.size) { 0.0 } else { tone.contrast };
        }
    })?;
    (sightings >= PARTICLES / 4).then(|| outside / all)
}

fn report(case: &Case, stray: &Stray) -> Finding {
    let (emitter, planar) = (&case.system.emitters[stray.emitter], case.system.is_planar());
    let centre = point(case.system.extents().map(|extent| extent / 2.0), planar);
    let share = stray.outside.map(|share| format!("{} of its visible life outside the field", percent(share)));
    let fault = match stray.cornered {
        true => format!(
            "is at {}, and the origin is the field's corner; the centre is {centre}{}",
            point(emitter.position, planar),
            share.filter(|_| stray.outside > Some(SOME)).map_or(String::new(), |share| format!(". It spends {share}"))
        ),
        false => format!("spends {}, whose centre is {centre}", share.unwrap_or_default()),
    };
    let warn = |key: &str, advice: &str| case.warn("out-of-field", stray.emitter, key, &format!("{fault}. {advice}"));
    match cure(case, stray) {
        Some((stage, change)) => {
            let changed = if stage == 0 { &case.system.emitters[stray.route.root] } else { emitter };
            let cure = case.edit(changed, &change.flags(changed, planar));
            warn(change.key(), &format!("Try {cure}")).cured_by(cure)
        }
        None if !stray.route.steps.is_empty() => warn("lifetimeMs", "Shorten its --lifetime, and that of its parent"),
        None if !emitter.path.is_empty() => warn("path", "Keep its --path inside the field"),
        None => warn("position", "Move it with --x and --y, and keep its shape, --speed and forces within the field"),
    }
}

/// The gentlest change that is found to work, and the place along the route of the emitter that takes it.
fn cure(case: &Case, stray: &Stray) -> Option<(usize, Change)> {
    let (root, last) = (&case.system.emitters[stray.route.root], stray.route.steps.len());
    let place = root.path.is_empty().then(|| better_place(case, root.position)).filter(|&place| place != root.position);
    let is_outside = !case.field()(root.position.map(|part| part as f32), 0.0);
    // Rain starts outside the field on purpose, and needs only to end sooner.
    let flows_in = is_outside && stray.outside.is_some_and(|share| share < 0.9);
    let must_move = last == 0 && place.is_some() && (stray.cornered || is_outside && !flows_in);
    let changes = |stage: usize, place: Option<Vector>| {
        SLOWINGS.map(|[speed, lifetime]| (stage, Change { place, speed, lifetime })).into_iter()
    };
    let moved = || changes(0, place).filter(|_| place.is_some());
    let mut candidates: Vec<_> = moved().take(if flows_in && !must_move { 0 } else { 1 }).collect();
    candidates.extend(changes(last, None).skip(1).filter(|_| !must_move));
    candidates.extend(changes(0, None).skip(1).filter(|_| last > 0).chain(moved().skip(1)));

    let probe = Probe::new(case.system, stray.route, PARTICLES);
    candidates.into_iter().find(|(stage, change)| {
        let mut trial = probe.clone();
        change.apply(trial.stage(*stage));
        outside(case, stray.emitter, &trial).map_or(stray.outside.is_none(), |share| share < SOME)
    })
}

/// The centre; or, if the origin seems to have been taken for it, the place that was meant.
fn better_place(case: &Case, position: Vector) -> Vector {
    let centre = case.system.extents().map(|extent| extent / 2.0);
    let axes = || (0..3).filter(|&axis| centre[axis] > 0.0);
    let is_offset = axes().all(|axis| position[axis].abs() < centre[axis] * 0.8) && axes().any(|a| position[a] <= 0.0);
    std::array::from_fn(|axis| centre[axis] + if is_offset && centre[axis] > 0.0 { position[axis] } else { 0.0 })
}

struct Change {
    place: Option<Vector>,
    /// Multiples.
    speed: f64,
    lifetime: f64,
}

impl Change {
    fn apply(&self, emitter: &mut Emitter) {
        let times = |value: &mut f64, factor: f64| *value = if factor < 1.0 { tidy(*value * factor) } else { *value };
        emitter.position = self.place.unwrap_or(emitter.position);
        times(&mut emitter.speed, self.speed);
        times(&mut emitter.speed_spread, self.speed);
        times(&mut emitter.lifetime_ms, self.lifetime);
        times(&mut emitter.lifetime_spread, self.lifetime);
    }

    fn flags(&self, before: &Emitter, planar: bool) -> String {
        let mut after = before.clone();
        self.apply(&mut after);
        let place = self.place.iter().flat_map(|place| ["x", "y", "z"].into_iter().zip(*place));
        let rest = [
            ("speed", before.speed, after.speed),
            ("speed-spread", before.speed_spread, after.speed_spread),
            ("lifetime", before.lifetime_ms, after.lifetime_ms),
            ("lifetime-spread", before.lifetime_spread, after.lifetime_spread),
        ];
        let changed = rest.into_iter().filter(|(_, before, after)| before != after).map(|(flag, _, to)| (flag, to));
        let flags = place.take(if planar { 2 } else { 3 }).chain(changed);
        flags.map(|(flag, value)| format!("--{flag} {}", number(value))).collect::<Vec<_>>().join(" ")
    }

    fn key(&self) -> &'static str {
        match self {
            Self { place: Some(_), .. } => "position",
            Self { speed: ..1.0, .. } => "speed",
            _ => "lifetimeMs",
        }
    }
}
