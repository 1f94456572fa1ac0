//! `sprites` and `recipe --sheet`: one labelled picture of all that is built in.

use super::output::{expect_extension, expect_picture, guard, keep_other_picture};
use crate::console::Reply;
use crate::context::Context;
use crate::manual::builtins::{self, Family};
use anyhow::Result;
use particle_author::Dimensions;
use particle_author::internal::{files, scripted};
use particle_core::Effect;
use particle_core::model::{Color, System};
use particle_render::{Exhibit, Options, Preview, SheetOptions, Software, Sprites, catalogue};
use serde_json::json;
use std::path::{Path, PathBuf};

const SPRITE_COLUMNS: u32 = 10;
const RECIPE_COLUMNS: u32 = 8;
/// It shows both a sprite's light and its shade.
const SPRITE_GROUND: Color = Color([44, 56, 84]);

#[derive(clap::Args)]
pub struct ShowSprites {
    /// Where the picture goes [default: sprites.png]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl ShowSprites {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        let out = self.out.unwrap_or_else(|| context.in_folder("sprites.png"));
        let families = builtins::all(context.dimensions());
        let mut exhibits = Vec::new();
        for family in &families {
            for (name, _) in &family.members {
                exhibits.push(specimen(family, name)?);
            }
        }
        write(&out, &exhibits, SPRITE_COLUMNS, context)?;
        let members = families.iter().flat_map(|family| family.members.iter().map(move |member| (family.flag, member)));
        let listed = members.map(|(flag, (name, words))| json!({"flag": flag, "name": name, "description": words}));
        let text = format!("{}wrote {}\n", builtins::listing(&families), out.display());
        let json = json!({"written": [out.display().to_string()], "builtins": Vec::from_iter(listed)});
        Ok(Reply { json, ..Reply::verbatim(text) })
    }
}

/// One still particle.
fn specimen(family: &Family, name: &str) -> Result<Exhibit> {
    let is_mesh = family.flag == "--mesh";
    let script = format!(
        "add-emitter --name it --burst 1 --lifetime 999\nset-particle --emitter it --size-keys 10 {} {name}",
        family.flag
    );
    let mut system = scripted(name, &script, if is_mesh { Dimensions::Three } else { Dimensions::Two })?;
    // A sheet is shown whole.
    system.emitters[0].particle.sprite_grid = None;
    let sheet = SheetOptions { background: Some(SPRITE_GROUND), ..SheetOptions::default() };
    let preview = preview(&system)?.with_sheet_options(sheet);
    Ok(Exhibit { heading: family.name.split(',').next().unwrap_or_default().into(), label: name.into(), preview })
}

pub fn recipes(context: &mut Context) -> Result<Reply> {
    let dimensions = context.dimensions();
    let all = particle_author::recipes(dimensions);
    let mut exhibits = Vec::new();
    let mut add = |heading: &str, label: String, words: String, duration_ms: u32| -> Result<()> {
        let script = format!("init --duration {}\nrecipe {words}", duration_ms.max(500));
        exhibits.push(Exhibit {
            heading: heading.into(),
            label,
            preview: preview(&scripted(&words, &script, dimensions)?)?,
        });
        Ok(())
    };
    for (heading, looping) in [("One-shots", false), ("Loops", true)] {
        for recipe in all.iter().filter(|recipe| recipe.looping == looping) {
            add(heading, recipe.name.into(), recipe.name.into(), recipe.duration_ms)?;
        }
    }
    for (recipe, style) in all.iter().flat_map(|recipe| recipe.styles.iter().map(move |style| (recipe, style))) {
        let name = recipe.name;
        add("With --style", format!("{name} {style}"), format!("{name} --style {style}"), recipe.duration_ms)?;
    }
    let out = context.in_folder("recipes.png");
    write(&out, &exhibits, RECIPE_COLUMNS, context)?;
    let line = format!("wrote {} (each recipe and style at its fullest)", out.display());
    Ok(Reply::new([line], json!({"written": [out.display().to_string()], "recipes": all})))
}

/// A file in the folder could take a built-in's place, so none is looked for there.
fn preview(system: &System) -> Result<Preview> {
    let effect = Effect::new(system)?;
    Ok(Preview::new(&effect, &Sprites::built_in(&effect), Options::default()))
}

fn write(out: &Path, exhibits: &[Exhibit], columns: u32, context: &mut Context) -> Result<()> {
    expect_extension(out, &["png"], "a PNG", |_| "")?;
    expect_picture(out)?;
    // It needs no effect, so one that cannot be read is no obstacle.
    if let Ok(config) = context.workspace.config()
        && let Ok(subject) = context.workspace.subject(&config, None)
    {
        guard(&config, &subject, &Sprites::load(&subject.effect, subject.folder()).0).check(out)?;
    }
    let picture = catalogue(exhibits, columns, &Software::default())?;
    keep_other_picture(out, context)?;
    Ok(files::write(out, &picture.to_png())?)
}
