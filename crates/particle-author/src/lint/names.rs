//! `missing-sprite` and `duplicate-name`: names that lead nowhere, or to two places.

use super::Finding;
use super::analysis::Analysis;
use particle_render::SpriteProblem;

pub fn check(analysis: &Analysis, problems: &[SpriteProblem]) -> Vec<Finding> {
    let emitters = &analysis.system.emitters;
    let mut findings = Vec::new();
    for problem in problems {
        let mut users = (0..emitters.len()).filter(|&it| emitters[it].particle.sprite.as_ref() == Some(&problem.name));
        let Some(first) = users.next() else { continue };
        let subject = match users.count() {
            0 => "is".into(),
            more => format!("and {more} more are"),
        };
        let message = format!("{subject} drawn as the default disc: {}", problem.reason);
        findings.push(analysis.warn("missing-sprite", first, "particle/sprite", &message));
    }
    for (index, emitter) in emitters.iter().enumerate() {
        if emitters[..index].iter().any(|earlier| earlier.name == emitter.name) {
            let message = "is the name of two emitters, and links reach only the first; rename one";
            findings.push(analysis.warn("duplicate-name", index, "name", message));
        }
    }
    findings
}
