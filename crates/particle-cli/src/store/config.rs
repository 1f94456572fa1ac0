use crate::Context;
use crate::ceiling::{Ceiling, Platform};
use crate::console::failure;
use crate::files::{self, Guard};
use crate::json::{Document, Fault, vocabulary};
use anyhow::Result;
use particle_core::model::{Color, Field, System, Whole};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::path::PathBuf;
use std::str::FromStr;

/// The background when there is no config at all, so that a newcomer's first still shows in any image viewer.
const FIRST_BACKGROUND: Color = Color([0x14, 0x14, 0x1a]);

/// A colour, or none for transparent.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Background(pub Option<Color>);

impl FromStr for Background {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.trim().eq_ignore_ascii_case("transparent") {
            return Ok(Self(None));
        }
        text.parse().map(|color| Self(Some(color))).map_err(|error| anyhow::anyhow!("{error}, or transparent"))
    }
}

impl TryFrom<String> for Background {
    type Error = anyhow::Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

impl From<Background> for String {
    fn from(background: Background) -> String {
        background.0.map_or("transparent".into(), String::from)
    }
}

/// The keys of a config file.
#[derive(Clone, Default, Deserialize)]
#[serde(expecting = "an object of settings")]
struct Keys {
    width: Option<Whole<u32>>,
    height: Option<Whole<u32>>,
    depth: Option<Whole<u32>>,
    duration_ms: Option<Whole<u32>>,
    fps: Option<Whole<u32>>,
    #[serde(rename = "loop")]
    looping: Option<bool>,
    background: Option<Background>,
    platform: Option<Platform>,
    actions: Option<PathBuf>,
    preview: Option<PathBuf>,
    system: Option<PathBuf>,
    /// Read as any value, because serde's errors quote what they refuse and this holds a token.
    live: Option<Value>,
}

/// Changes to a config.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Settings {
    pub width: Option<u32>,
    pub height: Option<u32>,
    pub depth: Option<u32>,
    pub duration_ms: Option<u32>,
    pub fps: Option<u32>,
    #[serde(rename = "loop")]
    pub looping: Option<bool>,
    pub background: Option<Background>,
}

#[derive(Clone)]
pub struct Config {
    pub path: PathBuf,
    planar: bool,
    keys: Keys,
    /// None if there is no file.
    text: Option<String>,
    changed: bool,
}

impl Config {
    pub fn load(context: &mut Context) -> Result<Self> {
        let config = Self::load_or_start(context)?;
        config.require(context)?;
        Ok(config)
    }

    /// Like [`load`](Self::load), for commands that may go on to create the named file.
    pub fn load_or_start(context: &mut Context) -> Result<Self> {
        let path = context.config.clone().unwrap_or_else(|| format!("{}.config.json", context.tool.name()).into());
        let mut config = Self { path, ..Self::built_in(context.tool.is_planar()) };
        let Some(document) = Document::open(&config.path).map_err(|fault| fault.error(&config.path))? else {
            return Ok(config);
        };
        let strangers = document.survey(&vocabulary::CONFIG, |_, _| {});
        context.warnings.extend(document.typo_warnings(&strangers.map_err(|fault| fault.error(&config.path))?));
        if !document.text.trim().is_empty() {
            config.keys = document.parse().map_err(|fault| fault.error(&config.path))?;
        }
        let problems = config.empty_system().check().into_iter();
        let faults: Vec<_> = problems
            .map(|problem| Fault::new(problem.pointer.replace("/field", "").replace("Ms", "_ms"), problem.message))
            .collect();
        if !faults.is_empty() {
            return Err(document.error(faults));
        }
        config.text = Some(document.text);
        config.guard_inputs().check(&config.system_path())?;
        Ok(config)
    }

    pub fn built_in(planar: bool) -> Self {
        Self { path: PathBuf::new(), planar, keys: Keys::default(), text: None, changed: false }
    }

    /// Refuses a config that `--config` names but that does not exist.
    pub fn require(&self, context: &Context) -> Result<()> {
        if self.text.is_some() || context.config.is_none() {
            return Ok(());
        }
        let path = self.path.display();
        Err(failure(
            "bad-file",
            format!("{path}: no such config; check the path, or create it with init --duration MS"),
        ))
    }

    /// Changes these keys and keeps the others.
    pub fn change(&mut self, settings: Settings) -> Result<()> {
        let Value::Object(mut changes) = serde_json::to_value(settings)? else { return Ok(()) };
        changes.retain(|_, value| !value.is_null());
        if !changes.is_empty() {
            let text = self.text.as_deref().filter(|text| !text.trim().is_empty()).unwrap_or("{}");
            let mut all: serde_json::Map<_, _> = serde_json::from_str(text)?;
            all.extend(changes);
            let text = serde_json::to_string_pretty(&all)? + "\n";
            (self.keys, self.text, self.changed) = (serde_json::from_str(&text)?, Some(text), true);
        }
        Ok(())
    }

    /// The text to write, if it has changed.
    pub fn changed_text(&self) -> Option<&str> {
        self.text.as_deref().filter(|_| self.changed)
    }

    /// What an empty log replays to.
    pub fn empty_system(&self) -> System {
        let (keys, side) = (&self.keys, Whole(if self.planar { 128 } else { 48 }));
        let width = keys.width.unwrap_or(side);
        let depth = (!self.planar).then(|| keys.depth.unwrap_or(width));
        let field = Field { width, height: keys.height.unwrap_or(side), depth };
        let mut system = System::new(field, keys.duration_ms.map_or(1500, |ms| *ms), keys.fps.map_or(30, |fps| *fps));
        system.looping = keys.looping.unwrap_or(false);
        system
    }

    pub fn background(&self) -> Background {
        self.keys.background.unwrap_or(Background(self.text.is_none().then_some(FIRST_BACKGROUND)))
    }

    pub fn platform(&self) -> Option<Platform> {
        self.keys.platform
    }

    pub fn ceiling(&self) -> Ceiling {
        Ceiling::new(self.keys.platform)
    }

    pub fn live(&self) -> Option<&Value> {
        self.keys.live.as_ref()
    }

    pub fn log_path(&self) -> PathBuf {
        self.keys.actions.clone().unwrap_or_else(|| "actions.json".into())
    }

    pub fn backup_path(&self) -> PathBuf {
        files::suffixed(&self.log_path(), ".bak")
    }

    pub fn preview_path(&self) -> PathBuf {
        self.keys.preview.clone().unwrap_or_else(|| "effect.gif".into())
    }

    pub fn system_path(&self) -> PathBuf {
        self.keys.system.clone().unwrap_or_else(|| "system.json".into())
    }

    /// Keeps outputs off the files that cannot be made again.
    pub fn guard_inputs(&self) -> Guard {
        let mut guard = Guard::default();
        guard.keep(&self.path, "the config");
        guard.keep(&self.log_path(), "the log");
        guard.keep(&self.backup_path(), "the log's backup");
        guard
    }
}
