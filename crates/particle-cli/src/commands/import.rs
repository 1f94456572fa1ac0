use crate::ceiling::Load;
use crate::console::{Reply, failure};
use crate::draft::Draft;
use crate::store::{Inspection, Settings, has_sprite_beside};
use crate::transaction::{Start, Transaction};
use crate::{Context, script, words};
use anyhow::Result;
use particle_core::model::System;
use particle_core::ops::Operation;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Import {
    /// The system.json to import; it is only read
    file: PathBuf,
}

impl Import {
    pub fn run(self, context: &mut Context, dry_run: bool) -> Result<Reply> {
        let inspection = Inspection::open(&self.file).map_err(|fault| fault.error(&self.file))?;
        let mut system = inspection.playable(&mut context.warnings)?.system().clone();
        if system.is_planar() != context.tool.is_planar() {
            let (file, sibling) = (self.file.display(), context.tool.sibling());
            return Err(failure(
                "bad-file",
                format!("{file} is a {}D effect; use {sibling} import", system.dimensions),
            ));
        }
        Transaction::run(context, Start::Afresh, dry_run, |draft| {
            draft.config.guard_inputs().check(&self.file)?;
            for stranger in inspection.strangers.iter().filter(|stranger| !stranger.typo) {
                draft.warn("unknown-key", format!("{}, so it is not imported", stranger.fault.in_file(&self.file)));
            }
            self.warn_of_sprites(&system, draft);
            make_names_unique(&mut system, draft);
            draft.restart();
            draft.configure(settings(&system))?;
            if system.prewarm {
                draft.adopt(Operation::SetTimeline { looping: system.looping, prewarm: Some(true) })?;
            }
            script::operations(&system).into_iter().try_for_each(|operation| draft.adopt(operation))?;
            accept_load(draft);
            let emitters = words::counted(system.emitters.len(), "emitter");
            draft.said.push(format!("imported {emitters} from {}; show describes them", self.file.display()));
            draft.said.push(format!("{} now holds {}", draft.config.path.display(), words::setting(&system)));
            Ok(())
        })
    }

    /// Sprites are named relative to `system.json`, so moving the effect leaves them behind.
    fn warn_of_sprites(&self, system: &System, draft: &mut Draft) {
        let destination = draft.config.system_path();
        let names: std::collections::BTreeSet<_> =
            system.emitters.iter().flat_map(|emitter| &emitter.particle.sprite).collect();
        for name in names
            .into_iter()
            .filter(|name| has_sprite_beside(&self.file, name) && !has_sprite_beside(&destination, name))
        {
            let (from, to) = (self.file.display(), destination.display());
            draft.warn("missing-sprite", format!("the sprite {name:?} is beside {from}; copy it beside {to}"));
        }
    }
}

/// Lets in an effect that is over budget, since editing is the only way to turn it down. It cannot then be raised.
fn accept_load(draft: &mut Draft) {
    let ceiling = draft.config.ceiling();
    draft.before = ceiling.load(&draft.system);
    for excess in ceiling.excesses(&draft.system, draft.before, Load::default()) {
        draft.warn("over-budget", format!("it is imported to be turned down, and fails validate until then: {excess}"));
    }
}

fn settings(system: &System) -> Settings {
    let [width, height, depth] = system.extents().map(|extent| Some(extent as u32));
    let (duration_ms, fps, looping) = (Some(*system.duration_ms), Some(*system.fps), Some(system.looping));
    Settings {
        width,
        height,
        depth: depth.filter(|_| !system.is_planar()),
        duration_ms,
        fps,
        looping,
        background: None,
    }
}

/// A file may hold two emitters of one name, but in a log the second would replace the first.
fn make_names_unique(system: &mut System, draft: &mut Draft) {
    for index in 0..system.emitters.len() {
        let name = system.emitters[index].name.clone();
        if system.emitters[..index].iter().any(|earlier| earlier.name == name) {
            let unique = (2..).map(|number| format!("{name}-{number}")).find(|name| system.emitter(name).is_none());
            system.emitters[index].name = unique.unwrap_or_default();
            draft.warn(
                "duplicate-name",
                format!("a second emitter named {name:?} is now {:?}", system.emitters[index].name),
            );
        }
    }
}
