//! Shrinks and shifts an effect until all that shows is inside its field.

use crate::error::{Error, ErrorKind, Result};
use crate::transform::{self, Finish, Mapping};
use glam::DVec3;
use particle_core::Effect;
use particle_core::model::System;
use particle_render::{Options, Preview, Sprites};

/// Particles that are moved meet other eddies, so it is measured again after each change.
const TRIES: usize = 6;
/// The share of the field that is left clear at each side, for the luck of other plays.
const MARGIN: f64 = 0.02;

/// Also gives what its size has been multiplied by. It must name no files.
pub fn contain(mut system: System) -> Result<(System, f64)> {
    let planar = system.is_planar();
    let extents = DVec3::from(system.extents());
    // A 2D effect has no depth, so it is given some that never binds.
    let field = if planar { extents.with_z(1.0) } else { extents };
    let mut scale = 1.0;
    for _ in 0..TRIES {
        let Some([low, high]) = bounds(&system)? else { break };
        let [low, high] = if planar { [low.with_z(0.5), high.with_z(0.5)] } else { [low, high] };
        if low.min_element() >= 0.0 && high.cmple(field).all() {
            break;
        }
        let factor = (field * (1.0 - 2.0 * MARGIN) / (high - low)).min_element().min(1.0);
        let centre = low.midpoint(high);
        let reach = (high - centre) * factor + field * MARGIN;
        let moved = centre.max(reach).min(field - reach);
        let [from, to] = [centre, moved].map(|point| if planar { point.with_z(0.0) } else { point });
        let mapping = Mapping {
            from,
            to,
            axes: DVec3::splat(factor),
            length: factor,
            size: factor,
            finish: Finish::Tidy { point_digits: 4 },
            ..Mapping::identity(planar)
        };
        system = transform::apply(&system, &vec![true; system.emitters.len()], &mapping)?.system;
        scale *= factor;
    }
    Ok((system, scale))
}

fn bounds(system: &System) -> Result<Option<[DVec3; 2]>> {
    let effect = Effect::new(system).map_err(|error| Error::new(ErrorKind::Refused, error.to_string()))?;
    let sprites = Sprites::built_in(&effect);
    Ok(Preview::new(&effect, &sprites, Options::default()).bounds().map(|corners| corners.map(DVec3::from)))
}
