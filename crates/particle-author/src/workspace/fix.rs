//! Applies the cures that lint advises.

use super::Change;
use crate::draft::Draft;
use crate::error::{Result, Warning};
use crate::lint::{Finding, Lint};
use crate::script::Parser;
use crate::store::{self, Inspection};
use particle_core::Effect;
use std::collections::HashMap;
use std::path::Path;

/// The most times that the effect is linted again.
const ROUNDS: usize = 24;
/// The most times that one finding is treated. A cure is an estimate, and may fall just short.
const TRIES: u32 = 2;

/// Each round treats the findings of one code and then looks again, since one cure often changes what others need.
pub fn apply_cures(lint: &Lint, draft: &mut Draft) {
    let mut lint = lint.clone();
    lint.authored_budget = lint.authored_budget.or(draft.config.budget());
    let system_path = draft.config.system_path();
    let folder = system_path.parent().unwrap_or(Path::new(""));
    let mut parser = Parser::new(draft.dimensions);
    let mut tries = HashMap::new();
    for _ in 0..ROUNDS {
        let Ok(effect) = Effect::new(&draft.system) else { return };
        let mut findings = lint.effect(&effect, folder).findings;
        let key = |finding: &Finding| (finding.code, finding.fault.pointer.clone());
        findings.retain(|it| !it.cure.is_empty() && !lint.allows(it.code) && tries.get(&key(it)) != Some(&TRIES));
        let Some(code) = findings.first().map(|finding| finding.code) else { return };
        for finding in findings.iter().filter(|finding| finding.code == code) {
            *tries.entry(key(finding)).or_default() += 1;
            match treat(finding, draft, &mut parser) {
                Ok(cured) => *draft = cured,
                Err(error) => {
                    tries.insert(key(finding), TRIES);
                    draft.warn(
                        "not-fixed",
                        format!("the cure for [{code}] at {} is refused: {error}", finding.fault.pointer),
                    );
                }
            }
        }
    }
}

fn treat(finding: &Finding, draft: &Draft, parser: &mut Parser) -> Result<Draft> {
    let mut cured = draft.clone();
    cured.keep_background()?;
    for edit in &finding.cure {
        parser.parse(edit.words())?.change(&mut cured)?;
    }
    cured.config.ceiling().admit(&cured.system, cured.before)?;
    if !cured.configured {
        cured.config = draft.config.clone();
    }
    // The commands say all that is needed, and the next round's findings say what is left.
    cured.said.clone_from(&draft.said);
    cured.warnings.clone_from(&draft.warnings);
    if cured.system != draft.system {
        cured.said.extend(finding.cure.iter().map(|edit| format!("fixed [{}] with: {edit}", finding.code)));
    }
    Ok(cured)
}

pub fn fix_file(path: &Path, lint: &Lint, dry_run: bool, warnings: &mut Vec<Warning>) -> Result<Change> {
    let inspection = Inspection::open(path).map_err(|fault| fault.error(path))?;
    // What is dropped or renamed to make it editable matters only if it is written.
    let mut losses = Vec::new();
    let system = inspection.editable(&mut losses)?;
    let mut draft = Draft::beside(path, &system)?;
    draft.restart_as(&system)?;
    draft.recorded.clear();
    let before = draft.system.clone();
    apply_cures(lint, &mut draft);
    if draft.system != before {
        warnings.append(&mut losses);
        if !dry_run {
            let backup = store::replace_keeping(path, &store::system_text(&draft.system)?)?;
            draft.said.push(format!(
                "wrote {}; undo does not cover that, but the old one is {}",
                path.display(),
                backup.display()
            ));
        }
    }
    warnings.append(&mut draft.warnings);
    let load = draft.config.ceiling().load(&draft.system);
    Ok(Change::of(draft, load))
}
