use crate::draft::Draft;
use particle_core::ops::Operation;

#[derive(clap::Args)]
#[group(required = true)]
pub struct SetTimeline {
    /// Whether the effect repeats for ever [default: the config's loop, or false]
    #[arg(long = "loop", value_name = "BOOL", num_args = 0..=1, default_missing_value = "true")]
    looping: Option<bool>,
    /// Whether a loop starts in games already in its steady state, as its preview does [default: false]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, default_missing_value = "true")]
    prewarm: Option<bool>,
}

impl SetTimeline {
    pub fn change(self, draft: &mut Draft) -> crate::error::Result<()> {
        let looping = self.looping.unwrap_or(draft.system.looping);
        if self.prewarm == Some(true) && !looping {
            draft.warn("no-effect", "--prewarm does nothing on a one-shot; add --loop true");
        }
        draft.record(Operation::SetTimeline { looping, prewarm: self.prewarm })
    }
}
