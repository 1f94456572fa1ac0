//! What an emitter's particles collide with.

use crate::effect::obstacle::{Form, Obstacle};
use crate::effect::solid::{Geometry, Solid};
use crate::effect::source::Source;
use crate::records::{self, Slice, Value, push};
use crate::{DepthImage, HeightField};
use glam::Vec3;
use std::sync::Arc;

/// A grid of numbers that a game has given as a collider. Two are equal only if they are the very same.
#[derive(Clone)]
#[expect(missing_docs, reason = "the variants are their types")]
pub enum Surface {
    Heights(Arc<HeightField>),
    Depths(Arc<DepthImage>),
}

impl Surface {
    /// Its columns and rows.
    pub fn grid(&self) -> [usize; 2] {
        match self {
            Self::Heights(field) => field.grid,
            Self::Depths(image) => image.size,
        }
    }

    /// It has none if it is [on the device](DepthImage::on_device).
    pub fn samples(&self) -> &[f32] {
        match self {
            Self::Heights(field) => &field.heights,
            Self::Depths(image) => &image.depths,
        }
    }

    fn of(form: &Form) -> Option<Self> {
        match form {
            Form::Heights(field) => Some(Self::Heights(field.clone())),
            Form::Depth(image) => Some(Self::Depths(image.clone())),
            _ => None,
        }
    }
}

impl PartialEq for Surface {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Heights(own), Self::Heights(other)) => Arc::ptr_eq(own, other),
            (Self::Depths(own), Self::Depths(other)) => Arc::ptr_eq(own, other),
            _ => false,
        }
    }
}

fn obstacle_of(solid: &Solid) -> Option<&Obstacle> {
    if let Geometry::Other(obstacle) = &solid.geometry { Some(obstacle) } else { None }
}

pub(super) fn level(solid: &Solid) -> u32 {
    obstacle_of(solid).map_or(records::SOLIDS, |_| records::OBSTACLES)
}

impl Source {
    pub fn surfaces(&self) -> impl Iterator<Item = Surface> {
        self.motion.solids.iter().filter_map(|solid| Surface::of(&obstacle_of(solid)?.form))
    }

    /// `place` gives a surface's first sample.
    pub fn solid_records(&self, place: impl Fn(&Surface) -> u32, lists: &mut Vec<u32>) -> Slice {
        let solids = &self.motion.solids;
        let mut next = lists.len().next_multiple_of(4) as u32;
        solids.iter().filter_map(obstacle_of).for_each(|obstacle| _ = push(lists, &obstacle_record(obstacle, &place)));
        let record = |solid: &Solid| {
            let obstacle = next;
            next += obstacle_of(solid).map_or(0, |_| records::Obstacle::WORDS as u32);
            records::Solid { obstacle, ..solid_record(solid) }
        };
        Slice::of(lists, solids.iter().map(record))
    }
}

fn solid_record(solid: &Solid) -> records::Solid {
    let turned = |kind| (kind, Vec3::ZERO, Vec3::ZERO, 0.0);
    let (kind, point, vector, radius) = match solid.geometry {
        Geometry::Plane { point, normal } => (records::PLANE, point, normal, 0.0),
        Geometry::Sphere { centre, radius } => (records::SPHERE, centre, Vec3::ZERO, radius),
        Geometry::Box { min, max } => (records::BOX, min, max, 0.0),
        Geometry::Outside { min, max } => (records::OUTSIDE, min, max, 0.0),
        Geometry::Other(ref obstacle) => turned(match obstacle.form {
            Form::Box(_) => records::TURNED_BOX,
            Form::Outside(_) => records::TURNED_OUTSIDE,
            Form::Capsule(..) => records::CAPSULE,
            Form::Heights(_) => records::HEIGHTS,
            Form::Depth(_) => records::DEPTHS,
        }),
    };
    let Solid { magnitude, bounce, friction, kills, particle_radius, spin_damping, .. } = *solid;
    let obstacle = 0;
    records::Solid {
        point,
        kind,
        vector,
        radius,
        magnitude,
        bounce,
        friction,
        particle_radius,
        spin_damping,
        kills,
        obstacle,
    }
}

fn obstacle_record(obstacle: &Obstacle, place: impl Fn(&Surface) -> u32) -> records::Obstacle {
    let mut record = records::Obstacle { placed: obstacle.placed.into(), ..Default::default() };
    if let Some(surface) = Surface::of(&obstacle.form) {
        record.samples = place(&surface);
        record.grid = surface.grid().map(|side| side as u32);
    }
    match &obstacle.form {
        Form::Box(half) | Form::Outside(half) => record.vector = *half,
        Form::Capsule(end, radius) => {
            record.vector = *end;
            record.radius = *radius;
        }
        Form::Heights(field) => record.density = field.density,
        Form::Depth(image) => {
            [record.lens_x, record.lens_y] = image.lens.map(Vec3::from);
            record.is_perspective = image.is_perspective;
            record.radius = image.thickness;
        }
    }
    record
}
