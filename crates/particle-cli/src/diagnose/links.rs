//! Names that lead nowhere.

use super::Finding;
use crate::json::Fault;
use crate::words;
use particle_core::model::{Emitter, System};
use particle_render::SpriteProblem;

pub fn references(system: &System, problems: &[SpriteProblem]) -> Vec<Finding> {
    let mut findings = Vec::new();
    for problem in problems {
        let uses = |emitter: &Emitter| emitter.particle.sprite.as_ref() == Some(&problem.name);
        let Some((index, emitter)) = system.emitters.iter().enumerate().find(|(_, emitter)| uses(emitter)) else {
            continue;
        };
        let message = format!("{:?} is drawn as the default disc: {}", emitter.name, problem.reason);
        findings.push(Finding::warning(
            "missing-sprite",
            Fault::new(format!("/emitters/{index}/particle/sprite"), message),
        ));
    }
    for (index, link) in system.sub_emitters.iter().enumerate() {
        for (key, name) in [("parent", &link.parent), ("emitter", &link.emitter)] {
            if system.emitter(name).is_none() {
                let message = format!("the link never fires: {}", words::unknown_emitter(name, system));
                findings
                    .push(Finding::warning("idle-link", Fault::new(format!("/subEmitters/{index}/{key}"), message)));
            }
        }
    }
    for (index, emitter) in system.emitters.iter().enumerate() {
        if system.emitters[..index].iter().any(|earlier| earlier.name == emitter.name) {
            let message =
                format!("two emitters are named {:?}, and links reach only the first; rename one", emitter.name);
            findings.push(Finding::warning("duplicate-name", Fault::new(format!("/emitters/{index}/name"), message)));
        }
    }
    findings
}
