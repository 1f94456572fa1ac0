//! `cut-off`: a one-shot is still plainly visible when its duration ends.

use super::Finding;
use super::advice::tidy;
use super::analysis::Analysis;
use super::cure::Cure;
use super::graph::Route;
use super::visibility::{FAINT, PLAIN};
use crate::timing::{lifetimes, own_births};
use crate::words::{counted, number};
use particle_core::limits;
use particle_core::model::Emission;

/// The share of an emitter's fullest count that may still be plain to see.
const STRAGGLERS: f32 = 0.1;
/// The share of the picture that its fainter particles may still fill plainly together.
const CLOUD: f32 = 0.01;

pub fn check(analysis: &Analysis) -> Vec<Finding> {
    let Some(end) = analysis.survey.snapshots.last().filter(|_| !analysis.system.looping) else { return Vec::new() };
    let mut plain = vec![0; analysis.visibility.len()];
    let in_field: Vec<_> = analysis.system.emitters.iter().map(|emitter| analysis.share_in_field(emitter)).collect();
    for particle in &analysis.survey.survivors {
        let emitter = particle.emitter as usize;
        let sample = analysis.visibility[emitter].at(particle.life);
        plain[emitter] +=
            usize::from(sample.contrast >= PLAIN && in_field[emitter](particle.position, sample.size) > 0.0);
    }
    let fault = |emitter: usize| {
        let fullest = analysis.survey.parts(emitter).map(|part| part.live).max().unwrap_or(0);
        let part = end.parts[emitter];
        let first = analysis.graph.births(emitter)?[0];
        let noun = if analysis.system.emitters[emitter].beam.is_some() { "beam" } else { "particle" };
        let whole = |count: usize| (count as f32 * analysis.survey.weights[emitter]) as usize;
        let shows = |count| format!("still shows {} when the effect ends", counted(whole(count), noun));
        let fault = if plain[emitter] as f32 > fullest as f32 * STRAGGLERS {
            shows(plain[emitter])
        } else if part.plain > CLOUD {
            shows(part.live)
        } else if first > end.time_ms && analysis.visibility[emitter].most(|sample| sample.contrast) >= FAINT {
            format!("is not born until {} ms, after the effect ends", first.round())
        } else {
            return None;
        };
        Some((emitter, fault, Ending::of(analysis, emitter)?))
    };
    let faults: Vec<_> = analysis.emitting().filter_map(fault).collect();
    // One duration for all, so that following one message does not undo another.
    let longer = faults.iter().filter(|fault| !fault.2.can_stop(end.time_ms)).map(|fault| fault.2.last_death);
    let longer = (longer.fold(0.0, f64::max) / 50.0).ceil() * 50.0;
    let report = |(emitter, fault, ending): &(usize, String, Ending)| {
        let (key, advice, cure) = ending.cure(analysis, longer);
        analysis.warn("cut-off", *emitter, key, &format!("{fault} at {} ms. {advice}", end.time_ms)).cured_by(cure)
    };
    faults.iter().map(report).collect()
}

/// How an emitter's last particles come about.
struct Ending<'a> {
    route: &'a Route,
    /// The first and the last birth of the route's top-level emitter.
    births: [f64; 2],
    last_death: f64,
}

impl<'a> Ending<'a> {
    fn of(analysis: &Analysis<'a>, emitter: usize) -> Option<Self> {
        let route = analysis.graph.routes[emitter].iter().max_by(|a, b| a.births[1].total_cmp(&b.births[1]))?;
        let births = own_births(analysis.system, &analysis.system.emitters[route.root])?;
        let last_death = match analysis.graph.is_complete(emitter) {
            true => route.births[1] + lifetimes(&analysis.system.emitters[emitter])[1],
            false => births[1] + analysis.effect.reach_ms(),
        };
        Some(Self { route, births, last_death })
    }

    /// The latest top-level birth that is over in time.
    fn deadline(&self, duration: f64) -> f64 {
        (duration - (self.last_death - self.births[1])).floor()
    }

    /// Whether stopping sooner is enough, and leaves a fair part of the emission.
    fn can_stop(&self, duration: f64) -> bool {
        let [first, last] = self.births;
        last > first && self.deadline(duration) > first + (last - first) / 5.0
    }

    /// The key to blame, the advice, and the first cure in it.
    fn cure(&self, analysis: &Analysis, longer: f64) -> (&'static str, String, Option<Cure>) {
        let root = &analysis.system.emitters[self.route.root];
        let duration = f64::from(*analysis.system.duration_ms);
        let [first, last] = self.births;
        let stop_by = |time: f64| match root.emission {
            Emission::Rate { .. } => Some(analysis.edit(root, &format!("--stop {time}"))),
            Emission::Burst { interval_ms, .. } => Some(
                analysis.edit(root, &format!("--repeat {}", ((time - first) / interval_ms?.max(1.0)).floor() + 1.0)),
            ),
        };
        let or_loop = format!("or make it a loop with {}", analysis.command("set-timeline --loop true"));
        if let Some(stop) = stop_by(self.deadline(duration)).filter(|_| self.can_stop(duration)) {
            let key = if self.route.steps.is_empty() { "emission" } else { "lifetimeMs" };
            return (key, format!("Stop sooner with {stop}, {or_loop}"), Some(stop));
        }
        let lengthen = analysis.command(&format!("init --keep-log --duration {longer}"));
        let room = tidy(duration - last);
        let (advice, cure) = match stop_by(last) {
            _ if longer > limits::TIME_MS => (format!("Shorten its --lifetime, {or_loop}"), None),
            Some(stop) => (format!("Give it time with {stop} and {lengthen}, {or_loop}"), Some(stop.and(lengthen))),
            None if self.route.steps.is_empty() && room >= root.lifetime_ms / 4.0 => {
                let share = room / lifetimes(root)[1];
                let [lifetime, spread] = [root.lifetime_ms, root.lifetime_spread].map(|ms| number(tidy(ms * share)));
                let spread = if spread == "0" { String::new() } else { format!(" --lifetime-spread {spread}") };
                let shorten = analysis.edit(root, &format!("--lifetime {lifetime}{spread}"));
                (format!("Give it time with {lengthen}, or shorten it with {shorten}"), Some(lengthen))
            }
            None => (format!("Give it time with {lengthen}"), Some(lengthen)),
        };
        ("lifetimeMs", advice, cure)
    }
}
