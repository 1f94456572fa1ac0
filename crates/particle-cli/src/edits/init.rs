use crate::args::whole;
use crate::draft::Draft;
use crate::store::{Background, Settings};
use crate::words;
use particle_core::ops::Operation;

#[derive(clap::Args)]
pub struct Init {
    /// The field's extent along x, in field units [default: {128|48}]
    #[arg(long, value_name = "UNITS", value_parser = whole::<1, { u32::MAX }>)]
    width: Option<u32>,
    /// Its extent along y [default: {128|48}]
    #[arg(long, value_name = "UNITS", value_parser = whole::<1, { u32::MAX }>)]
    height: Option<u32>,
    /// Its extent along z [default: the width]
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
    /// The preview's background: "#rrggbb" or transparent [default: transparent; #14141a with no config file]
    #[arg(long, value_name = "COLOR")]
    background: Option<Background>,
    /// Change only these settings, and keep the operations
    #[arg(long)]
    pub keep_log: bool,
}

impl Init {
    pub fn change(self, draft: &mut Draft) -> anyhow::Result<()> {
        let Self { width, height, depth, duration: duration_ms, fps, looping, background, keep_log } = self;
        let (was_opaque, extents) = (draft.config.background().0.is_some(), draft.system.extents());
        if !keep_log {
            draft.restart();
            draft.said.push(format!("started an empty log, {}", draft.config.log_path().display()));
        }
        draft.configure(Settings { width, height, depth, duration_ms, fps, looping, background })?;
        if let Some(looping) = looping.filter(|&looping| looping != draft.system.looping) {
            draft.record(Operation::SetTimeline { looping, prewarm: None })?;
        }
        if draft.config.changed_text().is_some() {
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
            draft.warn(
                "field-changed",
                "the emitters keep their positions and speeds in the new field; check them with show",
            );
        }
        Ok(())
    }
}
