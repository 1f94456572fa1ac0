//! An effect, and a log, in plain words.

use crate::store::{Config, Log};
use crate::words;
use particle_core::Effect;
use particle_core::model::Emitter;
use particle_core::ops::Operation;

/// What an effect does, a clause for each part.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Description {
    /// The field and the timeline.
    pub setting: String,
    /// The parameters.
    pub params: Vec<String>,
    /// How a game places it.
    pub placement: Vec<String>,
    /// The global forces, and their bindings.
    pub forces: Vec<String>,
    /// In drawing order.
    pub emitters: Vec<EmitterDescription>,
    /// The links from parents to children.
    pub links: Vec<String>,
}

/// What one emitter does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct EmitterDescription {
    /// Its name.
    pub name: String,
    /// The most of its particles that can be alive at once.
    pub projected: u64,
    /// Its births, its own forces, its look, its material, its light and its bindings.
    pub clauses: Vec<String>,
}

/// Puts an effect in plain words. The wording may change from one release to the next.
pub fn describe(effect: &Effect) -> Description {
    let system = effect.system();
    let planar = system.is_planar();
    let emitter = |(emitter, &projected): (&Emitter, &u64)| {
        let mut clauses = words::emitter(emitter, system);
        clauses.extend(words::forces(&emitter.forces, &system.forces_on(emitter), planar));
        clauses.extend(words::look(&emitter.particle, emitter.beam.is_some(), system));
        clauses.extend(words::material(&emitter.material));
        clauses.extend(words::mesh_style(emitter.resolved(planar)));
        clauses.extend(emitter.light.iter().flat_map(words::light));
        clauses.extend(words::bindings(system, Some(&emitter.name), |_| true));
        EmitterDescription { name: emitter.name.clone(), projected, clauses }
    };
    Description {
        setting: words::setting(system),
        params: system.params.iter().map(|param| words::param(param, system)).collect(),
        placement: words::placement(&system.placement, planar),
        forces: [words::forces(&system.forces, &system.forces, planar), words::bindings(system, None, |_| true)]
            .concat(),
        emitters: system.emitters.iter().zip(&effect.projection().emitters).map(emitter).collect(),
        links: system.sub_emitters.iter().map(|link| words::link(link, system)).collect(),
    }
}

#[derive(serde::Serialize)]
#[doc(hidden)]
pub struct LoggedOperation<'a> {
    /// From 1.
    pub number: usize,
    /// Whether the same command recorded the one before it.
    pub continues: bool,
    pub summary: String,
    pub operation: &'a Operation,
}

/// What each operation after the first `skip` meant when it was recorded.
pub fn describe_log<'a>(
    log: &'a Log,
    config: &Config,
    skip: usize,
) -> impl Iterator<Item = LoggedOperation<'a>> + use<'a> {
    let mut system = config.empty_system();
    log.entries.iter().enumerate().filter_map(move |(index, entry)| {
        let summary = match system.apply(&entry.operation) {
            _ if index < skip => return None,
            Ok(()) => words::operation(&entry.operation, &system),
            Err(error) => format!("skipped, as {error}"),
        };
        Some(LoggedOperation { number: index + 1, continues: entry.continues, summary, operation: &entry.operation })
    })
}
