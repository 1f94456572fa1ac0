//! The built-in scripts, and what their opening lines say about them.
//!
//! A script opens with a line that describes it, then `# color:` (its main colour), `# anchor:`, `# aim:` unless
//! it points up, and `# scale:` if it should be drawn larger than it is written. Its `init` gives the room that it
//! needs and the time that it takes, which for a loop is one beat.
//!
//! `{a|b}` is `a` in 2D and `b` in 3D.

use super::fit::Anchor;
use crate::dimensions::Dimensions;
use crate::error::{Error, Result, bail};
use crate::flags::{number, point};
use crate::words;
use glam::DVec3;

macro_rules! scripts {
    ($($name:literal,)*) => { &[$(($name, include_str!(concat!("../../recipes/", $name, ".fx")))),*] };
}

/// `fire` is the recipe in `fire.fx`, and `fire.toon` its style in `fire.toon.fx`.
const SCRIPTS: &[(&str, &str)] = scripts![
    "explosion",
    "explosion.rich",
    "explosion.toon",
    "explosion.pixel",
    "fire",
    "fire.rich",
    "fire.toon",
    "fire.pixel",
    "magic",
    "smoke",
    "smoke.rich",
    "smoke.toon",
    "smoke.pixel",
    "muzzle-flash",
    "impact",
    "impact.rich",
    "impact.toon",
    "impact.pixel",
    "exhaust",
    "thruster",
    "splash",
    "splash.rich",
    "splash.toon",
    "splash.pixel",
    "victory",
    "fireworks",
    "trail",
    "rain",
    "snow",
    "slash",
    "lightning",
    "laser",
    "heal",
    "dissolve",
    "shatter",
    "shield",
    "tornado",
    "portal",
];

pub struct Entry {
    pub name: &'static str,
    pub style: Option<&'static str>,
    pub text: String,
}

/// Each script's recipe, style and text.
fn scripts() -> impl Iterator<Item = (&'static str, Option<&'static str>, &'static str)> {
    SCRIPTS.iter().map(|&(stem, text)| match stem.split_once('.') {
        Some((name, style)) => (name, Some(style), text),
        None => (stem, None, text),
    })
}

fn names() -> impl Iterator<Item = &'static str> {
    scripts().filter(|script| script.1.is_none()).map(|script| script.0)
}

pub fn styles(name: &str) -> Vec<&'static str> {
    scripts().filter(|script| script.0 == name).filter_map(|script| script.1).collect()
}

fn list<'a>(items: impl IntoIterator<Item = &'a str>, conjunction: &str) -> String {
    words::list(&Vec::from_iter(items.into_iter().map(String::from)), conjunction)
}

fn no_such_recipe(name: Option<&str>) -> Result<Entry> {
    let choices = list(names(), "and");
    let Some(name) = name else { bail!("recipe needs a name here; there are {choices}") };
    match names().find(|known| name.len() > 3 && known.contains(name)).or_else(|| words::nearest(name, names())) {
        Some(nearest) => bail!("no recipe is named {name:?}; did you mean {nearest:?}? There are {choices}"),
        None => bail!("no recipe is named {name:?}; there are {choices}"),
    }
}

fn no_such_style(name: &str, style: &str) -> Result<Entry> {
    let choices = styles(name);
    if choices.is_empty() {
        let styled = list(names().filter(|name| !styles(name).is_empty()), "and");
        bail!("the recipe {name} has no styles, so leave out --style; those that have some are {styled}");
    }
    bail!("the recipe {name} has no style {style:?}; give --style {}, or leave it out", list(choices, "or"))
}

impl Entry {
    /// Each recipe, with no style.
    pub fn all(dimensions: Dimensions) -> impl Iterator<Item = Self> {
        names().filter_map(move |name| Self::named(Some(name), None, dimensions).ok())
    }

    pub fn named(name: Option<&str>, style: Option<&str>, dimensions: Dimensions) -> Result<Self> {
        let Some(name) = names().find(|&known| Some(known) == name) else { return no_such_recipe(name) };
        match scripts().find(|script| script.0 == name && script.1 == style) {
            Some((name, style, text)) => Ok(Self { name, style, text: dimensions.choose(text) }),
            None => no_such_style(name, style.unwrap_or_default()),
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
        self.line("# scale:").map_or(Ok(1.0), number).map_err(|error| self.malformed(error))
    }

    /// The way that it points as it is written, of length 1.
    pub fn aim(&self) -> Result<DVec3> {
        let aim = point::<3>(self.line("# aim:").unwrap_or("0,1")).map_err(|error| self.malformed(error))?;
        Ok(DVec3::from(aim.direction()).normalize())
    }

    fn malformed(&self, cause: impl std::fmt::Display) -> Error {
        Error::bad_file(format!("the recipe {}: {cause}", self.name))
    }

    pub fn anchor(&self) -> Result<Anchor> {
        match self.line("# anchor:") {
            Some("centre") => Ok(Anchor::Centre),
            Some("floor") => Ok(Anchor::Floor),
            Some("fill") => Ok(Anchor::Fill),
            _ => bail!("the anchor of the recipe {} must be centre, floor or fill", self.name),
        }
    }
}
