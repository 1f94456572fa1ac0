use crate::ceiling::{Ceiling, Platform};
use crate::console::{self, Reply};
use crate::diagnose::{self, Finding, Severity};
use crate::json::Fault;
use crate::store::{Config, Inspection, Log};
use crate::{Context, words};
use anyhow::Result;
use clap::builder::PossibleValuesParser;
use particle_core::Effect;
use particle_render::Sprites;
use rayon::prelude::*;
use serde::Serialize;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Validate {
    /// system.json files, 2D or 3D [default: the config's, which render writes]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Let this warning pass under --strict; give it again for more
    #[arg(long, value_name = "CODE", value_delimiter = ',', hide_possible_values = true)]
    #[arg(value_parser = PossibleValuesParser::new(diagnose::WARNINGS))]
    allow: Vec<String>,
    /// Fail an effect that needs more than this target has; see Platforms [default: the config's, with no FILE]
    #[arg(long, hide_possible_values = true)]
    platform: Option<Platform>,
    /// Fail on, and list, what older players, such as @clockwyrks/particle-runtime, would ignore
    #[arg(long)]
    portable: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Report {
    path: String,
    ok: bool,
    /// The projection, which no play exceeds.
    peak: u64,
    /// The most that were alive in the play that was examined.
    played_peak: usize,
    draw_calls: usize,
    findings: Vec<Finding>,
}

impl Validate {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        let config = (self.files.is_empty() || context.config.is_some()).then(|| Config::load(context)).transpose()?;
        let ceiling = Ceiling::new(self.platform.or(config.as_ref().and_then(Config::platform)));
        let config_flag = &config.as_ref().map(Config::flag).unwrap_or_default();
        let report = |path: &Path, workspace| self.report(path, ceiling, workspace, config_flag);
        let reports: Vec<_> = match (&self.files[..], &config) {
            ([], Some(config)) => vec![report(&config.system_path(), Some(config))],
            ([file], _) => vec![report(file, None)],
            (files, _) => files.par_iter().map(|file| report(file, None)).collect(),
        };
        let ok = reports.iter().all(|report| report.ok);
        if context.json {
            return Ok(Reply { ok, ..Reply::verbatim(format!("{}\n", serde_json::json!({"files": reports}))) });
        }
        for report in &reports {
            for finding in &report.findings {
                let place =
                    Fault { message: finding.brief(), ..finding.fault.clone() }.in_file(Path::new(&report.path));
                console::complain(context, &words::name_of(finding.severity), &place);
            }
        }
        Ok(Reply { ok, ..Reply::new(reports.iter().map(Report::summary), serde_json::Value::Null) })
    }

    /// `workspace` is the config that names `path`, if no file was given.
    fn report(&self, path: &Path, ceiling: Ceiling, workspace: Option<&Config>, config_flag: &str) -> Report {
        let shown = path.display().to_string();
        let mut report = Report { path: shown, ok: true, peak: 0, played_peak: 0, draw_calls: 0, findings: Vec::new() };
        match Inspection::open(path) {
            Err(_) if workspace.is_some() && !path.exists() => {
                report
                    .findings
                    .push(Finding::error("empty", Fault::new("", "it was never rendered; run render first")));
            }
            Err(fault) => {
                report.findings.push(Finding::error(if path.is_file() { "malformed" } else { "unreadable" }, fault))
            }
            Ok(Inspection { document, effect, faults, clamped, strangers }) => {
                report
                    .findings
                    .extend(faults.into_iter().chain(clamped).map(|fault| Finding::error("malformed", fault)));
                let typos = strangers.into_iter().filter(|stranger| stranger.typo);
                report.findings.extend(typos.map(|stranger| Finding::warning("unknown-key", stranger.fault)));
                if let Some(effect) = &effect {
                    self.examine(effect, path, ceiling, config_flag, &mut report);
                    report.findings.extend(workspace.and_then(|config| stale(effect, config)));
                }
                document.locate(report.findings.iter_mut().map(|finding| &mut finding.fault));
            }
        }
        let fails = |finding: &Finding| {
            finding.severity == Severity::Error || self.strict && !self.allow.iter().any(|code| code == finding.code)
        };
        report.ok = !report.findings.iter().any(fails);
        report
    }

    fn examine(&self, effect: &Effect, path: &Path, ceiling: Ceiling, config_flag: &str, report: &mut Report) {
        let (sprites, problems) = Sprites::load(effect, path.parent().unwrap_or(Path::new("")));
        let diagnosis = diagnose::diagnose(effect, &sprites, &problems, 0, config_flag);
        (report.peak, report.played_peak, report.draw_calls) =
            (effect.projection().total, diagnosis.peak, effect.draw_calls());
        report.findings.extend(diagnose::standing(effect, ceiling));
        if self.portable {
            report.findings.extend(diagnose::unportable(effect.system()));
        }
        report.findings.extend(diagnosis.findings);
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

impl Report {
    fn summary(&self) -> String {
        let errors = self.findings.iter().filter(|finding| finding.severity == Severity::Error).count();
        let counts = [(errors, "error"), (self.findings.len() - errors, "warning")];
        let mut parts: Vec<_> =
            counts.iter().filter(|count| count.0 > 0).map(|&(count, noun)| words::counted(count, noun)).collect();
        if self.peak > 0 {
            parts.push(format!(
                "up to {} in {}",
                words::counted(self.peak, "particle"),
                words::counted(self.draw_calls, "draw call")
            ));
        }
        format!("{}: {} ({})", self.path, if self.ok { "ok" } else { "FAILED" }, parts.join(", "))
    }
}
