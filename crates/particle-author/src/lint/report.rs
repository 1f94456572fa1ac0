//! All the findings on one effect or file.

use super::{Finding, Severity};
use crate::ceiling::{Ceiling, Platform, SceneCost};
use crate::error::Fault;
use crate::mesh_sizes::MeshSizes;
use crate::store::{Config, Inspection, Log};
use particle_core::{Effect, PlayOptions};
use particle_render::Sprites;
use serde::Serialize;
use std::path::Path;

/// What to hold an effect to. It is played as its preview is, and the work is bounded.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Lint {
    /// Lowers the budget to a target's.
    pub platform: Option<Platform>,
    /// The particles that it may have, in place of 10,000. A config's `budget` is for authoring, and does not count here.
    pub budget: Option<u32>,
    /// Makes an error of whatever a player of only the base vocabulary would ignore.
    pub portable: bool,
    /// Lets warnings fail an effect too.
    pub strict: bool,
    /// The codes of warnings that fail nothing, and are not fixed.
    pub allow: Vec<String>,
    /// The codes of notes that are to count as warnings, or `all`.
    pub warn: Vec<String>,
    /// What each command in a message ends with.
    #[doc(hidden)]
    pub config_flag: String,
    /// The config's. The effect is played under it, so that no cure thins it to 10,000.
    #[doc(hidden)]
    pub authored_budget: Option<u32>,
}

/// What lint found.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Report {
    /// The file, or nothing for an effect in memory.
    pub path: String,
    /// Whether no finding fails it.
    pub ok: bool,
    /// The projection, which no play exceeds.
    pub peak: u64,
    /// The most that were alive in the play that was examined. Above 20,000 it is estimated from a sample.
    pub played_peak: usize,
    /// The draw calls that it needs.
    pub draw_calls: usize,
    /// The most quads that a frame can have, with those of glows, trails, strips and beams.
    pub quads: u64,
    /// Its triangles and lights, and their limits on the platform.
    #[serde(flatten)]
    pub scene_cost: SceneCost,
    /// Its errors and warnings.
    pub findings: Vec<Finding>,
    /// Advice that fails nothing.
    pub notes: Vec<Finding>,
}

impl Lint {
    /// Checks an effect whose sprites and meshes are in `folder`.
    pub fn effect(&self, effect: &Effect, folder: &Path) -> Report {
        self.judge(self.examine(effect, folder))
    }

    /// Checks a `system.json`, which may be missing or malformed.
    pub fn file(&self, path: &Path) -> Report {
        self.judge(self.inspect(path, None))
    }

    /// Checks the `system.json` that a config names.
    pub(crate) fn published(&self, config: &Config) -> Report {
        let lint = Self { config_flag: config.flag(), ..self.under(config) };
        lint.judge(lint.inspect(&config.system_path(), Some(config)))
    }

    /// The same, for an effect of this config.
    #[doc(hidden)]
    pub fn under(&self, config: &Config) -> Self {
        Self { platform: self.platform.or(config.platform()), authored_budget: config.budget(), ..self.clone() }
    }

    pub(crate) fn allows(&self, code: &str) -> bool {
        self.allow.iter().any(|allowed| allowed == code)
    }

    fn judge(&self, report: Report) -> Report {
        let fails =
            |finding: &Finding| finding.severity == Severity::Error || self.strict && !self.allows(finding.code);
        Report { ok: !report.findings.iter().any(fails), ..report }
    }

    fn inspect(&self, path: &Path, config: Option<&Config>) -> Report {
        let shown = path.display().to_string();
        let Inspection { document, effect, faults, clamped, unknown_keys } = match Inspection::open(path) {
            Ok(inspection) => inspection,
            Err(fault) => {
                let finding = match config {
                    Some(_) if !path.exists() => {
                        Finding::error("empty", Fault::new("", "it was never rendered; run render first"))
                    }
                    _ => Finding::error(if path.is_file() { "malformed" } else { "unreadable" }, fault),
                };
                return Report { path: shown, findings: vec![finding], ..Report::default() };
            }
        };
        let folder = path.parent().unwrap_or(Path::new(""));
        let mut played = effect.as_ref().map(|effect| self.examine(effect, folder)).unwrap_or_default();
        let mut findings: Vec<_> =
            faults.into_iter().chain(clamped).map(|fault| Finding::error("malformed", fault)).collect();
        findings.extend(
            unknown_keys.into_iter().filter(|key| key.typo).map(|key| Finding::warning("unknown-key", key.fault)),
        );
        findings.extend(played.findings);
        findings.extend(effect.zip(config).and_then(|(effect, config)| stale(&effect, config)));
        document.locate(findings.iter_mut().chain(&mut played.notes).map(|finding| &mut finding.fault));
        Report { path: shown, findings, ..played }
    }

    fn examine(&self, effect: &Effect, folder: &Path) -> Report {
        let (sprites, problems) = Sprites::load(effect, folder);
        let mut play = PlayOptions::preview(0);
        play.max_particles = self.budget.max(self.authored_budget).unwrap_or(0);
        let diagnosis = super::diagnose(effect, &sprites, &problems, play, &self.config_flag);
        let ceiling = Ceiling::new(self.platform, self.budget, MeshSizes::loaded(effect, &sprites));
        let mut findings = super::standing(effect, &ceiling);
        let is_raised =
            self.budget.is_none() && self.platform.is_none() && effect.projection().total > ceiling.particles;
        if let Some((budget, over)) = self.authored_budget.filter(|_| is_raised).zip(findings.first_mut()) {
            over.fault.message += &format!("\nTo hold it to the config's budget instead, give --budget {budget}");
        }
        if self.portable {
            findings.extend(super::portable::unportable(effect.system(), folder));
        }
        findings.extend(diagnosis.findings);
        let is_asked_for = |note: &Finding| self.warn.iter().any(|code| code == note.code || code == "all");
        let (warnings, notes): (Vec<_>, _) = diagnosis.notes.into_iter().partition(is_asked_for);
        findings.extend(warnings.into_iter().map(|note| Finding { severity: Severity::Warning, ..note }));
        let load = ceiling.load_of(effect);
        Report {
            peak: load.particles,
            played_peak: diagnosis.peak,
            draw_calls: load.draw_calls,
            quads: effect.projection().quads,
            scene_cost: ceiling.scene_cost(load),
            findings,
            notes,
            ..Report::default()
        }
    }
}

/// Warns an author who has changed the effect and not rendered since, and so is checking the old one.
fn stale(effect: &Effect, config: &Config) -> Option<Finding> {
    let log = Log::read(&config.log_path(), &mut Vec::new()).ok().filter(|log| !log.entries.is_empty())?;
    let current = log.replay(config, &mut Vec::new()).ok()?;
    let comparable = current.is_planar() == effect.system().is_planar();
    let fault = Fault::new("", "it differs from what the log now gives; run render to bring it up to date");
    (comparable && current != *effect.system()).then(|| Finding::warning("stale", fault))
}
