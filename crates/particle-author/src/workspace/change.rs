//! The report of a change.

use crate::ceiling::{Load, SceneCost};
use crate::draft::Draft;
use crate::words;
use particle_core::model::System;
use particle_core::ops::Operation;

/// What a change did, or in a dry run would do.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Change {
    /// What was understood, in plain words.
    pub summary: Vec<String>,
    /// What the effect then is, in a few lines.
    #[doc(hidden)]
    pub overview: Vec<String>,
    /// The operations that it added to the log.
    pub recorded: Vec<Operation>,
    /// How many the log then holds.
    pub operation_count: usize,
    /// The most particles that can then be alive at once.
    pub projected: u64,
    /// The most that may be.
    pub budget: u64,
    /// The same for triangles and lights.
    pub scene_cost: SceneCost,
}

impl Change {
    pub(super) fn of(draft: Draft, load: Load) -> Self {
        let ceiling = draft.config.ceiling();
        Self {
            operation_count: draft.log.entries.len() + draft.recorded.len(),
            budget: ceiling.particles,
            scene_cost: ceiling.scene_cost(load),
            overview: overview(&draft.system),
            summary: draft.said,
            recorded: draft.recorded,
            projected: load.particles,
        }
    }
}

fn overview(system: &System) -> Vec<String> {
    /// Any more are only counted.
    const NAMED: usize = 16;
    let mut names: Vec<_> = system.emitters.iter().take(NAMED).map(|emitter| format!("{:?}", emitter.name)).collect();
    names.extend((system.emitters.len() > NAMED).then(|| format!("{} more", system.emitters.len() - NAMED)));
    let mut lines = vec![words::setting(system)];
    let emitters = words::counted(system.emitters.len(), "emitter");
    lines.extend((!names.is_empty()).then(|| format!("{emitters}: {}", words::list(&names, "and"))));
    let others = [(system.sub_emitters.len(), "link"), (system.params.len(), "parameter")];
    let others: Vec<_> =
        others.iter().filter(|it| it.0 > 0).map(|&(count, noun)| words::counted(count, noun)).collect();
    lines.extend((!others.is_empty()).then(|| words::list(&others, "and")));
    lines
}
