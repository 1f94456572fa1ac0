//! The built-in scripts, and what their opening lines say about them.
//!
//! A script opens with a line that describes it, then `# color:` (its main colour), `# anchor:` and, if it should be
//! drawn larger than it is written, `# scale:`. Its `init` gives the room that it needs and the time that it takes,
//! which for a loop is one beat. `{a|b}` is `a` in 2D and `b` in 3D.

use super::space::Anchor;
use crate::draft::Draft;
use crate::script::Script;
use crate::{Tool, args, words};
use anyhow::{Result, bail};
use particle_core::model::System;

macro_rules! scripts {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../../recipes/", $name, ".fx")))),*] };
}

const SCRIPTS: &[(&str, &str)] = scripts![
    "explosion",
    "fire",
    "magic",
    "smoke",
    "muzzle-flash",
    "impact",
    "exhaust",
    "splash",
    "victory",
    "fireworks",
    "trail",
    "rain",
    "snow"
];

pub struct Entry {
    pub name: &'static str,
    text: String,
}

impl Entry {
    pub fn all(tool: Tool) -> impl Iterator<Item = Self> {
        SCRIPTS.iter().map(move |&(name, text)| Self { name, text: args::choose(text, tool) })
    }

    pub fn named(name: Option<&str>, tool: Tool) -> Result<Self> {
        if let Some(entry) = Self::all(tool).find(|entry| Some(entry.name) == name) {
            return Ok(entry);
        }
        let names = || SCRIPTS.iter().map(|script| script.0);
        let choices = words::list(&Vec::from_iter(names().map(String::from)), "and");
        let Some(name) = name else { bail!("recipe needs a name here; there are {choices}") };
        match names().find(|known| name.len() > 3 && known.contains(name)).or_else(|| words::nearest(name, names())) {
            Some(nearest) => bail!("no recipe is named {name:?}; did you mean {nearest:?}? There are {choices}"),
            None => bail!("no recipe is named {name:?}; there are {choices}"),
        }
    }

    /// The rest of the first line that starts with `start`.
    fn line(&self, start: &str) -> Option<&str> {
        self.text.lines().find_map(|line| line.strip_prefix(start)).map(str::trim)
    }

    fn settings(&self) -> impl Iterator<Item = &str> {
        self.line("init ").unwrap_or_default().split(' ')
    }

    pub fn description(&self) -> &str {
        self.line("# ").unwrap_or_default()
    }

    pub fn color(&self) -> &str {
        self.line("# color:").unwrap_or_default()
    }

    pub fn loops(&self) -> bool {
        self.settings().any(|word| word == "--loop")
    }

    pub fn duration_ms(&self) -> u32 {
        let value = self.settings().skip_while(|&word| word != "--duration").nth(1);
        value.and_then(|ms| ms.parse().ok()).unwrap_or_default()
    }

    pub fn scale(&self) -> Result<f64> {
        Ok(self.line("# scale:").map_or(Ok(1.0), str::parse)?)
    }

    pub fn anchor(&self) -> Result<Anchor> {
        match self.line("# anchor:") {
            Some("centre") => Ok(Anchor::Centre),
            Some("floor") => Ok(Anchor::Floor),
            Some("fill") => Ok(Anchor::Fill),
            _ => bail!("the anchor of the recipe {} must be centre, floor or fill", self.name),
        }
    }

    /// The effect as it is written.
    pub fn system(&self, tool: Tool) -> Result<System> {
        let mut draft = Draft::scratch(tool);
        Script::parse(self.name, &self.text, tool)?.run(&mut draft)?;
        Ok(draft.system)
    }
}
