//! The forces on one emitter's particles, with defaults resolved and unused ones left out.

use super::curve::{Keys, LookupTable, STEPS, TableIndex};
use super::solid::Solid;
use crate::math::{clamp_to_f32, clamp_to_vec3, direction, turn_axis};
use crate::model::{Falloff, Forces};
use crate::simd::{self, four};
use crate::transform::Transform;
use glam::Vec3;
use std::sync::OnceLock;
use wide::f32x4;

#[derive(Default)]
pub(crate) struct Motion {
    /// Gravity and wind.
    pub uniform: Vec3,
    pub drag: f32,
    /// A uniform ± on each particle's drag, per second.
    pub drag_spread: Option<f32>,
    /// A `radial` that pushes outwards.
    pub radial: Option<f32>,
    /// A `radial` that pulls inwards, as an attractor whose position is relative to each particle's centre.
    pub centre_pull: Option<Attractor>,
    pub vortex: Option<Vortex>,
    pub turbulence: Option<Turbulence>,
    pub attractors: Vec<Attractor>,
    pub orbit: Option<Orbit>,
    pub sway: Option<Sway>,
    /// The multiple of its speed that a particle moves at, over its life.
    pub speed_curve: Option<LookupTable>,
    /// The speed curve's integral up to each step of its table, built on first use.
    speed_integral: OnceLock<Vec<f32>>,
    pub solids: Vec<Solid>,
    pub planar: bool,
}

pub(crate) struct Vortex {
    pub strength: f32,
    pub axis: Vec3,
    pub half_distance: Option<f32>,
}

pub(crate) struct Orbit {
    pub axis: Vec3,
    /// In turns a second.
    pub rate: f32,
    /// Whether it turns velocities as well as positions.
    pub spiral: bool,
}

pub(crate) struct Sway {
    pub amplitude: f32,
    pub frequency: f32,
}

pub(crate) struct Turbulence {
    pub amplitude: f32,
    pub scale: f32,
    pub drift: f32,
}

pub(crate) struct Attractor {
    pub position: Vec3,
    pub strength: f32,
    pub inverse_square: bool,
    pub radii: Option<Vec3>,
}

impl Motion {
    pub fn new(forces: &Forces, planar: bool) -> Self {
        let speed_curve = forces.speed_curve.as_ref().map(|curve| LookupTable::new(Keys::new(Some(curve)), 1000.0));
        let mut motion = Self { speed_curve, planar, ..Self::default() };
        motion.update(forces);
        motion
    }

    /// Takes new numbers, and allocates nothing.
    pub fn update(&mut self, forces: &Forces) {
        let planar = self.planar;
        let used = |value: Option<f64>| value.map(clamp_to_f32).filter(|&value| value != 0.0);
        let gravity = direction(forces.gravity_dir, planar, Vec3::NEG_Y) * forces.gravity.map_or(0.0, clamp_to_f32);
        let colliders = forces.colliders.iter().flatten().map(|collider| Solid::collider(collider, planar));
        let attractors = forces.attractors.iter().flatten().map(|attractor| Attractor {
            position: clamp_to_vec3(attractor.position, planar),
            strength: clamp_to_f32(attractor.strength),
            inverse_square: attractor.falloff == Falloff::InverseSquare,
            radii: attractor.radii.map(|radii| clamp_to_vec3(radii, false).max(Vec3::splat(1e-3))),
        });
        let drag = forces.drag.map_or(0.0, clamp_to_f32).max(0.0);
        self.attractors.clear();
        self.attractors.extend(attractors);
        self.solids.clear();
        self.solids.extend(colliders.chain(forces.bounds.map(|bounds| Solid::bounds(&bounds, planar))));
        *self = Self {
            uniform: gravity + clamp_to_vec3(forces.wind.unwrap_or_default(), planar),
            drag,
            drag_spread: used(forces.drag_spread).filter(|_| drag > 0.0).map(|fraction| drag * fraction),
            radial: used(forces.radial).filter(|&push| push > 0.0),
            centre_pull: used(forces.radial).filter(|&push| push < 0.0).map(|push| Attractor {
                position: Vec3::ZERO,
                strength: -push,
                inverse_square: false,
                radii: None,
            }),
            vortex: used(forces.vortex).map(|strength| Vortex {
                strength,
                axis: turn_axis(forces.vortex_axis, planar),
                half_distance: used(forces.vortex_falloff).map(|distance| distance.max(1e-6)),
            }),
            turbulence: forces.turbulence.filter(|noise| noise.amplitude != 0.0).map(|noise| Turbulence {
                amplitude: clamp_to_f32(noise.amplitude),
                scale: clamp_to_f32(noise.scale).max(0.0001),
                drift: forces.turbulence_drift.map_or(0.0, clamp_to_f32),
            }),
            orbit: used(forces.orbit).map(|rate| Orbit {
                axis: turn_axis(forces.orbit_axis, planar),
                rate: rate / 360.0,
                spiral: forces.orbit_spiral.unwrap_or(false),
            }),
            sway: forces
                .sway
                .filter(|sway| sway.amplitude > 0.0 && sway.frequency > 0.0)
                .map(|sway| Sway { amplitude: clamp_to_f32(sway.amplitude), frequency: clamp_to_f32(sway.frequency) }),
            ..std::mem::take(self)
        };
    }

    /// Carries what has a place or an axis into another space, of the same scale. Gravity and wind stay as they are.
    pub fn place(&mut self, by: &Transform) {
        self.vortex.iter_mut().for_each(|vortex| vortex.axis = by.rotate(vortex.axis));
        self.orbit.iter_mut().for_each(|orbit| orbit.axis = by.rotate(orbit.axis));
        self.solids.iter_mut().for_each(|solid| *solid = solid.moved(by));
        for attractor in &mut self.attractors {
            attractor.position = by.point(attractor.position);
            // The ellipsoid cannot lean, so it takes the box that holds it.
            let reach = |radii: Vec3| (0..3).map(|axis| by.axes[axis] * radii[axis]).map(|part| part * part).sum();
            attractor.radii = attractor.radii.map(reach).map(|squares: Vec3| squares.map(f32::sqrt));
        }
    }

    /// How far a sway has run by `life`, in lifetimes: the integral of the speed curve, which holds its last value.
    pub fn sway_progress(&self, speed_curve: &LookupTable, life: f32x4) -> f32x4 {
        let speeds = speed_curve.samples();
        let integral = self.speed_integral(speed_curve);
        let TableIndex { steps, fraction } = TableIndex::of(life);
        let at = |next: usize| four(|lane| integral[steps[lane] + next]).into();
        simd::mix(at(0), at(1), fraction) + simd::max(life - 1.0, f32x4::ZERO) * speeds[STEPS]
    }

    pub(super) fn speed_integral(&self, speed_curve: &LookupTable) -> &[f32] {
        self.speed_integral.get_or_init(|| {
            let sums = speed_curve.samples().windows(2).scan(0.0, |sum, ends| {
                *sum += f64::from(ends[0] + ends[1]) / 2.0 / STEPS as f64;
                Some(*sum as f32)
            });
            std::iter::once(0.0).chain(sums).collect()
        })
    }

    /// Whether anything pulls particles to a point or a surface, or pushes them from one.
    pub fn attracts(&self) -> bool {
        self.centre_pull.is_some() || !self.attractors.is_empty()
    }

    /// Whether the acceleration differs from particle to particle.
    pub fn varies(&self) -> bool {
        let is_local = self.radial.is_some() || self.vortex.is_some() || self.turbulence.is_some();
        is_local || self.attracts() || self.spiral().is_some()
    }

    /// The orbit, if it turns velocities too.
    pub fn spiral(&self) -> Option<&Orbit> {
        self.orbit.as_ref().filter(|orbit| orbit.spiral)
    }

    /// Whether a moving particle can come to rest.
    pub fn can_halt(&self) -> bool {
        self.drag > 0.0 || self.speed_curve.is_some() || self.solids.iter().any(|solid| !solid.kills)
    }

    /// Whether anything moves a particle other than its velocity, or slows it at a rate of its own.
    pub fn steers(&self) -> bool {
        self.orbit.is_some() || self.speed_curve.is_some() || self.sway.is_some() || self.drag_spread.is_some()
    }
}
