//! Moves, turns, scales, retimes and recolours an effect, or some of its emitters.

mod aim;
mod bindings;
mod expression;
mod mapping;
mod recolor;
mod rotation;
mod rules;
mod timeline;

pub use bindings::{carry, detach};
pub use mapping::{Finish, Mapping, fallback, rounded};
pub use recolor::{main_color, recolor};
pub use rotation::Rotation;

use crate::error::{Result, Warning, ensure};
use crate::words;
use particle_core::model::{Emitter, Event, Forces, System};

/// An effect after a mapping, with what the mapping could not do exactly.
pub struct Mapped {
    pub system: System,
    pub notes: Vec<String>,
    pub warnings: Vec<Warning>,
}

/// Maps the emitters that are `chosen`. If that is all of them, the global forces and the duration go with them.
pub fn apply(old: &System, chosen: &[bool], mapping: &Mapping) -> Result<Mapped> {
    let is_whole = !chosen.contains(&false);
    let mut detached = old.clone();
    for index in (0..chosen.len()).filter(|&index| chosen[index] && !is_whole) {
        detach(&mut detached, index, false)?;
    }
    let old = &detached;
    let mut new = old.clone();
    if is_whole {
        new.forces = rules::forces(&old.forces, mapping)?;
    }
    for (index, emitter) in old.emitters.iter().enumerate().filter(|&(index, _)| chosen[index]) {
        new.emitters[index] = rules::emitter(emitter, old, mapping)?;
        if emitter.beam.is_none() {
            new.emitters[index].forces = own_forces(emitter, &old.forces, &new.forces, mapping)?;
        }
    }
    let timeline::Overrun { wrapped, cut } = timeline::settle(old, &mut new, chosen, mapping)?;
    for emitter in &new.emitters {
        let start = crate::timing::earliest_time(emitter);
        ensure!(start >= 0.0, "{:?} would start at {} ms; give a later --delay", emitter.name, words::number(start));
    }
    let strays = carry(old, &mut new, chosen, mapping)?;
    let mut mapped = Mapped { system: new, notes: Vec::new(), warnings: Vec::new() };
    if !strays.is_empty() {
        let message = format!("the binding of {} cannot follow exactly; check it with show", words::some(&strays));
        mapped.warnings.push(Warning::new("inexact", message));
    }
    if !wrapped.is_empty() {
        let names = words::names(&wrapped);
        mapped
            .notes
            .push(format!("the times of {names} pass the end of the loop's cycle, and so come round to its start"));
    }
    if !cut.is_empty() {
        let message = format!(
            "the loop's cycle now ends before the births or the path of {} do; lengthen it with init --keep-log \
             --duration, or change their times with edit-emitter",
            words::names(&cut)
        );
        mapped.warnings.push(Warning::new("cut-off", message));
    }
    mapped.explain(old, chosen, mapping);
    Ok(mapped)
}

/// An emitter's forces once it is mapped: its own, and a copy of each global one that is no longer right for it.
fn own_forces(emitter: &Emitter, old_global: &Forces, new_global: &Forces, mapping: &Mapping) -> Result<Forces> {
    // Global colliders and attractors add to an emitter's own, and so cannot be replaced for it.
    let inherited = |global: &Forces| {
        let mut forces = global.clone();
        forces.colliders = None;
        forces.attractors = None;
        forces
    };
    let mut whole = inherited(old_global);
    whole.overlay(&emitter.forces);
    let wanted = rules::forces(&whole, mapping)?;
    let mut own = wanted.changed_from(&inherited(new_global));
    let wanted = serde_json::to_value(&wanted)?;
    let mut kept = serde_json::to_value(&emitter.forces)?;
    kept.as_object_mut().into_iter().flatten().for_each(|(key, value)| value.clone_from(&wanted[key]));
    own.overlay(&serde_json::from_value(kept)?);
    Ok(own)
}

impl Mapped {
    fn explain(&mut self, old: &System, chosen: &[bool], mapping: &Mapping) {
        let is_whole = !chosen.contains(&false);
        let emitters = || old.emitters.iter().zip(chosen).filter(|(_, chosen)| **chosen).map(|(emitter, _)| emitter);
        let named = |test: &dyn Fn(&Emitter) -> bool| {
            Vec::from_iter(emitters().filter(|it| test(it)).map(|it| it.name.clone()))
        };
        let turns = !mapping.rotation.is_none();
        let moves = turns || mapping.point(glam::DVec3::ZERO) != glam::DVec3::ZERO;

        let felt = |emitter: &Emitter| if emitter.beam.is_some() { Forces::default() } else { old.forces_on(emitter) };
        let turbulent = named(&|emitter| felt(emitter).turbulence.is_some_and(|it| it.amplitude != 0.0));
        if moves && !turbulent.is_empty() {
            let names = words::names(&turbulent);
            self.notes.push(format!(
                "the turbulence pattern is fixed to the field, so {names} will meet other eddies, as strong"
            ));
        }
        if turns && emitters().any(|emitter| felt(emitter).gravity.is_some_and(|gravity| gravity != 0.0)) {
            self.notes.push("gravity keeps its direction; wind and colliders turn with the effect".into());
        }
        let swaying = named(&|emitter| felt(emitter).sway.is_some_and(|it| it.amplitude != 0.0));
        if turns && !swaying.is_empty() {
            self.notes.push(format!("the sway of {} stays level", words::names(&swaying)));
        }
        let rolling = named(&|emitter| aim::keeps_roll(emitter, mapping));
        if !rolling.is_empty() {
            let names = words::names(&rolling);
            self.notes.push(format!("the particles of {names} point as they did, but keep their sides level"));
        }
        if !is_whole && (old.forces.colliders.is_some() || old.forces.attractors.is_some()) {
            self.notes.push("the global colliders and attractors stay as they are".into());
        }
        let is_chosen = |name: &str| emitters().any(|emitter| emitter.name == name);
        let left = old.sub_emitters.iter().filter(|link| is_chosen(&link.parent) && !is_chosen(&link.emitter));
        let left: std::collections::BTreeSet<_> = left.map(|link| link.emitter.clone()).collect();
        if !left.is_empty() {
            self.notes.push(format!(
                "the children {} follow their parents, but are not changed",
                words::names(&Vec::from_iter(left))
            ));
        }

        let mut unturned: Vec<_> = emitters()
            .flat_map(|emitter| {
                rules::unturned(emitter, mapping).into_iter().map(|part| format!("the {part} of {:?}", emitter.name))
            })
            .collect();
        if is_whole {
            unturned
                .extend(rules::unturned_forces(&old.forces, mapping).iter().map(|part| format!("the global {part}")));
        }
        if turns && !unturned.is_empty() {
            let message =
                format!("{} cannot turn freely, and so will line up with the nearest axes", words::some(&unturned));
            self.warnings.push(Warning::new("inexact", message));
        }
        let pictures = named(&|emitter| emitter.extent.image.is_some());
        if turns && !pictures.is_empty() {
            let cure = "turn the PNG itself, and give it to edit-emitter --image";
            let message = format!("the picture of {} cannot turn, and stays upright; {cure}", words::names(&pictures));
            self.warnings.push(Warning::new("inexact", message));
        }
        let has_both = |emitter: &Emitter| {
            let links = || old.sub_emitters.iter().filter(|link| link.emitter == emitter.name);
            links().any(|link| link.event() == Event::Step) && links().any(|link| link.event() != Event::Step)
        };
        let mixed = named(&has_both);
        if mapping.time != 1.0 && !mixed.is_empty() {
            let message = format!(
                "one amount serves {} on step and on another trigger, so it is kept, and the trail has another \
                 density; give each trigger its own child with copy-emitter",
                words::names(&mixed)
            );
            self.warnings.push(Warning::new("inexact", message));
        }
    }
}
