use super::movable;
use crate::draft::Draft;
use crate::error::Result;
use crate::flags::{Fields, not_negative};
use particle_core::model::Attractor;
use particle_core::ops::Operation;

#[derive(clap::Args)]
#[command(mut_arg("strength", |arg| arg.required(true)))]
pub struct AddAttractor {
    /// The emitter whose particles it pulls [default: every emitter]
    #[arg(long, value_name = "NAME")]
    emitter: Option<String>,
    #[command(flatten)]
    fields: Fields<Attractor>,
    /// Or to that of a {circle|sphere} of this radius [default: to the point]
    #[arg(long, value_name = "UNITS", value_parser = not_negative, conflicts_with = "radii", help_heading = "Pull")]
    radius: Option<f64>,
}

impl AddAttractor {
    pub fn change(self, draft: &mut Draft) -> Result<()> {
        let mut attractor = Attractor::default();
        attractor.position = draft.centre();
        attractor.radii = self.radius.map(|radius| [radius; 3]);
        self.fields.write(&mut attractor, &draft.system)?;
        let emitter = movable(draft, self.emitter)?;
        draft.record(Operation::AddAttractor { emitter, attractor: Box::new(attractor) })
    }
}
