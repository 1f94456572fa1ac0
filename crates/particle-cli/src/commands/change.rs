//! The commands that change the effect, and what is said of a change.

use crate::console::Reply;
use crate::context::Context;
use anyhow::Result;
use particle_author::internal::flags;
use particle_author::{Change, Dimensions, SceneCost, Workspace};
use serde_json::{Value, json};
use std::path::PathBuf;

pub const DRY_RUN: &str = "dry run: nothing was written";

#[derive(clap::Args)]
pub struct Undo {
    /// How many commands to take back
    #[arg(value_name = "N", default_value = "1", value_parser = flags::whole::<1, { u32::MAX }>)]
    #[arg(allow_negative_numbers = true)]
    pub count: u32,
}

#[derive(clap::Args)]
pub struct Import {
    /// The system.json to import; it is only read
    pub file: PathBuf,
}

pub fn make(
    context: &mut Context,
    dry_run: bool,
    change: impl FnOnce(&mut Workspace) -> particle_author::Result<Change>,
) -> Result<Reply> {
    make_and_say(context, dry_run, change, |change| change.summary.clone())
}

/// `say` gives the lines that tell what was understood. JSON always has the whole summary.
pub fn make_and_say(
    context: &mut Context,
    dry_run: bool,
    change: impl FnOnce(&mut Workspace) -> particle_author::Result<Change>,
    say: impl FnOnce(&Change) -> Vec<String>,
) -> Result<Reply> {
    context.workspace.set_dry_run(dry_run);
    let change = change(&mut context.workspace)?;
    let said = say(&change);
    let Change { summary, recorded, operation_count, projected, budget, scene_cost, .. } = change;
    let verb = if dry_run { "would record" } else { "recorded" };
    let mut lines = match recorded.len() {
        0 => Vec::new(),
        1 => vec![format!("{verb} operation {operation_count}")],
        many => vec![format!("{verb} operation {operation_count}, the last of {many} from this command")],
    };
    lines.extend(said);
    lines.push(format!("projected live particles: {projected} of {budget}"));
    lines.extend(scene_cost.lines());
    lines.extend(dry_run.then(|| DRY_RUN.into()));
    // A long script's operations take several times more memory as a JSON tree.
    let recorded = if context.json { &recorded[..] } else { &[] };
    let json = json!({
        "operationCount": operation_count, "recorded": recorded, "dryRun": dry_run, "summary": summary,
        "projected": projected, "budget": budget,
    });
    Ok(Reply::new(lines, with_scene_cost(json, scene_cost)))
}

/// Adds the keys of triangles and lights to a reply's object.
pub fn with_scene_cost(mut json: Value, cost: SceneCost) -> Value {
    for (key, value) in json!(cost).as_object().into_iter().flatten() {
        json[key] = value.clone();
    }
    json
}

pub fn list_recipes(dimensions: Dimensions) -> Reply {
    let recipes = particle_author::recipes(dimensions);
    let mut lines = Vec::new();
    for recipe in &recipes {
        let ms = recipe.duration_ms;
        let timing = if recipe.looping { format!("loop, {ms} ms beat") } else { format!("one-shot, {ms} ms") };
        lines.push(format!("{:<14}{timing:<20}{}", recipe.name, recipe.description));
    }
    lines.push(String::new());
    lines.push(format!(
        "{} recipe NAME records one, fitted to the field and the duration. --sheet draws them all.",
        dimensions.binary()
    ));
    Reply::new(lines, json!({"recipes": recipes}))
}
