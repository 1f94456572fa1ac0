use super::movable;
use crate::draft::Draft;
use crate::error::{Error, Result};
use crate::flags::Fields;
use crate::shell::named;
use crate::words;
use particle_core::model::{Emitter, Forces, Vector};
use particle_core::ops::Operation;

const UP: Vector = [0.0, 1.0, 0.0];
const DOWN: Vector = [0.0, -1.0, 0.0];

#[derive(clap::Args)]
pub struct SetForces {
    /// The emitter whose forces change; they replace the global ones, force by force [default: the global forces]
    #[arg(long, value_name = "NAME", alias = "name")]
    emitter: Option<String>,
    #[command(flatten)]
    fields: Fields<Forces>,
}

impl SetForces {
    pub fn change(self, draft: &mut Draft) -> Result<()> {
        let emitter = movable(draft, self.emitter)?;
        let mut given = Forces::default();
        self.fields.write(&mut given, &draft.system)?;
        if given == Forces::default() {
            return Err(Error::usage("name a force to set, such as --gravity -6; unset clears one"));
        }
        let has_axis = self.fields.has("gravity-dir");
        let mut forces = given.clone();
        if given.gravity.is_some() && !has_axis && in_force(draft, &emitter).gravity_dir.is_none() {
            forces.gravity_dir = Some(UP);
            if emitter.is_none() {
                keep_default_directions(draft)?;
            }
        }
        let followed = followed_bindings(emitter.as_deref(), draft);
        draft.record(Operation::SetForces { emitter: emitter.clone(), forces: Box::new(forces) })?;
        warn_of_lost_bindings(emitter.as_deref(), &followed, draft);
        if emitter.is_none() && has_axis {
            say_gravity_of_followers(draft);
        }

        let now = in_force(draft, &emitter);
        let rises = |&gravity: &f64| gravity * now.gravity_dir.unwrap_or(DOWN)[1] > 0.0;
        if let Some(gravity) = given.gravity.filter(rises).filter(|_| !has_axis) {
            let cure = format!("use --gravity {} to pull down, or --wind if a rise is meant", -gravity);
            draft.warn("gravity-up", format!("--gravity {gravity} pulls up; {cure}"));
        }
        if given.radial.is_some() || given.orbit.is_some() {
            warn_of_cancelled_radial(draft, &emitter);
        }
        super::warn_of_unmet(&self.fields, &now, draft)
    }
}

/// The pointers of the global bindings that reach an emitter.
pub(super) fn followed_bindings(emitter: Option<&str>, draft: &Draft) -> Vec<String> {
    let Some(emitter) = emitter.and_then(|name| draft.system.emitter(name)) else { return Vec::new() };
    let reaches = |key: &str| matches!(key, "colliders" | "attractors") || !emitter.forces.has(key);
    let pointers = draft.system.bindings.iter().map(|binding| binding.field.clone());
    pointers.filter(|pointer| pointer.split('/').nth(2).is_some_and(reaches)).collect()
}

/// Warns of those that it `followed`, and that a force of its own now replaces.
pub(super) fn warn_of_lost_bindings(emitter: Option<&str>, followed: &[String], draft: &mut Draft) {
    let kept = followed_bindings(emitter, draft);
    for pointer in followed.iter().filter(|pointer| !kept.contains(pointer)) {
        let name = emitter.unwrap_or_default();
        let global = words::field_of(None, pointer);
        let cure = "to keep it driven, bind that with --emitter too";
        draft.warn("unbound", format!("{name:?} now has its own force in place of {global}, which is bound; {cure}"));
    }
}

/// Gives a gravity that is about to be set the axis that `set-forces` would.
pub(super) fn assume_axis(emitter: &Option<String>, draft: &mut Draft) -> Result<()> {
    if in_force(draft, emitter).gravity_dir.is_some() {
        return Ok(());
    }
    if emitter.is_none() {
        keep_default_directions(draft)?;
    }
    let mut forces = Forces::default();
    forces.gravity_dir = Some(UP);
    draft.adopt(Operation::SetForces { emitter: emitter.clone(), forces: Box::new(forces) })
}

/// Warns where a change to an emitter's forces, or to the global ones, has left an orbit that cancels the radial force.
fn warn_of_cancelled_radial(draft: &mut Draft, changed: &Option<String>) {
    let cancels = |forces: Forces| {
        let both = [forces.radial, forces.orbit].iter().all(|force| force.is_some_and(|force| force != 0.0));
        both && forces.orbit_spiral.is_none()
    };
    let system = &draft.system;
    // An emitter that sets both has had its own warning.
    let inherits = |emitter: &&Emitter| emitter.forces.radial.is_none() || emitter.forces.orbit.is_none();
    let mut heirs = system.emitters.iter().filter(inherits).filter(|_| changed.is_none());
    if cancels(in_force(draft, changed)) || heirs.any(|emitter| cancels(system.forces_on(emitter))) {
        let scope = changed.as_ref().map_or(String::new(), |name| format!(" {}", named("--emitter", name)));
        let cause = "--orbit does not turn the speed that --radial gives, so over a lap the push cancels out";
        let command = format!("`set-forces{scope} --orbit-spiral{}`", draft.config.flag());
        draft
            .warn("no-spiral", format!("{cause}; for a spiral, use {command}; --orbit-spiral false keeps it as it is"));
    }
}

pub(super) fn in_force(draft: &Draft, emitter: &Option<String>) -> Forces {
    words::forces_in(&draft.system, emitter.as_deref())
}

/// The emitters with their own gravity and no direction for it.
pub(super) fn followers(draft: &Draft) -> Vec<String> {
    let emitters = draft.system.emitters.iter();
    let following = emitters.filter(|emitter| emitter.forces.gravity.is_some() && emitter.forces.gravity_dir.is_none());
    following.map(|emitter| emitter.name.clone()).collect()
}

pub(super) fn say_gravity_of_followers(draft: &mut Draft) {
    for name in followers(draft) {
        let pull = words::gravity(&in_force(draft, &Some(name.clone())), draft.dimensions.is_planar());
        draft.said.push(format!("{name:?} follows the global direction: {pull}"));
    }
}

/// Spells out the file's default direction wherever it is relied on, so that a new global axis turns nothing over.
fn keep_default_directions(draft: &mut Draft) -> Result<()> {
    followers(draft).into_iter().try_for_each(|name| {
        let mut forces = Forces::default();
        forces.gravity_dir = Some(DOWN);
        draft.record(Operation::SetForces { emitter: Some(name), forces: Box::new(forces) })
    })
}
