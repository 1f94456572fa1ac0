//! A compiled emitter, as the compute kernels read it.

mod launch;
mod look;
mod solids;

pub use solids::Surface;

use super::source::Source;
use crate::records::{self, Slice};
use glam::Vec3;

/// Where an emitter's curves and shape are in the tables. No binding changes them.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tables {
    sizes: u32,
    colors: u32,
    erosions: u32,
    speeds: u32,
    speed_integral: u32,
    pixels: Slice,
    mesh: records::MeshRegion,
}

impl Tables {
    pub fn new(Source { launch, motion, look, .. }: &Source, words: &mut Vec<u32>) -> Self {
        let mut floats = |values: &[f32]| Slice::of(words, values.iter().copied()).first;
        Self {
            sizes: floats(&look.size.samples()[..]),
            colors: floats(bytemuck::cast_slice(&look.colors()[..])),
            erosions: look.animation.erosion.as_ref().map_or(0, |curve| floats(&curve.samples()[..])),
            speeds: motion.speed_curve.as_ref().map_or(0, |curve| floats(&curve.samples()[..])),
            speed_integral: motion.speed_curve.as_ref().map_or(0, |curve| floats(motion.speed_integral(curve))),
            pixels: launch.image.as_ref().map(|image| launch::pixels(image, words)).unwrap_or_default(),
            mesh: launch.mesh.as_ref().map(|mesh| launch::mesh_region(mesh, words)).unwrap_or_default(),
        }
    }
}

impl Source {
    /// The least level of kernel that can move it now.
    pub fn level(&self) -> u32 {
        let motion = &self.motion;
        let of_forces = if motion.varies() || motion.steers() { records::FIELDS } else { records::PLAIN };
        motion.solids.iter().map(solids::level).fold(of_forces, u32::max)
    }

    /// All but what depends on the window, and its solids.
    pub fn motion_record(&self, tables: &Tables, lists: &mut Vec<u32>) -> records::Motion {
        let motion = &self.motion;
        let attractors = motion.attractors.iter().map(|attractor| records::Attractor {
            position: attractor.position,
            strength: attractor.strength,
            radii: attractor.radii.unwrap_or(Vec3::ZERO),
            is_inverse_square: attractor.inverse_square,
        });
        let mut record = records::Motion {
            is_planar: motion.planar,
            steady: motion.uniform,
            drag: motion.drag,
            drag_spread: motion.drag_spread.unwrap_or(0.0),
            radial: motion.radial.unwrap_or(0.0),
            centre_pull: motion.centre_pull.as_ref().map_or(0.0, |pull| pull.strength),
            speeds: tables.speeds,
            speed_integral: tables.speed_integral,
            contact_radius: if self.has_edges { self.contact_radius() } else { 0.0 },
            overhang: self.overhang,
            attractors: Slice::of(lists, attractors),
            ..Default::default()
        };
        if let Some(vortex) = &motion.vortex {
            record.vortex = vortex.strength;
            record.vortex_axis = vortex.axis;
            record.vortex_falloff = vortex.half_distance.unwrap_or(0.0);
        }
        if let Some(turbulence) = &motion.turbulence {
            record.turbulence = turbulence.amplitude;
            record.turbulence_scale = turbulence.scale;
        }
        if let Some(orbit) = &motion.orbit {
            record.orbit = orbit.rate;
            record.orbit_axis = orbit.axis;
            record.is_spiral = orbit.spiral;
        }
        if let Some(sway) = &motion.sway {
            record.sway = sway.amplitude;
            record.sway_frequency = sway.frequency;
        }
        record
    }
}
