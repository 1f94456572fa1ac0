use super::movable;
use crate::draft::Draft;
use crate::error::{Error, Result, ensure};
use crate::flags::{Fields, number};
use crate::words::name_of;
use particle_core::model::Collider;
use particle_core::ops::Operation;
use particle_core::table::Record;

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
        check_contact(&collider, draft)?;
        let emitter = movable(draft, self.emitter)?;
        draft.record(Operation::AddCollider { emitter, collider: Box::new(collider) })
    }
}

/// A collider's other lengths are in field units, so `--particle-radius` is easily taken to be.
fn check_contact(collider: &Collider, draft: &mut Draft) -> Result<()> {
    let meaning = "is a share of each particle's own radius, and is not in field units; give it alone for 1";
    let most = Collider::TABLE.row("particleRadius").map_or(f64::MAX, |row| row.max);
    if let Some(share) = collider.particle_radius.filter(|&share| share > 1.0) {
        ensure!(share <= most, "--particle-radius must be from 0 to {most}, not {share}. It {meaning}");
        draft.warn("units", format!("--particle-radius {share} stops particles short of the surface. It {meaning}"));
    }
    if collider.kill && collider.spin_damping.is_some() {
        draft.warn("no-effect", "--spin-damping does nothing with --kill, since particles die as they touch");
    }
    Ok(())
}
