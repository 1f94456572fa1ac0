//! `idle-link`: a link never fires.

use super::Finding;
use super::analysis::Analysis;
use super::cure::Cure;
use super::graph::{amount, has_colliders};
use super::obstacle::Obstacle;
use super::probe::Probe;
use crate::error::Fault;
use crate::shell::named;
use crate::{rebuild, words};
use particle_core::limits;
use particle_core::model::{Event, Link, Place};
use std::collections::HashMap;

/// The particles that must all miss before a parent is said never to hit.
const TRIALS: u32 = 512;

/// Why a link never fires.
struct Cause {
    /// The key to blame.
    key: &'static str,
    words: String,
    cure: Option<Cure>,
}

impl Cause {
    fn new(key: &'static str, words: impl Into<String>) -> Self {
        Self { key, words: words.into(), cure: None }
    }

    /// Adds the cure, and a sentence that leads up to it.
    fn advising(self, lead: &str, cure: Cure) -> Self {
        Self { words: format!("{}. {lead} {cure}", self.words), cure: Some(cure), ..self }
    }
}

pub fn check(analysis: &Analysis) -> Vec<Finding> {
    let mut misses = HashMap::new();
    let judge = |(index, link): (usize, &Link)| {
        let Cause { key, words, cure } = match analysis.graph.ends[index] {
            None => unknown(analysis, link),
            Some(ends) => blocked(analysis, link, ends).or_else(|| {
                let never_hits = link.event() == Event::Collision
                    && !is_seen_to_fire(analysis, link, ends[1])
                    && *misses.entry(ends[0]).or_insert_with(|| always_misses(analysis, ends[0]));
                let otherwise = "Raise its --lifetime or --speed, aim it at one, or move the collider";
                never_hits
                    .then(|| unobstructed(analysis, ends[0], "none of its particles reaches a collider", otherwise))
            })?,
        };
        let message = format!("the link from {:?} to {:?} never fires: {words}", link.parent, link.emitter);
        Some(Finding::warning("idle-link", Fault::new(format!("/subEmitters/{index}/{key}"), message)).cured_by(cure))
    };
    analysis.system.sub_emitters.iter().enumerate().filter_map(judge).collect()
}

fn unknown(analysis: &Analysis, link: &Link) -> Cause {
    let has_parent = analysis.system.emitter(&link.parent).is_some();
    let (key, name) = if has_parent { ("emitter", &link.emitter) } else { ("parent", &link.parent) };
    Cause::new(key, words::unknown_emitter(name, analysis.system))
}

/// The cause, if the system alone shows that the link is idle.
fn blocked(analysis: &Analysis, link: &Link, [parent, child]: [usize; 2]) -> Option<Cause> {
    let emitters = &analysis.system.emitters;
    let routes = &analysis.graph.routes[parent];
    let ends = format!("{} {}", named("--parent", &link.parent), named("--emitter", &link.emitter));
    let remove = analysis.command(&format!("remove-subemitter {ends} --on {}", words::name_of(link.event())));
    Some(match amount(&emitters[child]) {
        _ if link.probability.is_some_and(|chance| chance <= 0.0) => {
            let mut raised = link.clone();
            raised.probability = Some(0.5);
            Cause::new("probability", "its probability is 0")
                .advising("Try", analysis.command(&rebuild::link_command(&raised)))
        }
        (flag, ..=0.0) => Cause::new("emitter", format!("the child's {flag} is 0"))
            .advising("Try", analysis.edit(&emitters[child], &format!("{flag} 10"))),
        _ if link.event() == Event::Collision && emitters[parent].beam.is_some() => {
            let mut landing = Link::new(&link.parent, Event::Step, &link.emitter);
            landing.place = Some(Place::End);
            Cause::new("trigger", "a beam never collides").advising(
                "For sparks where it lands, try",
                remove.and(analysis.command(&rebuild::link_command(&landing))),
            )
        }
        _ if link.event() == Event::Collision && !has_colliders(analysis.system, &emitters[parent]) => {
            let otherwise = "Set its particles moving with --speed or a force, and put add-collider in their way";
            unobstructed(analysis, parent, "there is nothing to hit", otherwise)
        }
        _ if routes.is_empty() && descends_from(analysis, parent, child) => {
            Cause::new("parent", "it closes a cycle in which every emitter is a child, so none starts")
                .advising("Link another emitter into it, or break it with", remove)
        }
        _ if routes.is_empty() && analysis.system.is_child(&link.parent) => {
            Cause::new("parent", "the parent is itself a child that is never triggered. Mend the link to it")
        }
        _ if routes.is_empty() => {
            Cause::new("parent", "the parent never emits. Give it a --rate or --burst within the duration")
        }
        _ if routes[0].steps.len() >= usize::from(limits::GENERATION) => {
            Cause::new("parent", format!("chains stop after {} generations", limits::GENERATION))
                .advising("Link the child to an earlier one, or try", remove)
        }
        _ => return None,
    })
}

/// Advises a collider that the parent's particles were seen to hit, if one is found.
fn unobstructed(analysis: &Analysis, parent: usize, cause: &str, otherwise: &str) -> Cause {
    let Some(obstacle) = Obstacle::find(analysis, parent) else {
        return Cause::new("trigger", format!("{cause}. {otherwise}"));
    };
    let emitter = named("--emitter", &analysis.system.emitters[parent].name);
    let add = analysis.command(&format!("add-collider {emitter} {}", obstacle.flags(analysis.system.is_planar())));
    Cause::new("trigger", cause).advising("Put one in their way, such as", add)
}

fn descends_from(analysis: &Analysis, emitter: usize, ancestor: usize) -> bool {
    let mut found = vec![false; analysis.system.emitters.len()];
    let mut pending = vec![ancestor];
    while let Some(next) = pending.pop().filter(|_| !found[emitter]) {
        if !std::mem::replace(&mut found[next], true) {
            pending.extend(analysis.graph.ends.iter().flatten().filter(|ends| ends[0] == next).map(|ends| ends[1]));
        }
    }
    found[emitter]
}

/// Whether the child was alive in the play, with no other link to account for it.
fn is_seen_to_fire(analysis: &Analysis, link: &Link, child: usize) -> bool {
    let links = analysis.system.sub_emitters.iter().filter(|other| other.emitter == link.emitter);
    analysis.survey.parts(child).next().is_some() && links.count() == 1
}

fn always_misses(analysis: &Analysis, parent: usize) -> bool {
    let hits = |route| Probe::new(analysis.system, route, TRIALS).events(Event::Collision, &analysis.budget);
    let mut routes = analysis.graph.routes[parent].iter();
    analysis.graph.is_complete(parent) && routes.all(|route| hits(route).is_some_and(|hits| hits.is_empty()))
}
