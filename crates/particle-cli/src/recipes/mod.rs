//! Ready-made effects. Each is an ordinary script, which is run on its own and then fitted to the author's effect.

mod catalog;
mod fit;
mod recolor;
mod space;

use crate::args::number;
use crate::console::Reply;
use crate::draft::Draft;
use crate::{Tool, script, words};
use anyhow::{Result, ensure};
use catalog::Entry;
use fit::Fit;
use particle_core::model::{Color, Forces, System};
use particle_core::ops::Operation;
use serde_json::json;
use std::ops::RangeInclusive;

const SCALES: RangeInclusive<f64> = 0.01..=100.0;
/// Any shorter, and a recipe's briefest layers would round to nothing.
const SHORTEST_MS: u32 = 100;

#[derive(clap::Args)]
pub struct Recipe {
    /// The recipe to record [default: list them]
    name: Option<String>,
    /// Its main colour, as "#rrggbb". Its other colours follow, and greys stay grey [default: the recipe's own]
    #[arg(long, value_name = "COLOR", requires = "name")]
    color: Option<Color>,
    /// Multiplies its size, from 0.01 to 100. At 1 it fills the field [default: 1]
    #[arg(long, value_name = "K", value_parser = number, requires = "name")]
    scale: Option<f64>,
}

impl Recipe {
    pub fn only_lists(&self) -> bool {
        self.name.is_none()
    }

    pub fn change(self, draft: &mut Draft) -> Result<()> {
        let entry = Entry::named(self.name.as_deref(), draft.tool)?;
        let (name, scale, duration) = (entry.name, self.scale.unwrap_or(1.0), *draft.system.duration_ms);
        ensure!(SCALES.contains(&scale), "--scale must be from {} to {}, not {scale}", SCALES.start(), SCALES.end());
        ensure!(
            duration >= SHORTEST_MS,
            "a recipe needs a duration of {SHORTEST_MS} ms or more, not {duration}; set it with init --keep-log --duration"
        );

        let mut made = entry.system(draft.tool)?;
        let fit = Fit::new(&made, &draft.system, entry.anchor()?, scale * entry.scale()?);
        made.emitters.iter_mut().for_each(|emitter| fit.emitter(emitter));
        if let Some(color) = self.color {
            recolor::system(&mut made, entry.color().parse()?, color);
        }
        let renamed = avoid_names(&mut made, &draft.system);

        let names: Vec<_> = made.emitters.iter().map(|emitter| emitter.name.clone()).collect();
        draft.said.push(format!("added the recipe {name}, as the emitters {}", words::list(&names, "and")));
        draft.said.extend(renamed.then(|| "names that were taken have a number added".into()));
        settle_timeline(name, &made, draft)?;
        if draft.system.forces != Forces::default() {
            draft.said.push("the global forces act on it too, where it sets none of its own".into());
        }
        script::operations(&made).into_iter().try_for_each(|operation| draft.adopt(operation))?;
        draft.said.push("see it with render --sheet, and read it with show --script".into());
        Ok(())
    }
}

/// Makes an empty effect loop if the recipe does. An effect that has emitters keeps its timeline.
fn settle_timeline(name: &str, made: &System, draft: &mut Draft) -> Result<()> {
    let System { looping, prewarm, duration_ms, .. } = draft.system;
    if !made.looping {
        if made.duration_ms != duration_ms {
            let verb = if made.duration_ms.0 < duration_ms.0 { "slowed" } else { "sped up" };
            draft.said.push(format!("it was made for {} ms, and is {verb} to last {duration_ms}", made.duration_ms));
        }
        draft.said.extend(looping.then(|| "the effect is a loop, so it plays again each cycle".into()));
    } else if draft.system.emitters.is_empty() && !(looping && prewarm) {
        draft.adopt(Operation::SetTimeline { looping: true, prewarm: Some(true) })?;
        draft.said.push(format!("the effect is now a loop of {duration_ms} ms, which starts in its steady state"));
    } else if !looping {
        let cure = "run set-timeline --loop true, or end its emitters with edit-emitter --stop";
        draft.warn("cut-off", format!("{name} is made to loop, but the effect is a one-shot; {cure}"));
    }
    Ok(())
}

/// Numbers the emitters whose names `existing` uses, which would otherwise replace its own. Says whether any were.
fn avoid_names(made: &mut System, existing: &System) -> bool {
    let is_taken = |name: &str| {
        existing.emitter(name).is_some()
            || existing.sub_emitters.iter().any(|link| link.parent == name || link.emitter == name)
    };
    let linked = made.sub_emitters.iter_mut().flat_map(|link| [&mut link.parent, &mut link.emitter]);
    let mut renamed = false;
    for name in made.emitters.iter_mut().map(|emitter| &mut emitter.name).chain(linked) {
        let (stem, mut number) = (name.clone(), 1);
        while is_taken(name) {
            number += 1;
            (*name, renamed) = (format!("{stem}-{number}"), true);
        }
    }
    renamed
}

pub fn listing(tool: Tool) -> Reply {
    let (mut lines, mut recipes) = (Vec::new(), Vec::new());
    for entry in Entry::all(tool) {
        let (name, about, looping, duration) = (entry.name, entry.description(), entry.loops(), entry.duration_ms());
        let timing = if looping { format!("loop, {duration} ms beat") } else { format!("one-shot, {duration} ms") };
        lines.push(format!("{name:<14}{timing:<20}{about}"));
        recipes.push(json!({
            "name": name, "description": about, "loop": looping, "durationMs": duration, "color": entry.color(),
        }));
    }
    lines.push(String::new());
    lines.push(format!("{} recipe NAME records one, fitted to the field and the duration.", tool.name()));
    Reply::new(lines, json!({"recipes": recipes}))
}
