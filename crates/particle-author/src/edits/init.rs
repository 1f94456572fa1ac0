use crate::draft::Draft;
use crate::flags::whole;
use crate::store::{Background, Config, Settings};
use crate::transform::{Mapping, rounded};
use crate::{rebuild, timing, words};
use particle_core::model::{Emitter, System};
use particle_core::ops::Operation;

#[derive(clap::Args)]
pub struct Init {
    /// The field's extent along x, in field units [default: {128|48}]
    #[arg(long, value_name = "UNITS", value_parser = whole::<1, { u32::MAX }>)]
    width: Option<u32>,
    /// Its extent along y [default: {128|48}]
    #[arg(long, value_name = "UNITS", value_parser = whole::<1, { u32::MAX }>)]
    height: Option<u32>,
    /// {3d}Its extent along z [default: the width]
    #[arg(long, value_name = "UNITS", value_parser = whole::<1, { u32::MAX }>)]
    depth: Option<u32>,
    /// How long a one-shot plays, or one cycle of a loop, in ms [default: 1500]
    #[arg(long, value_name = "MS", value_parser = whole::<1, 600_000>)]
    duration: Option<u32>,
    /// The preview's frames a second, 1 to 240 [default: 30]
    #[arg(long, value_name = "N", value_parser = whole::<1, 240>)]
    fps: Option<u32>,
    /// Whether the effect repeats [default: false]
    #[arg(long = "loop", value_name = "BOOL", num_args = 0..=1, default_missing_value = "true")]
    looping: Option<bool>,
    /// The background of previews, but not of sheets: "#rrggbb" or transparent [default: transparent; #14141a with no config file]
    #[arg(long, value_name = "COLOR")]
    background: Option<Background>,
    /// Change only these settings, and keep the operations
    #[arg(long)]
    pub keep_log: bool,
    /// With --keep-log, particles keep their sizes in field units, and do not grow or shrink with the field
    #[arg(long, requires = "keep_log")]
    keep_sizes: bool,
    /// Take the field, duration, fps and loop that are not given from the defaults above, not from the config
    #[arg(long)]
    defaults: bool,
}

impl Init {
    fn settings(&self) -> Settings {
        let &Self { width, height, depth, duration: duration_ms, fps, looping, background, .. } = self;
        Settings { width, height, depth, duration_ms, fps, looping, background }
    }

    /// Warns of settings that a script takes from this folder's config, and that would differ in another folder.
    pub fn warn_of_inherited(&self, draft: &mut Draft) -> crate::error::Result<()> {
        let mut here = draft.config.clone();
        let mut elsewhere = Config::built_in(draft.dimensions);
        here.change(self.settings())?;
        elsewhere.change(self.settings())?;
        let [here, elsewhere] = [here, elsewhere].map(|config| setting_flags(&config.empty_system()));
        let inherited: Vec<_> = here.into_iter().filter(|flag| !elsewhere.contains(flag)).collect();
        if !inherited.is_empty() && !self.defaults {
            let message = format!(
                "init takes {} from {}, so the script would give another effect in another folder. Add that to this \
                 line, or add --defaults to drop it",
                inherited.join(" "),
                draft.config.path.display()
            );
            draft.warn("inherited", message);
        }
        Ok(())
    }

    pub fn change(self, draft: &mut Draft) -> crate::error::Result<()> {
        let Self { duration: duration_ms, background, keep_log, .. } = self;
        let was_opaque = draft.config.background().0.is_some();
        let extents = draft.system.extents();
        let unit_radius = draft.system.unit_radius();
        let is_steady = |emitter: &&Emitter| keep_log && timing::is_steady(emitter, &draft.system);
        let steady: Vec<_> = draft.system.emitters.iter().filter(is_steady).map(rebuild::definition).collect();
        if !keep_log {
            draft.restart();
        }
        if self.defaults {
            draft.config.reset()?;
        }
        draft.configure(self.settings())?;
        if !keep_log {
            draft.said.push(format!("started an empty log, {}", draft.config.log_path().display()));
        }
        let looping = self.looping.or(self.defaults.then_some(false));
        if let Some(looping) = looping.filter(|&looping| looping != draft.system.looping) {
            draft.record(Operation::SetTimeline { looping, prewarm: None })?;
        }
        let cycle_ms = f64::from(*draft.system.duration_ms);
        for mut def in steady.into_iter().filter(|def| def.lifetime_ms != cycle_ms) {
            def.lifetime_ms = cycle_ms;
            draft.record(Operation::EditEmitter { def })?;
        }
        if draft.config.revision().is_some() {
            draft.said.push(format!("the settings are in {}", draft.config.path.display()));
        }
        draft.said.push(words::setting(&draft.system));
        if was_opaque && background.is_none() && draft.config.background().0.is_none() {
            let advice = "add --background \"#14141a\" if your viewer shows that as white";
            draft.said.push(format!("with a config file, stills have a transparent background; {advice}"));
        }
        if let Some(duration) = duration_ms.filter(|&duration| duration <= 30) {
            draft.warn("units", format!("--duration {duration} is in ms, and about a frame or less; a second is 1000"));
        }
        if extents != draft.system.extents() && !draft.system.emitters.is_empty() {
            settle_sizes(draft.system.unit_radius() / unit_radius, self.keep_sizes, draft)?;
        }
        Ok(())
    }
}

/// The field has changed, which has multiplied every size by `growth`.
fn settle_sizes(growth: f64, should_keep: bool, draft: &mut Draft) -> crate::error::Result<()> {
    let mut message = "the emitters keep their positions and speeds in the new field; check them with show".to_owned();
    if growth != 1.0 && should_keep {
        let mapping = Mapping { size: 1.0 / growth, ..Mapping::identity(draft.system.is_planar()) };
        let mut kept = draft.system.clone();
        for emitter in kept.emitters.iter_mut().filter(|emitter| emitter.beam.is_none()) {
            emitter.particle = mapping.record(&emitter.particle)?;
        }
        draft.change_to(&kept)?;
        draft.said.push("the particles keep their sizes in field units".into());
    } else if growth != 1.0 {
        let times = words::number(rounded(growth, 3));
        message += &format!(
            ". Sizes follow the field, and are now {times} times what they were; to keep them, undo and add --keep-sizes"
        );
    }
    draft.warn("field-changed", message);
    Ok(())
}

fn setting_flags(system: &System) -> Vec<String> {
    let [width, height, depth] = system.extents();
    vec![
        format!("--width {width}"),
        format!("--height {height}"),
        format!("--depth {depth}"),
        format!("--duration {}", system.duration_ms),
        format!("--fps {}", system.fps),
        format!("--loop {}", system.looping),
    ]
}
