use crate::ceiling::{Ceiling, Platform};
use crate::dimensions::Dimensions;
use crate::error::{Error, Fault, Result, Warning};
use crate::files::{self, Guard};
use crate::json::{Document, vocabulary};
use crate::mesh_sizes::MeshSizes;
use particle_core::limits;
use particle_core::model::{Color, Field, System, Whole};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::path::{Path, PathBuf};
use std::str::FromStr;

/// The background when there is no config at all, so that a newcomer's first still shows in any image viewer.
const FIRST_BACKGROUND: Color = Color([0x14, 0x14, 0x1a]);

/// A colour, or none for transparent.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Background(pub Option<Color>);

impl FromStr for Background {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.trim().eq_ignore_ascii_case("transparent") {
            return Ok(Self(None));
        }
        text.parse().map(|color| Self(Some(color))).map_err(|error| Error::usage(format!("{error}, or transparent")))
    }
}

impl TryFrom<String> for Background {
    type Error = Error;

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
    /// Read as any value, since earlier releases ignored this key.
    budget: Option<Value>,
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

impl Settings {
    /// The field and the timeline of a system.
    pub fn of(system: &System) -> Self {
        let [width, height, depth] = system.extents().map(|extent| Some(extent as u32));
        Self {
            width,
            height,
            depth: depth.filter(|_| !system.is_planar()),
            duration_ms: Some(*system.duration_ms),
            fps: Some(*system.fps),
            looping: Some(system.looping),
            background: None,
        }
    }
}

/// The keys of the settings that shape the effect itself.
const EFFECT_KEYS: [&str; 6] = ["width", "height", "depth", "duration_ms", "fps", "loop"];

/// Where a config is.
#[derive(Clone, Debug)]
pub struct Location {
    /// What its paths are relative to.
    pub folder: PathBuf,
    pub dimensions: Dimensions,
    /// Its path as it was given. None for the default one.
    pub config: Option<PathBuf>,
}

impl Location {
    /// The config's path within the folder.
    pub fn name(&self) -> PathBuf {
        self.config.clone().unwrap_or_else(|| format!("{}.config.json", self.dimensions.binary()).into())
    }
}

#[derive(Clone)]
pub struct Config {
    pub path: PathBuf,
    pub location: Location,
    /// Whether it stands in no folder, so that nothing may be read for it.
    detached: bool,
    keys: Keys,
    /// None if there is no file.
    text: Option<String>,
    /// The text as it was read.
    stored: Option<String>,
    /// The keys that the file starts with, if it is created.
    first_keys: Map<String, Value>,
    /// Those of the mesh files that have been read for this command.
    pub(crate) mesh_sizes: MeshSizes,
}

/// A config's text before and after one command. None is no file.
#[derive(Serialize, Deserialize)]
pub struct Revision {
    pub before: Option<String>,
    pub after: Option<String>,
}

impl Config {
    pub fn load(location: &Location, warnings: &mut Vec<Warning>) -> Result<Self> {
        let config = Self::load_or_start(location, warnings)?;
        if location.config.is_some() && config.is_new() {
            let path = config.path.display();
            return Err(Error::bad_file(format!("{path}: no such config; check the path, or create it with init")));
        }
        Ok(config)
    }

    /// Like [`load`](Self::load), for commands that may go on to create the named file.
    pub fn load_or_start(location: &Location, warnings: &mut Vec<Warning>) -> Result<Self> {
        let mut config = Self::unwritten(location.clone());
        let Some(document) = Document::open(&config.path).map_err(|fault| fault.error(&config.path))? else {
            return Ok(config);
        };
        let unknown_keys = document.survey(&vocabulary::CONFIG, |_, _| {});
        warnings.extend(document.typo_warnings(&unknown_keys.map_err(|fault| fault.error(&config.path))?));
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
        if let Some(given) = config.keys.budget.as_ref().filter(|_| config.budget().is_none()) {
            let message = format!(
                "{}: its budget, {given}, is ignored; give a whole number from 1 to {}",
                config.path.display(),
                limits::BUDGET
            );
            warnings.push(Warning::new("bad-budget", message));
        }
        config.text = Some(document.text);
        config.stored.clone_from(&config.text);
        config.guard_inputs().check(&config.system_path())?;
        Ok(config)
    }

    /// The built-in settings, in no folder.
    pub fn built_in(dimensions: Dimensions) -> Self {
        Self { detached: true, ..Self::unwritten(Location { folder: PathBuf::new(), dimensions, config: None }) }
    }

    /// The built-in settings, whatever is at that location.
    pub fn unwritten(location: Location) -> Self {
        Self {
            path: location.folder.join(location.name()),
            location,
            detached: false,
            keys: Keys::default(),
            text: None,
            stored: None,
            first_keys: Map::new(),
            mesh_sizes: MeshSizes::default(),
        }
    }

    pub fn folder(&self) -> Option<&Path> {
        (!self.detached).then_some(&self.location.folder)
    }

    /// What a pasted command must end with to use this config: a space and the flag, or nothing.
    pub fn flag(&self) -> String {
        let flag = |path: &PathBuf| format!(" {}", crate::shell::named("--config", &path.to_string_lossy()));
        self.location.config.as_ref().map_or(String::new(), flag)
    }

    /// Whether it has no text, as read or as changed since.
    pub fn is_absent(&self) -> bool {
        self.text.is_none()
    }

    /// Whether there was no such file.
    pub fn is_new(&self) -> bool {
        self.stored.is_none()
    }

    /// If the file is created, it will name a log, an effect and a preview that start with `stem`.
    pub(super) fn reserve_files(&mut self, stem: &str) {
        let files = [("actions", "actions.json"), ("system", "system.json"), ("preview", "gif")];
        self.first_keys.extend(files.map(|(key, ending)| (key.into(), format!("{stem}.{ending}").into())));
    }

    /// Changes these keys and keeps the others. The default config is created only if there is something to put in it.
    pub fn change(&mut self, settings: Settings) -> Result<()> {
        let mut changes = object(Some(&serde_json::to_string(&settings)?))?;
        changes.retain(|_, value| !value.is_null());
        if changes.is_empty() && !(self.location.config.is_some() && self.text.is_none()) {
            return Ok(());
        }
        self.edit(|keys| keys.extend(changes))
    }

    pub(super) fn create(&mut self) -> Result<()> {
        self.edit(|_| {})
    }

    /// Puts the field and the timeline back to the built-in ones.
    pub fn reset(&mut self) -> Result<()> {
        if self.text.is_none() {
            return Ok(());
        }
        self.edit(|keys| keys.retain(|key, _| !EFFECT_KEYS.contains(&key.as_str())))
    }

    /// Takes back one command's change. What has been edited since is kept. Says whether all is as it was.
    pub fn revert(&mut self, revision: &Revision) -> Result<bool> {
        if self.text == revision.after {
            return self.replace(revision.before.clone()).map(|()| true);
        }
        let before = object(revision.before.as_deref())?;
        let after = object(revision.after.as_deref())?;
        let now = object(self.text.as_deref())?;
        for key in EFFECT_KEYS.into_iter().chain(["background"]) {
            if now.get(key) == after.get(key) && now.get(key) != before.get(key) {
                self.edit(|keys| match before.get(key) {
                    Some(value) => drop(keys.insert(key.into(), value.clone())),
                    None => drop(keys.shift_remove(key)),
                })?;
            }
        }
        Ok(false)
    }

    fn edit(&mut self, change: impl FnOnce(&mut Map<String, Value>)) -> Result<()> {
        let mut keys = if self.text.is_some() { object(self.text.as_deref())? } else { self.first_keys.clone() };
        if ["emitters", "frames"].iter().any(|key| keys.get(*key).is_some_and(|it| it.is_array() || it.is_object())) {
            let path = self.path.display();
            let message = format!("{path} is an effect or an atlas, not a config; give --config another name");
            return Err(Error::bad_file(message));
        }
        change(&mut keys);
        self.replace(Some(serde_json::to_string_pretty(&keys)? + "\n"))
    }

    fn replace(&mut self, text: Option<String>) -> Result<()> {
        self.keys = serde_json::from_value(object(text.as_deref())?.into())?;
        self.text = text;
        Ok(())
    }

    /// How the file differs from what was read, if it does.
    pub fn revision(&self) -> Option<Revision> {
        (self.text != self.stored).then(|| Revision { before: self.stored.clone(), after: self.text.clone() })
    }

    /// What an empty log replays to.
    pub fn empty_system(&self) -> System {
        let keys = &self.keys;
        let planar = self.location.dimensions.is_planar();
        let side = Whole(if planar { 128 } else { 48 });
        let width = keys.width.unwrap_or(side);
        let depth = (!planar).then(|| keys.depth.unwrap_or(width));
        let field = Field { width, height: keys.height.unwrap_or(side), depth };
        let mut system = System::new(field, keys.duration_ms.map_or(1500, |ms| *ms), keys.fps.map_or(30, |fps| *fps));
        system.looping = keys.looping.unwrap_or(false);
        system
    }

    pub fn background(&self) -> Background {
        self.keys.background.unwrap_or(Background(self.text.is_none().then_some(FIRST_BACKGROUND)))
    }

    pub fn sets_duration(&self) -> bool {
        self.keys.duration_ms.is_some()
    }

    pub fn platform(&self) -> Option<Platform> {
        self.keys.platform
    }

    /// The particles that it allows, if it says.
    pub fn budget(&self) -> Option<u32> {
        let Whole(budget) = Whole::deserialize(self.keys.budget.as_ref()?).ok()?;
        (1..=limits::BUDGET).contains(&budget).then_some(budget)
    }

    /// The most particles that its previews play.
    pub fn cap(&self) -> u32 {
        self.budget().unwrap_or(0).max(limits::PARTICLES)
    }

    pub fn ceiling(&self) -> Ceiling {
        let meshes = if self.detached { self.mesh_sizes.clone() } else { self.mesh_sizes.within(&self.system_path()) };
        Ceiling::new(self.keys.platform, self.budget(), meshes)
    }

    pub fn live(&self) -> Option<&Value> {
        self.keys.live.as_ref()
    }

    pub fn log_path(&self) -> PathBuf {
        self.location.folder.join(self.keys.actions.as_deref().unwrap_or("actions.json".as_ref()))
    }

    pub fn backup_path(&self) -> PathBuf {
        files::suffixed(&self.log_path(), ".bak")
    }

    pub fn preview_path(&self) -> PathBuf {
        self.location.folder.join(self.keys.preview.as_deref().unwrap_or("effect.gif".as_ref()))
    }

    pub fn system_path(&self) -> PathBuf {
        self.location.folder.join(self.keys.system.as_deref().unwrap_or("system.json".as_ref()))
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

/// The keys in a config's text. A blank file has none.
fn object(text: Option<&str>) -> serde_json::Result<Map<String, Value>> {
    serde_json::from_str(text.filter(|text| !text.trim().is_empty()).unwrap_or("{}"))
}
