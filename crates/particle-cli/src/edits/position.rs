//! The flags that place an emitter, an attractor or a collider.

use crate::args::number;
use particle_core::model::Vector;

#[derive(clap::Args)]
pub struct Position {
    /// Its place, from the field's left side, in field units [default: the field's centre]
    #[arg(long, value_name = "UNITS", value_parser = number)]
    x: Option<f64>,
    /// From the field's bottom [default: the field's centre]
    #[arg(long, value_name = "UNITS", value_parser = number)]
    y: Option<f64>,
    /// From the field's back [default: the field's centre]
    #[arg(long, value_name = "UNITS", value_parser = number)]
    z: Option<f64>,
}

impl Position {
    pub fn is_given(&self) -> bool {
        self.x.or(self.y).or(self.z).is_some()
    }

    /// `default` with the components that were given replaced.
    pub fn or(&self, [x, y, z]: Vector) -> Vector {
        [self.x.unwrap_or(x), self.y.unwrap_or(y), self.z.unwrap_or(z)]
    }
}
