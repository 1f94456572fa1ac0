//! `idle-link`: a link never fires.

use super::Finding;
use super::case::Case;
use super::family::{amount, has_colliders};
use super::obstacle::Obstacle;
use super::probe::Probe;
use crate::json::Fault;
use crate::script::named;
use crate::words;
use particle_core::limits;
use particle_core::model::{Event, Link};
use std::collections::HashMap;

/// The particles that must all miss before a parent is said never to hit.
const THROWS: u32 = 512;

pub fn check(case: &Case) -> Vec<Finding> {
    let mut misses = HashMap::new();
    let judge = |(index, link): (usize, &Link)| {
        let (key, cause) = match case.family.ends[index] {
            None => unknown(case, link),
            Some(ends) => blocked(case, link, ends).or_else(|| {
                let never_hits = link.event() == Event::Collision
                    && !is_seen_to_fire(case, link, ends[1])
                    && *misses.entry(ends[0]).or_insert_with(|| always_misses(case, ends[0]));
                never_hits.then(|| {
                    let vague = "Raise its --lifetime or --speed, aim it at one, or move the collider";
                    let cure = obstruct(case, ends[0]).unwrap_or(vague.into());
                    ("trigger", format!("none of its particles reaches a collider. {cure}"))
                })
            })?,
        };
        let message = format!("the link from {:?} to {:?} never fires: {cause}", link.parent, link.emitter);
        Some(Finding::warning("idle-link", Fault::new(format!("/subEmitters/{index}/{key}"), message)))
    };
    case.system.sub_emitters.iter().enumerate().filter_map(judge).collect()
}

fn unknown(case: &Case, link: &Link) -> (&'static str, String) {
    let has_parent = case.system.emitter(&link.parent).is_some();
    let (key, name) = if has_parent { ("emitter", &link.emitter) } else { ("parent", &link.parent) };
    (key, words::unknown_emitter(name, case.system))
}

/// The key to blame, and the cause and cure, if the system alone shows that the link is idle.
fn blocked(case: &Case, link: &Link, [parent, child]: [usize; 2]) -> Option<(&'static str, String)> {
    let (emitters, routes) = (&case.system.emitters, &case.family.routes[parent]);
    let ends = format!("{} {}", named("--parent", &link.parent), named("--emitter", &link.emitter));
    let this = format!("{ends} --on {}", words::name_of(link.event()));
    let remove = case.command(&format!("remove-subemitter {this}"));
    Some(match amount(&emitters[child]) {
        _ if link.probability.is_some_and(|chance| chance <= 0.0) => {
            let raise = case.command(&format!("add-subemitter {this} --probability 0.5"));
            ("probability", format!("its probability is 0. Try {raise}"))
        }
        (flag, ..=0.0) => {
            ("emitter", format!("the child's {flag} is 0. Try {}", case.edit(&emitters[child], &format!("{flag} 10"))))
        }
        _ if link.event() == Event::Collision && !has_colliders(case.system, &emitters[parent]) => {
            let vague = "Set its particles moving with --speed or a force, and put add-collider in their way";
            ("trigger", format!("there is nothing to hit. {}", obstruct(case, parent).unwrap_or(vague.into())))
        }
        _ if routes.is_empty() && descends_from(case, parent, child) => (
            "parent",
            format!(
                "it closes a cycle in which every emitter is a child, so none starts. Break it with {remove}, or \
                 link another emitter into it"
            ),
        ),
        _ if routes.is_empty() && case.system.is_child(&link.parent) => {
            ("parent", "the parent is itself a child that is never triggered. Mend the link to it".into())
        }
        _ if routes.is_empty() => {
            ("parent", "the parent never emits. Give it a --rate or --burst within the duration".into())
        }
        _ if routes[0].steps.len() >= usize::from(limits::GENERATION) => (
            "parent",
            format!(
                "chains stop after {} generations. Link the child to an earlier one, or try {remove}",
                limits::GENERATION
            ),
        ),
        _ => return None,
    })
}

/// Advises a collider that the parent's particles were seen to hit.
fn obstruct(case: &Case, parent: usize) -> Option<String> {
    let flags = Obstacle::find(case, parent)?.flags(case.system.is_planar());
    let add = format!("add-collider {} {flags}", named("--emitter", &case.system.emitters[parent].name));
    Some(format!("Put one in their way, such as {}", case.command(&add)))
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
