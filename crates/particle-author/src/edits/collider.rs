use super::movable;
use crate::draft::Draft;
use crate::error::{Error, Result};
use crate::flags::{Fields, number};
use crate::words::name_of;
use particle_core::model::Collider;
use particle_core::ops::Operation;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("solid").args(["floor", "shape"]).required(true))]
pub struct AddCollider {
    /// The emitter whose particles hit it [default: every emitter]
    #[arg(long, value_name = "NAME")]
    emitter: Option<String>,
    /// A level floor at this height, in field units
    #[arg(long, value_name = "Y", value_parser = number, conflicts_with_all = ["y", "normal"], help_heading = "Solid")]
    floor: Option<f64>,
    #[command(flatten)]
    fields: Fields<Collider>,
}

impl AddCollider {
    pub fn change(self, draft: &mut Draft) -> Result<()> {
        let mut collider = Collider::default();
        collider.position = draft.centre();
        collider.position[1] = self.floor.unwrap_or(collider.position[1]);
        self.fields.write(&mut collider, &draft.system)?;
        if let Some((flag, row)) = self.fields.in_use().find(|(_, row)| !row.suits(&name_of(collider.shape))) {
            return Err(Error::usage(format!("--{flag} is for --shape {}", row.shapes.join(" or "))));
        }
        let emitter = movable(draft, self.emitter)?;
        draft.record(Operation::AddCollider { emitter, collider: Box::new(collider) })
    }
}
