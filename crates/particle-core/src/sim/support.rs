//! The surfaces that a particle lies on, and the ways in which they leave it free to move.
//!
//! They are solved together. Taken one at a time, each side of a corner would push the particle into the other.

use crate::effect::solid::Solid;
use glam::Vec3;

/// The most surfaces that are considered at one point.
const MAX_SURFACES: usize = 6;

/// The fraction of a vector that projecting it may leave behind as rounding error.
pub(super) const ROUNDING: f32 = 2e-6;
/// A slide ends at this speed, before friction takes it into the slow denormal range.
pub(super) const LEAST_MOTION: f32 = 1e-9;

/// The fraction of a force along a solid's surface that moves a particle which lies on it.
///
/// Friction damps the velocity only once a window, so forces would still make a particle creep. They are therefore
/// scaled by 1 − friction²: to 0 at a friction of 1, and hardly at all at a low one.
pub(super) fn slip(solid: &Solid) -> f32 {
    1.0 - solid.friction * solid.friction
}

#[derive(Clone, Copy, Default)]
struct Surface {
    /// Its solid's index.
    solid: usize,
    normal: Vec3,
}

#[derive(Clone, Copy)]
enum Constraint {
    /// Within the plane that has this normal.
    Plane(Vec3),
    /// Along the crease that has this direction.
    Line(Vec3),
    Fixed,
}

/// The part of a particle's state that decides its contacts.
pub(super) struct ContactState {
    pub position: Vec3,
    pub velocity: Vec3,
    pub acceleration: Vec3,
    /// Its velocity after a whole window with no contact.
    pub free_velocity: Vec3,
    pub window_seconds: f32,
}

impl ContactState {
    /// The fastest that it can leave a surface and still land again within a window.
    fn resting_speed(&self, normal: Vec3) -> f32 {
        (-self.acceleration.dot(normal)).max(0.0) * self.window_seconds + self.velocity.length() * ROUNDING
    }

    /// Whether it is moving into a surface harder than a particle that lies there.
    pub fn strikes(&self, normal: Vec3) -> bool {
        -self.velocity.dot(normal) > 2.0 * self.resting_speed(normal)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Support {
    constraint: Constraint,
    /// A bit for each solid that supports the particle.
    solids: u128,
    /// Whether the particle strikes one of them.
    pub struck: bool,
    /// The normal of the one that bears the most of its weight.
    pub normal: Vec3,
}

impl Support {
    /// What a particle lies on, if anything. One that would bounce for less than a window lies instead of chattering.
    pub fn of(state: &ContactState, solids: &[Solid]) -> Option<Self> {
        let touched = solids.iter().enumerate().filter(|(_, solid)| !solid.kills).filter_map(|(index, solid)| {
            let normal = solid.normal_at(state.position)?;
            let bounces = -state.velocity.dot(normal) * solid.bounce > state.resting_speed(normal);
            (!bounces).then_some(Surface { solid: index, normal })
        });
        let mut surfaces = [Surface::default(); MAX_SURFACES];
        let count = surfaces.iter_mut().zip(touched).map(|(place, surface)| *place = surface).count();
        let surfaces = &surfaces[..count];
        if surfaces.iter().all(|surface| state.free_velocity.dot(surface.normal) >= 0.0) {
            return None;
        }
        if let [surface] = surfaces {
            return Some(Self::new(Constraint::Plane(surface.normal), surfaces, state));
        }

        // The particle slides along whichever face or crease is open and takes it furthest.
        let slack = state.free_velocity.length() * ROUNDING;
        let mut best = Self::new(Constraint::Fixed, surfaces, state);
        let mut furthest = -1.0;
        let mut consider = |constraint: Constraint, supporting: &[Surface]| {
            let slide = constraint.allow(state.free_velocity);
            let open = surfaces.iter().all(|surface| slide.dot(surface.normal) >= -slack);
            if open && slide.length_squared() > furthest {
                furthest = slide.length_squared();
                best = Self::new(constraint, supporting, state);
            }
        };
        for (index, &surface) in surfaces.iter().enumerate() {
            if state.free_velocity.dot(surface.normal) < 0.0 {
                consider(Constraint::Plane(surface.normal), &[surface]);
            }
            for &other in &surfaces[..index] {
                if let Some(crease) = surface.normal.cross(other.normal).try_normalize() {
                    consider(Constraint::Line(crease), &[surface, other]);
                }
            }
        }
        Some(best)
    }

    fn new(constraint: Constraint, supporting: &[Surface], state: &ContactState) -> Self {
        let solids = supporting.iter().fold(0, |solids, surface| solids | 1 << surface.solid);
        let struck = supporting.iter().any(|surface| state.strikes(surface.normal));
        let bears_more = |a: Vec3, b: Vec3| if (b - a).dot(state.acceleration) < 0.0 { b } else { a };
        let normal = supporting.iter().map(|surface| surface.normal).reduce(bears_more).unwrap_or(Vec3::Y);
        Self { constraint, solids, struck, normal }
    }

    pub fn includes(&self, solid: usize) -> bool {
        self.solids >> solid & 1 == 1
    }

    /// The index of the solid that supports the particle, if only one does.
    pub fn only(&self) -> Option<usize> {
        self.solids.is_power_of_two().then(|| self.solids.trailing_zeros() as usize)
    }

    /// The solids that support the particle.
    pub fn among<'a>(&self, solids: &'a [Solid]) -> impl Iterator<Item = &'a Solid> {
        solids.iter().enumerate().filter(|&(index, _)| self.includes(index)).map(|(_, solid)| solid)
    }

    /// The part of a velocity or an acceleration that the surfaces allow.
    pub fn allow(&self, vector: Vec3) -> Vec3 {
        self.constraint.allow(vector)
    }
}

impl Constraint {
    fn allow(self, vector: Vec3) -> Vec3 {
        let allowed = match self {
            Self::Plane(normal) => vector - normal * vector.dot(normal),
            Self::Line(direction) => direction * vector.dot(direction),
            Self::Fixed => Vec3::ZERO,
        };
        let least = (vector.abs().max_element() * ROUNDING).max(LEAST_MOTION);
        if allowed.abs().max_element() > least { allowed } else { Vec3::ZERO }
    }
}
