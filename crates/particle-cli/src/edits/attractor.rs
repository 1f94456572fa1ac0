use super::{choices, known, position::Position};
use crate::args::{Point, XYZ, number, point};
use crate::draft::Draft;
use particle_core::model::{Attractor, Falloff};
use particle_core::ops::Operation;

choices!(enum Weakening for Falloff { Constant, InverseSquare });

#[derive(clap::Args)]
pub struct AddAttractor {
    /// The emitter whose particles it pulls [default: every emitter]
    #[arg(long, value_name = "NAME")]
    emitter: Option<String>,
    /// The pull, in units/s²; negative repels
    #[arg(long, value_name = "A", value_parser = number)]
    strength: f64,
    #[command(flatten)]
    position: Position,
    /// inverse-square has its full strength within 1 unit, and a hundredth at 10 [default: constant]
    #[arg(long)]
    falloff: Option<Weakening>,
    /// Pull to the surface of a {circle|sphere} of this radius, in field units [default: to the point]
    #[arg(long, value_name = "UNITS", value_parser = crate::args::not_negative, conflicts_with = "radii")]
    radius: Option<f64>,
    /// Or of an {ellipse|ellipsoid} with these radii
    #[arg(long, value_name = XYZ, value_parser = point::<3>)]
    radii: Option<Point>,
}

impl AddAttractor {
    pub fn change(self, draft: &mut Draft) -> anyhow::Result<()> {
        let mut attractor = Attractor::default();
        (attractor.position, attractor.strength) = (self.position.or(draft.centre()), self.strength);
        super::set(&mut attractor.falloff, self.falloff.map(Falloff::from));
        attractor.radii = self.radius.map(|radius| [radius; 3]).or(self.radii.map(|radii| radii.or(radii.x)));
        draft.record(Operation::AddAttractor { emitter: known(draft, self.emitter)?, attractor: Box::new(attractor) })
    }
}
