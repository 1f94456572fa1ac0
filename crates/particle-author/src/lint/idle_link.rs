//! `idle-link`: a link never fires.

use super::Finding;
use super::case::Case;
use super::cure::Cure;
use super::family::{amount, has_colliders};
use super::obstacle::Obstacle;
use super::probe::Probe;
use crate::error::Fault;
use crate::shell::named;
use crate::{rebuild, words};
use particle_core::limits;
use particle_core::model::{Event, Link};
use std::collections::HashMap;

/// The particles that must all miss before a parent is said never to hit.
const THROWS: u32 = 512;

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

pub fn check(case: &Case) -> Vec<Finding> {
    let mut misses = HashMap::new();
    let judge = |(index, link): (usize, &Link)| {
        let Cause { key, words, cure } = match case.family.ends[index] {
            None => unknown(case, link),
            Some(ends) => blocked(case, link, ends).or_else(|| {
                let never_hits = link.event() == Event::Collision
                    && !is_seen_to_fire(case, link, ends[1])
                    && *misses.entry(ends[0]).or_insert_with(|| always_misses(case, ends[0]));
                let otherwise = "Raise its --lifetime or --speed, aim it at one, or move the collider";
                never_hits.then(|| unobstructed(case, ends[0], "none of its particles reaches a collider", otherwise))
            })?,
        };
        let message = format!("the link from {:?} to {:?} never fires: {words}", link.parent, link.emitter);
        Some(Finding::warning("idle-link", Fault::new(format!("/subEmitters/{index}/{key}"), message)).cured_by(cure))
    };
    case.system.sub_emitters.iter().enumerate().filter_map(judge).collect()
}

fn unknown(case: &Case, link: &Link) -> Cause {
    let has_parent = case.system.emitter(&link.parent).is_some();
    let (key, name) = if has_parent { ("emitter", &link.emitter) } else { ("parent", &link.parent) };
    Cause::new(key, words::unknown_emitter(name, case.system))
}

/// The cause, if the system alone shows that the link is idle.
fn blocked(case: &Case, link: &Link, [parent, child]: [usize; 2]) -> Option<Cause> {
    let emitters = &case.system.emitters;
    let routes = &case.family.routes[parent];
    let ends = format!("{} {}", named("--parent", &link.parent), named("--emitter", &link.emitter));
    let remove = case.command(&format!("remove-subemitter {ends} --on {}", words::name_of(link.event())));
    Some(match amount(&emitters[child]) {
        _ if link.probability.is_some_and(|chance| chance <= 0.0) => {
            let mut raised = link.clone();
            raised.probability = Some(0.5);
            Cause::new("probability", "its probability is 0")
                .advising("Try", case.command(&rebuild::link_command(&raised)))
        }
        (flag, ..=0.0) => Cause::new("emitter", format!("the child's {flag} is 0"))
            .advising("Try", case.edit(&emitters[child], &format!("{flag} 10"))),
        _ if link.event() == Event::Collision && !has_colliders(case.system, &emitters[parent]) => {
            let otherwise = "Set its particles moving with --speed or a force, and put add-collider in their way";
            unobstructed(case, parent, "there is nothing to hit", otherwise)
        }
        _ if routes.is_empty() && descends_from(case, parent, child) => {
            Cause::new("parent", "it closes a cycle in which every emitter is a child, so none starts")
                .advising("Link another emitter into it, or break it with", remove)
        }
        _ if routes.is_empty() && case.system.is_child(&link.parent) => {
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
fn unobstructed(case: &Case, parent: usize, cause: &str, otherwise: &str) -> Cause {
    let Some(obstacle) = Obstacle::find(case, parent) else {
        return Cause::new("trigger", format!("{cause}. {otherwise}"));
    };
    let emitter = named("--emitter", &case.system.emitters[parent].name);
    let add = case.command(&format!("add-collider {emitter} {}", obstacle.flags(case.system.is_planar())));
    Cause::new("trigger", cause).advising("Put one in their way, such as", add)
}

fn descends_from(case: &Case, emitter: usize, ancestor: usize) -> bool {
    let (mut found, mut pending) = (vec![false; case.system.emitters.len()], vec![ancestor]);
    while let Some(next) = pending.pop().filter(|_| !found[emitter]) {
        if !std::mem::replace(&mut found[next], true) {
            pending.extend(case.family.ends.iter().flatten().filter(|ends| ends[0] == next).map(|ends| ends[1]));
        }
    }
    found[emitter]
}

/// Whether the child was alive in the play, with no other link to account for it.
fn is_seen_to_fire(case: &Case, link: &Link, child: usize) -> bool {
    let links = case.system.sub_emitters.iter().filter(|other| other.emitter == link.emitter);
    case.survey.parts(child).next().is_some() && links.count() == 1
}

fn always_misses(case: &Case, parent: usize) -> bool {
    let hits = |route| Probe::new(case.system, route, THROWS).events(Event::Collision, &case.purse);
    let mut routes = case.family.routes[parent].iter();
    case.family.is_complete(parent) && routes.all(|route| hits(route).is_some_and(|hits| hits.is_empty()))
}
