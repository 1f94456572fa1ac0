use super::{choices, known};
use crate::args::{Point, XYZ, number, point};
use crate::console::usage;
use crate::draft::Draft;
use particle_core::model::{Collider, ColliderShape};
use particle_core::ops::Operation;

choices!(enum Solid for ColliderShape { Plane, Sphere, Box });

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("solid").args(["floor", "shape"]).required(true))]
pub struct AddCollider {
    /// The emitter whose particles hit it [default: every emitter]
    #[arg(long, value_name = "NAME")]
    emitter: Option<String>,
    /// A level floor at this height, in field units
    #[arg(long, value_name = "Y", value_parser = number, conflicts_with_all = ["y", "normal"], help_heading = "Solid")]
    floor: Option<f64>,
    /// Or any of these
    #[arg(long, help_heading = "Solid")]
    shape: Option<Solid>,
    #[command(flatten, next_help_heading = "Solid")]
    position: super::position::Position,
    /// A plane's open side [default: up]
    #[arg(long, value_name = XYZ, value_parser = point::<3>)]
    normal: Option<Point>,
    /// A sphere's radius, in field units [default: 1]
    #[arg(long, value_name = "UNITS", value_parser = number)]
    radius: Option<f64>,
    /// A box's full width [default: 1]
    #[arg(long, value_name = "UNITS", value_parser = number)]
    size_x: Option<f64>,
    /// A box's full height [default: 1]
    #[arg(long, value_name = "UNITS", value_parser = number)]
    size_y: Option<f64>,
    /// A box's full depth [default: 1]
    #[arg(long, value_name = "UNITS", value_parser = number)]
    size_z: Option<f64>,
    /// The share of the speed into the surface that comes back, 0 to 1 [default: 0]
    #[arg(long, value_name = "K", value_parser = number, help_heading = "Contact")]
    bounce: Option<f64>,
    /// The share of the speed along the surface that each contact takes, 0 to 1 [default: 0]
    #[arg(long, value_name = "K", value_parser = number, help_heading = "Contact")]
    friction: Option<f64>,
    /// Particles die on contact, which triggers their death links
    #[arg(long, help_heading = "Contact")]
    kill: bool,
}

impl AddCollider {
    pub fn change(self, draft: &mut Draft) -> anyhow::Result<()> {
        let (shape, sizes) = (self.shape.unwrap_or(Solid::Plane), [self.size_x, self.size_y, self.size_z]);
        let sized = sizes.iter().any(Option::is_some);
        for (flag, given, owner) in [
            ("--normal", self.normal.is_some(), Solid::Plane),
            ("--radius", self.radius.is_some(), Solid::Sphere),
            ("a size", sized, Solid::Box),
        ] {
            if given && shape != owner {
                return Err(usage(format!("{flag} is for --shape {}", format!("{owner:?}").to_lowercase())));
            }
        }
        let mut collider = Collider::default();
        (collider.shape, collider.position) = (shape.into(), self.position.or(draft.centre()));
        super::set(&mut collider.position[1], self.floor);
        (collider.normal, collider.radius) = (self.normal.map(Point::direction), self.radius);
        collider.size = sized.then(|| sizes.map(|size| size.unwrap_or(1.0)));
        (collider.bounce, collider.friction) = (self.bounce.unwrap_or(0.0), self.friction.unwrap_or(0.0));
        collider.kill = self.kill;
        draft.record(Operation::AddCollider { emitter: known(draft, self.emitter)?, collider: Box::new(collider) })
    }
}
