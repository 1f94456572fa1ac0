//! `out-of-field`: an emitter sits at the origin corner, or most of its visible life is outside the field.

use super::Finding;
use super::advice::{percent, tidy};
use super::analysis::Analysis;
use super::graph::Route;
use super::probe::{PARTICLES, Probe};
use super::visibility::FAINT;
use crate::words::{number, point};
use glam::DVec3;
use particle_core::model::{Emitter, Vector};

/// The share of an emitter's visible life that may be outside.
const MOST: f32 = 0.6;
/// The same for one that is near the origin, which was likely taken for the centre. A cure must also get under it.
const SOME: f32 = 0.35;
/// How near that is, as a share of each extent.
const NEAR: f64 = 0.1;
/// The multiples of the speed and of the lifetime that are tried, the gentlest first.
const REDUCTIONS: [[f64; 2]; 10] = [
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

struct Offender<'a> {
    emitter: usize,
    route: &'a Route,
    outside: Option<f32>,
    cornered: bool,
}

pub fn check(analysis: &Analysis) -> Vec<Finding> {
    // Every emitter is measured before any cure is tried, since both are paid for from one budget.
    let offenders: Vec<_> = analysis.emitting().filter_map(|emitter| offender(analysis, emitter)).collect();
    let offends = |emitter: usize| offenders.iter().any(|offender| offender.emitter == emitter);
    let follows = |offender: &Offender| !offender.route.steps.is_empty() && offends(offender.route.root);
    offenders.iter().filter(|offender| !follows(offender)).map(|offender| report(analysis, offender)).collect()
}

fn offender<'a>(analysis: &Analysis<'a>, emitter: usize) -> Option<Offender<'a>> {
    let routes = &analysis.graph.routes[emitter];
    let extents = analysis.system.extents();
    let position = middle(&analysis.system.emitters[emitter]);
    let path = &analysis.system.emitters[emitter].path;
    let within = |share: f64| {
        let is_near = |axis: usize| extents[axis] == 0.0 || position[axis].abs() <= extents[axis] * share;
        routes[0].steps.is_empty() && path.is_empty() && (0..3).all(is_near)
    };
    let measure = |route| outside(analysis, emitter, &Probe::new(analysis.system, route, PARTICLES));
    let outside = measure(&routes[0]);
    let is_over = |share: Option<f32>, most: f32| share.is_some_and(|share| share > most);
    let cornered = within(0.0) || within(NEAR) && is_over(outside, SOME);
    let leaves = is_over(outside, MOST) && routes[1..].iter().all(|route| is_over(measure(route), MOST));
    (cornered || leaves).then_some(Offender { emitter, route: &routes[0], outside, cornered })
}

/// Its position, or the point halfway between a beam's ends.
fn middle(emitter: &Emitter) -> Vector {
    emitter.beam.as_ref().map_or(emitter.position, |beam| [0, 1, 2].map(|axis| beam.from[axis].midpoint(beam.to[axis])))
}

/// The share of its visible life that is outside, with each moment weighed by its contrast. None if too little shows.
fn outside(analysis: &Analysis, emitter: usize, probe: &Probe) -> Option<f32> {
    let visibility = &analysis.visibility[emitter];
    let in_field = analysis.share_in_field(probe.subject());
    let least = (visibility.most(|sample| sample.contrast) / 2.0).clamp(f32::MIN_POSITIVE, FAINT);
    let mut sightings = 0;
    let mut all = 0.0;
    let mut outside = 0.0;
    probe.watch(&analysis.budget, |particle| {
        let sample = visibility.at(particle.life);
        if sample.contrast >= least {
            sightings += 1;
            all += sample.contrast;
            outside += sample.contrast * (1.0 - in_field(particle.position, sample.size));
        }
    })?;
    (sightings >= PARTICLES / 4).then(|| outside / all)
}

fn report(analysis: &Analysis, offender: &Offender) -> Finding {
    let emitter = &analysis.system.emitters[offender.emitter];
    let planar = analysis.system.is_planar();
    let centre = point(analysis.system.extents().map(|extent| extent / 2.0), planar);
    let share = offender.outside.map(|share| format!("{} of its visible life outside the field", percent(share)));
    let fault = match offender.cornered {
        true => format!(
            "is at {}, and the origin is the field's corner; the centre is {centre}{}",
            point(middle(emitter), planar),
            share
                .filter(|_| offender.outside > Some(SOME))
                .map_or(String::new(), |share| format!(". It spends {share}"))
        ),
        false => format!("spends {}, whose centre is {centre}", share.unwrap_or_default()),
    };
    let warn =
        |key: &str, advice: &str| analysis.warn("out-of-field", offender.emitter, key, &format!("{fault}. {advice}"));
    match cure(analysis, offender) {
        Some((stage, change)) => {
            let changed = if stage == 0 { &analysis.system.emitters[offender.route.root] } else { emitter };
            let cure = analysis.edit(changed, &change.flags(changed, planar));
            warn(if emitter.beam.is_some() { "beam" } else { change.key() }, &format!("Try {cure}")).cured_by(cure)
        }
        None if emitter.beam.is_some() => warn("beam", "Keep it within the field with edit-beam --from and --to"),
        None if !offender.route.steps.is_empty() => {
            warn("lifetimeMs", "Shorten its --lifetime, and that of its parent")
        }
        None if !emitter.path.is_empty() => warn("path", "Keep its --path inside the field"),
        None => warn("position", "Move it with --x and --y, and keep its shape, --speed and forces within the field"),
    }
}

/// The gentlest change that is found to work, and the place along the route of the emitter that takes it.
fn cure(analysis: &Analysis, offender: &Offender) -> Option<(usize, Change)> {
    let root = &analysis.system.emitters[offender.route.root];
    let last = offender.route.steps.len();
    let position = middle(root);
    let place = root.path.is_empty().then(|| better_place(analysis, position)).filter(|&place| place != position);
    let is_outside = !analysis.field()(position.map(|part| part as f32), 0.0);
    // Rain starts outside the field on purpose, and needs only to end sooner.
    let flows_in = is_outside && offender.outside.is_some_and(|share| share < 0.9);
    let must_move = last == 0 && place.is_some() && (offender.cornered || is_outside && !flows_in);
    let changes = |stage: usize, place: Option<Vector>| {
        REDUCTIONS.map(|[speed, lifetime]| (stage, Change { place, speed, lifetime })).into_iter()
    };
    let moved = || changes(0, place).filter(|_| place.is_some());
    let mut candidates: Vec<_> = moved().take(if flows_in && !must_move { 0 } else { 1 }).collect();
    candidates.extend(changes(last, None).skip(1).filter(|_| !must_move));
    candidates.extend(changes(0, None).skip(1).filter(|_| last > 0).chain(moved().skip(1)));

    let probe = Probe::new(analysis.system, offender.route, PARTICLES);
    candidates.into_iter().find(|(stage, change)| {
        let mut trial = probe.clone();
        if trial.stage(*stage).beam.is_some() && change.lifetime < 1.0 {
            return false;
        }
        change.apply(trial.stage(*stage));
        outside(analysis, offender.emitter, &trial).map_or(offender.outside.is_none(), |share| share < SOME)
    })
}

/// The centre; or, if the origin seems to have been taken for it, the place that was meant.
fn better_place(analysis: &Analysis, position: Vector) -> Vector {
    let centre = analysis.system.extents().map(|extent| extent / 2.0);
    let axes = || (0..3).filter(|&axis| centre[axis] > 0.0);
    let is_offset = axes().all(|axis| position[axis].abs() < centre[axis] * 0.8) && axes().any(|a| position[a] <= 0.0);
    std::array::from_fn(|axis| centre[axis] + if is_offset && centre[axis] > 0.0 { position[axis] } else { 0.0 })
}

struct Change {
    place: Option<Vector>,
    /// Multiples. That of the speed shortens a beam.
    speed: f64,
    lifetime: f64,
}

impl Change {
    fn apply(&self, emitter: &mut Emitter) {
        if let Some(beam) = &mut emitter.beam {
            let reach = (DVec3::from(beam.to) - DVec3::from(beam.from)) * self.speed;
            let from = self.place.map_or(beam.from.into(), |place| DVec3::from(place) - reach / 2.0);
            beam.from = from.to_array();
            beam.to = (from + reach).to_array();
            return;
        }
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
        if let Some(beam) = after.beam {
            let [from, to] = [beam.from, beam.to].map(|end| end.map(number)[..if planar { 2 } else { 3 }].join(","));
            return format!("--from {from} --to {to}");
        }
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
