//! An effect's files. Each call is a turn at them under the log's lock, as a command's is.

use crate::error::{Error, Result};
use crate::play::Simulator;
use crate::preview::Preview;
use particle_author::internal::{Config, NOTES, WARNINGS, flags, named, save_copy, system_text};
use particle_author::{Dimensions, Lint, Warning, Workspace};
use particle_cli::embedded;
use particle_core::{PlayOptions, limits};
use pyo3::prelude::*;
use std::ffi::OsString;
use std::path::PathBuf;

/// Each one's code and message.
type Warnings = Vec<(&'static str, String)>;

#[pyclass(frozen)]
pub struct Project {
    folder: PathBuf,
    dimensions: Dimensions,
    config: Option<PathBuf>,
}

impl Project {
    fn workspace(&self) -> Workspace {
        let mut workspace = Workspace::new(&self.folder, self.dimensions);
        self.config.iter().for_each(|config| workspace.set_config(config));
        workspace
    }

    /// The commands that they advise need no `--config` here.
    fn pairs(&self, warnings: Vec<Warning>) -> Warnings {
        let flag = self.config.as_ref().map(|config| format!(" {}", named("--config", &config.to_string_lossy())));
        let tidy = |message: String| flag.iter().fold(message, |message, flag| message.replace(flag, ""));
        warnings.into_iter().map(|warning| (warning.code, tidy(warning.message))).collect()
    }

    fn with<T: Send>(
        &self,
        py: Python,
        body: impl FnOnce(&mut Workspace) -> Result<T> + Send,
    ) -> Result<(T, Warnings)> {
        let mut workspace = self.workspace();
        Ok((py.detach(|| body(&mut workspace))?, self.pairs(workspace.take_warnings())))
    }
}

#[pymethods]
impl Project {
    #[new]
    fn new(folder: PathBuf, is_planar: bool, config: Option<PathBuf>) -> Self {
        Self { folder, dimensions: if is_planar { Dimensions::Two } else { Dimensions::Three }, config }
    }

    /// Gives a command's text and its JSON.
    fn run(&self, py: Python, words: Vec<OsString>, input: Option<String>) -> Result<((String, String), Warnings)> {
        let (answer, warnings) = py.detach(|| embedded::run(self.workspace(), &words, input)).map_err(Error)?;
        Ok(((answer.text, answer.json), self.pairs(warnings)))
    }

    fn preview(&self, py: Python, words: Vec<OsString>) -> Result<(Preview, Warnings)> {
        let (preview, warnings) = py.detach(|| embedded::preview(self.workspace(), &words)).map_err(Error)?;
        Ok((Preview(preview), self.pairs(warnings)))
    }

    fn system(&self, py: Python) -> Result<(String, Warnings)> {
        self.with(py, |workspace| Ok(system_text(workspace.effect()?.system())?))
    }

    fn publish(&self, py: Python) -> Result<(PathBuf, Warnings)> {
        self.with(py, |workspace| Ok(workspace.publish()?))
    }

    fn save(&self, py: Python, path: PathBuf) -> Result<((), Warnings)> {
        self.with(py, |workspace| Ok(save_copy(workspace, &path)?))
    }

    /// Gives the report on what the log now holds, as JSON.
    fn lint(
        &self,
        py: Python,
        switches: [bool; 3],
        codes: [Vec<String>; 2],
        platform: Option<String>,
        budget: Option<f64>,
    ) -> Result<(String, Warnings)> {
        let mut lint = Lint::default();
        let should_fix;
        [lint.strict, lint.portable, should_fix] = switches;
        let [allow, warn] = codes;
        let is_note = |code: &String| NOTES.contains(&code.as_str());
        if let Some(code) = warn.iter().find(|code| !is_note(code) && *code != "all") {
            return Err(Error::new("usage", format!("no note is called {code:?}; they are {}", NOTES.join(", "))));
        }
        if let Some(code) = allow.iter().find(|code| !WARNINGS.contains(&code.as_str()) && !is_note(code)) {
            return Err(Error::new(
                "usage",
                format!("no warning is called {code:?}; they are {}", WARNINGS.join(", ")),
            ));
        }
        lint.allow = allow;
        lint.warn = warn;
        let budget = budget.map(|budget| flags::whole::<1, { limits::BUDGET }>(&budget.to_string()));
        lint.budget = budget.transpose().map_err(|error| Error::new("usage", format!("budget: {error}")))?;
        lint.platform = serde_json::from_value(platform.into()).map_err(|it| Error::new("usage", it))?;
        self.with(py, |workspace| {
            let config = workspace.config()?;
            let lint = lint.under(&config);
            if should_fix {
                workspace.cure(&lint)?;
            }
            let subject = workspace.subject(&config, None)?;
            Ok(serde_json::to_string(&lint.effect(&subject.effect, subject.folder()))?)
        })
    }

    /// The switches are `periodic`, `prewarm` and `stopped`.
    fn play(
        &self,
        py: Python,
        seed: u64,
        max_particles: u32,
        switches: [bool; 3],
        world_space: Option<bool>,
    ) -> Result<(Simulator, Warnings)> {
        let mut options = PlayOptions::seeded(seed);
        [options.periodic, options.prewarm, options.stopped] = switches;
        options.max_particles = max_particles;
        options.world_space = world_space;
        self.with(py, |workspace| Ok(Simulator::new(&workspace.effect()?, options)))
    }
}

/// Those of a `system.json`.
#[pyfunction]
pub fn dimensions_of(path: PathBuf) -> Result<u8> {
    let mut workspace = Workspace::new("", Dimensions::Two);
    let subject = workspace.subject(&Config::built_in(Dimensions::Two), Some(&path))?;
    Ok(if subject.effect.system().is_planar() { 2 } else { 3 })
}
