use super::scripted;
use crate::draft::Draft;
use crate::edits::transform::{Placement, factor_of, unit_direction};
use crate::error::{Error, Result, ensure};
use crate::flags::{Point, XYZ, point, whole};
use crate::recipes::{self, Entry};
use crate::transform::{self, Rotation};
use crate::{combine, timing, words};
use particle_core::Effect;
use particle_core::model::{Forces, System, Whole};

/// Any shorter, and a recipe's briefest layers would round to nothing.
const SHORTEST_MS: u32 = 100;
const SCALE_HELP: &str = "Multiplies its size, from 0.01 to 100. At 1 it is about as large as the field, and may pass its edges [default: 1]";

#[derive(clap::Args)]
#[command(mut_group("Placement", |group| group.requires("name")))]
#[command(mut_arg("scale", |arg| arg.help(SCALE_HELP)))]
pub struct AddRecipe {
    /// The recipe to record [default: list them]
    name: Option<String>,
    /// Another look for it: rich, toon or pixel, where the list shows them [default: its plain look]
    #[arg(long, value_name = "STYLE", requires = "name")]
    style: Option<String>,
    /// Goes before the name of each of its emitters [default: nothing]
    #[arg(long, value_name = "TEXT", requires = "name")]
    prefix: Option<String>,
    /// The way that it points [default: right for muzzle-flash, slash and laser, down for exhaust, thruster,
    /// rain and snow, else up]
    #[arg(long, value_name = XYZ, value_parser = point::<3>, requires = "name")]
    aim: Option<Point>,
    /// How long it lasts, in ms; one that is made to loop then emits for this long [default: the rest of the duration]
    #[arg(long, value_name = "MS", value_parser = whole::<SHORTEST_MS, 600_000>, requires = "name")]
    length: Option<u32>,
    /// Shrink and shift it until all that shows is inside the field, as for a sprite sheet
    #[arg(long, requires = "name")]
    contain: bool,
    /// Write recipes.png, a labelled picture of every recipe and style
    #[arg(long, conflicts_with_all = ["name", "dry_run"])]
    pub sheet: bool,
    #[command(flatten)]
    placement: Placement,
}

impl AddRecipe {
    pub fn only_lists(&self) -> bool {
        self.name.is_none()
    }

    pub fn change(self, draft: &mut Draft) -> Result<()> {
        let entry = Entry::named(self.name.as_deref(), self.style.as_deref(), draft.dimensions)?;
        let made = scripted(entry.name, &entry.text, draft.dimensions)?;

        // The fit takes the scale about the recipe's own anchor, and its main colour is known.
        let mut placement = self.placement;
        let scale = factor_of("--scale", placement.scale.take_if(|_| placement.about.is_none()))?;
        let color = placement.color.take();
        let joins_one_shot = !draft.system.looping && !draft.system.emitters.is_empty();
        let loops = made.looping && self.length.is_none() && !(joins_one_shot && placement.delay.is_some());
        let length = self.length(if loops { 0.0 } else { placement.delay.unwrap_or(0.0) }, &draft.system)?;
        let is_timed = made.looping && !loops;
        // A loop that is to burn for a while keeps its own pace, and stops part of the way through a beat.
        let fit_ms = if is_timed { length.next_multiple_of(*made.duration_ms) } else { length };
        let mut fitted = recipes::fit(&made, &draft.system, entry.anchor()?, scale * entry.scale()?, fit_ms)?;
        if is_timed {
            let last_life = Effect::new(&made).map_or(0.0, |effect| effect.reach_ms()) as u32;
            fitted.duration_ms = Whole(length);
            timing::lengthen(&mut fitted, length + if draft.system.looping { 0 } else { last_life });
        }
        fitted.looping = loops;
        fitted.prewarm = loops;
        let all = vec![true; fitted.emitters.len()];
        if let Some(color) = color {
            let main = entry.color().parse().map_err(|_| Error::bad_file("a recipe's colour is malformed"))?;
            transform::recolor(&mut fitted, &all, Some(main), color)?;
        }
        let numbered = combine::rename(&mut fitted, self.prefix.as_deref().unwrap_or_default(), &draft.system);

        let names: Vec<_> = fitted.emitters.iter().map(|emitter| emitter.name.clone()).collect();
        let style = entry.style.map(|style| format!(" in the {style} style")).unwrap_or_default();
        draft.said.push(format!(
            "added the recipe {}{style}, as the emitters {}",
            entry.name,
            words::list(&names, "and")
        ));
        draft.said.extend(numbered.then(|| "names that were taken have a number added".into()));
        if !made.looping && *made.duration_ms != length {
            let verb = if *made.duration_ms < length { "slowed" } else { "sped up" };
            draft.said.push(format!("it was made for {} ms, and is {verb} to last {length}", made.duration_ms));
        }
        let mut summary = placement.summary(&fitted);
        let mut aim = Rotation::NONE;
        if let Some(direction) = self.aim {
            aim = Rotation::between(entry.aim()?, unit_direction("--aim", direction)?, fitted.is_planar());
            summary.insert(0, format!("aimed {}", words::way(direction.direction(), fitted.is_planar())));
        }
        draft.said.extend((!summary.is_empty()).then(|| format!("it is {}", words::list(&summary, "and"))));
        let mut placed = placement.apply(&fitted, &all, aim, draft)?;
        if self.contain {
            let scale;
            (placed, scale) = recipes::contain(placed)?;
            let size = (scale * 100.0).round();
            draft.said.push(format!("it is then {size}% as large, and shifted if need be, so it is inside the field"));
        }
        combine::add(placed, entry.name, draft)?;
        if draft.system.forces != Forces::default() {
            draft.said.push("the global forces act on it too, where it sets none of its own".into());
        }
        draft.said.push("see it with render --sheet, and read it with show --script".into());
        Ok(())
    }

    fn length(&self, delay_ms: f64, host: &System) -> Result<u32> {
        let duration = *host.duration_ms;
        let rest = (f64::from(duration) - delay_ms.max(0.0)) as u32;
        ensure!(
            self.length.is_some() || duration >= SHORTEST_MS,
            "a recipe needs a duration of {SHORTEST_MS} ms or more, not {duration}; set it with init --keep-log --duration"
        );
        ensure!(
            self.length.is_some() || rest >= SHORTEST_MS,
            "--delay leaves {rest} of the effect's {duration} ms, and a recipe needs {SHORTEST_MS}; give --length MS too"
        );
        Ok(self.length.unwrap_or(rest))
    }
}
