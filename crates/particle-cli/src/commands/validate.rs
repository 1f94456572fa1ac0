use super::change;
use crate::console::{self, Reply};
use crate::context::Context;
use anyhow::Result;
use clap::builder::PossibleValuesParser;
use particle_author::internal::{NOTES, WARNINGS, flags, words};
use particle_author::{Finding, Lint, Platform, Report, Severity};
use particle_core::limits;
use rayon::prelude::*;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Validate {
    /// system.json files, 2D or 3D [default: the config's, which render writes]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Let this warning pass under --strict, and leave it alone under --fix; give it again for more
    #[arg(long, value_name = "CODE", value_delimiter = ',', hide_possible_values = true)]
    #[arg(value_parser = PossibleValuesParser::new(WARNINGS.into_iter().chain(NOTES)))]
    allow: Vec<String>,
    /// Make this note a warning, which --strict fails on and --fix treats; all is every note
    #[arg(long, value_name = "CODE", value_delimiter = ',', hide_possible_values = true)]
    #[arg(value_parser = PossibleValuesParser::new(NOTES.into_iter().chain(["all"])))]
    warn: Vec<String>,
    /// Fail an effect that needs more than this target has; see Platforms [default: the config's, with no FILE]
    #[arg(long, hide_possible_values = true)]
    platform: Option<Platform>,
    /// Hold files to this many particles, up to 4000000, for a game that has raised its cap [default: 10000]
    #[arg(long, value_name = "N", value_parser = flags::whole::<1, { limits::BUDGET }>)]
    budget: Option<u32>,
    /// Fail on, and list, what older players, such as @clockwyrks/particle-runtime, would ignore
    #[arg(long)]
    portable: bool,
    /// First run the commands that the warnings advise: on the log, as one undo, or on each FILE, keeping a .bak
    #[arg(long)]
    fix: bool,
    /// Say what --fix would run, and write nothing; the findings are then those of the unchanged files
    #[arg(long, requires = "fix")]
    dry_run: bool,
}

impl Validate {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        let lint = self.lint(context)?;
        let fixed = if self.fix { self.fix(&lint, context)? } else { Vec::new() };
        let reports: Vec<_> = match &self.files[..] {
            [] => vec![context.workspace.validate(&lint)?],
            [file] => vec![lint.file(file)],
            files => files.par_iter().map(|file| lint.file(file)).collect(),
        };
        let ok = reports.iter().all(|report| report.ok);
        if context.json {
            let json = if self.fix { json!({"files": reports, "fixed": fixed}) } else { json!({"files": reports}) };
            return Ok(Reply { ok, ..Reply::verbatim(format!("{json}\n")) });
        }
        for report in &reports {
            for finding in &report.findings {
                console::complain(context, &words::name_of(finding.severity), &placed(finding, report));
            }
        }
        let mut lines = fixed;
        lines.extend(self.dry_run.then(|| change::DRY_RUN.into()));
        for report in &reports {
            lines.extend(report.notes.iter().map(|note| format!("note: {}", placed(note, report))));
            lines.push(summary(report));
        }
        let findings = reports.iter().flat_map(|report| &report.findings);
        let standing = findings.filter(|it| !self.allow.iter().any(|code| code == it.code));
        let curable = standing.clone().filter(|it| !it.cure.is_empty()).count();
        let left = standing.count();
        if left > 0 && self.fix && !self.dry_run {
            lines.push(format!("--fix has left {}, for you to mend", words::counted(left, "finding")));
        }
        if curable > 0 && !self.fix {
            lines.push(format!("--fix runs the commands advised for {}", words::counted(curable, "warning")));
        }
        Ok(Reply { ok, ..Reply::new(lines, Value::Null) })
    }

    fn lint(&self, context: &mut Context) -> Result<Lint> {
        let mut lint = Lint::default();
        lint.platform = self.platform;
        lint.budget = self.budget;
        lint.portable = self.portable;
        lint.strict = self.strict;
        lint.allow.clone_from(&self.allow);
        lint.warn.clone_from(&self.warn);
        if !self.files.is_empty() && context.workspace.has_named_config() {
            let config = context.workspace.config()?;
            lint = lint.under(&config);
            lint.config_flag = config.flag();
        }
        Ok(lint)
    }

    /// Says what was changed.
    fn fix(&self, lint: &Lint, context: &mut Context) -> Result<Vec<String>> {
        context.workspace.set_dry_run(self.dry_run);
        if self.files.is_empty() {
            return Ok(context.workspace.fix(lint)?.summary);
        }
        let mut fixed = Vec::new();
        for file in &self.files {
            match context.workspace.fix_file(file, lint) {
                Ok(change) => fixed.extend(change.summary),
                // The report that follows says what is wrong with it.
                Err(error) if error.kind() == particle_author::ErrorKind::BadFile => {}
                Err(error) => return Err(error.into()),
            }
        }
        Ok(fixed)
    }
}

fn placed(finding: &Finding, report: &Report) -> String {
    let mut fault = finding.fault.clone();
    fault.message = finding.brief();
    fault.in_file(Path::new(&report.path))
}

fn summary(report: &Report) -> String {
    let errors = report.findings.iter().filter(|finding| finding.severity == Severity::Error).count();
    let counts = [(errors, "error"), (report.findings.len() - errors, "warning")];
    let mut parts: Vec<_> =
        counts.iter().filter(|count| count.0 > 0).map(|&(count, noun)| words::counted(count, noun)).collect();
    if report.peak > 0 {
        let scene = [(report.scene_cost.triangles, "triangle"), (report.scene_cost.lights, "light")];
        let used = [(report.peak, "particle")].into_iter().chain(scene).filter(|&(count, _)| count > 0);
        let most = words::list(&used.map(|(count, noun)| words::counted(count, noun)).collect::<Vec<_>>(), "and");
        parts.push(format!("up to {most} in {}", words::counted(report.draw_calls, "draw call")));
    }
    format!("{}: {} ({})", report.path, if report.ok { "ok" } else { "FAILED" }, parts.join(", "))
}
