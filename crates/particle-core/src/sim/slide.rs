//! Particles that go on lying on one plane, four at a time.
//!
//! Most debris spends most of its life so. Following each such particle through each window, as `collide` does all
//! other contacts, would take most of a frame.

use super::block::Block;
use super::integrator::{Body, Span};
use super::support::{LEAST_MOTION, ROUNDING, slip};
use super::sweep::Sweep;
use crate::effect::curve::TableIndex;
use crate::effect::solid::Solid;
use crate::effect::source::Source;
use crate::math::{Micros, seconds};
use crate::random::Draws;
use crate::simd::{Vec3x4, clamp, max};
use wide::{f32x4, i32x4};

/// Stands for no solid.
pub(super) const NONE: f32 = -1.0;

/// How four particles stand with their emitter's solids.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Contacts {
    /// The index of the one solid that each lay on at the end of its last planned window, or [`NONE`].
    pub lying_on: f32x4,
    /// The radius that it met solids with then.
    pub radius: f32x4,
    /// That radius at a size of 1 on its curve.
    pub unit_radius: f32x4,
    /// How many it has had, up to 255.
    pub collisions: i32x4,
}

impl Contacts {
    /// Those of a particle that has touched nothing.
    pub fn of(source: &Source, draws: Draws, inherited_size: f32x4) -> Self {
        let unit_radius = if source.has_edges { source.contact_radius() * source.look.size_factor(draws) } else { 0.0 };
        Self {
            lying_on: NONE.into(),
            radius: f32x4::ZERO,
            unit_radius: inherited_size * unit_radius,
            collisions: i32x4::ZERO,
        }
    }

    /// The radii that a block meets solids with in the window from `start`.
    #[inline(always)]
    pub fn radii(&self, source: &Source, block: &Block, start: Micros) -> f32x4 {
        let life = || block.age(start).round_float() * block.life_per_micro;
        let curve = &source.look.size;
        let size = if curve.is_constant() { curve.samples()[0].into() } else { curve.at(TableIndex::of(life())) };
        let size = source.look.gain.map_or(size, |gain| size * gain.size);
        clamp(size * self.unit_radius, 0.0, 1e9)
    }
}

/// How four particles set off at the start of a window.
#[derive(Clone, Copy, Default)]
pub(super) struct Course {
    pub body: Body,
    pub acceleration: Vec3x4,
}

crate::persist::persist!(Course { body, acceleration });

impl Course {
    #[inline(always)]
    pub fn select(self, mask: f32x4, other: Self) -> Self {
        Self {
            body: self.body.select(mask, other.body),
            acceleration: self.acceleration.select(mask, other.acceleration),
        }
    }
}

impl Sweep<'_> {
    /// How it would set off with no solids.
    #[inline(always)]
    pub(super) fn free_course(&self) -> Course {
        Course { body: self.block.body, acceleration: self.pool.acceleration(self.index) }
    }

    /// How it sets off, as far as that is planned.
    #[inline(always)]
    pub(super) fn present_course(&self) -> Course {
        if self.hindrance.slides { *self.course } else { self.free_course() }
    }

    /// Of the lanes in `open`, holds to their planes those that stay on them and come near no other solid, and lets go of
    /// the rest. Returns a mask of the first. `span` is the whole window.
    #[inline(always)]
    pub(super) fn slide(&mut self, solids: &[Solid], open: f32x4, radii: f32x4, span: Span) -> f32x4 {
        let lying_on = self.contacts.lying_on;
        let mut sliding = f32x4::ZERO;
        let Course { body, acceleration } = self.present_course();
        let free_velocity =
            body.velocity + acceleration * seconds(self.pool.window.end - self.pool.window.start).into();
        for (index, solid) in solids.iter().enumerate() {
            let Some(normal) = solid.plane_normal() else { continue };
            let normals = Vec3x4::splat(normal);
            let is_pressed = free_velocity.dot(normals).simd_lt(f32x4::ZERO);
            let mut mask = open & is_pressed & lying_on.simd_eq(f32x4::splat(index as f32));
            if !mask.any() {
                continue;
            }
            let position = solid.onto_plane(body.position, radii);
            let velocity = along_plane(body.velocity * (1.0 - solid.friction).into(), normals);
            let acceleration = along_plane(acceleration, normals) * slip(solid).into();
            let held = Course { body: Body { position, velocity }, acceleration };
            for other in solids[..index].iter().chain(&solids[index + 1..]) {
                mask &= !other.may_touch(position, span.after(held.body, acceleration, None).position, radii);
            }
            *self.course = if mask.all() { held } else { held.select(mask, self.present_course()) };
            self.hindrance.slides = true;
            if let Some(spins) = &mut self.spins {
                spins.touch(mask, 1.0 - solid.spin_damping, Some(normal));
            }
            sliding |= mask;
        }
        self.contacts.lying_on = (open & !sliding).select(NONE.into(), lying_on);
        sliding
    }
}

/// The parts of four vectors that a plane allows, as [`Support::allow`](super::support::Support::allow) has it for one.
#[inline(always)]
pub(super) fn along_plane(vector: Vec3x4, normal: Vec3x4) -> Vec3x4 {
    let largest = |vector: Vec3x4| max(vector.x.abs(), max(vector.y.abs(), vector.z.abs()));
    let allowed = vector - normal * vector.dot(normal);
    let is_motion = largest(allowed).simd_gt(max(largest(vector) * ROUNDING, LEAST_MOTION.into()));
    allowed.map(|part| part & is_motion)
}
