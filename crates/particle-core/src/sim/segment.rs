//! One particle's motion between two contacts.

use super::integrator::{Body, Integrator, Steer};
use super::support::{ContactState, Support, slip};
use crate::effect::solid::{Contact, Solid};
use crate::math::{Micros, seconds};
use crate::simd::Vec3x4;
use glam::Vec3;
use wide::f32x4;

/// One particle's motion from a time onwards.
#[derive(Clone, Copy, Default)]
pub(super) struct Segment {
    pub time: Micros,
    pub position: Vec3,
    pub velocity: Vec3,
    pub acceleration: Vec3,
    pub speed_scale: f32,
    pub drift: Vec3,
    pub drag: Option<f32>,
}

crate::persist::persist!(Segment { time, position, velocity, acceleration, speed_scale, drift, drag });

impl Segment {
    #[inline(always)]
    fn body(&self) -> Body {
        Body { position: Vec3x4::splat(self.position), velocity: Vec3x4::splat(self.velocity) }
    }

    #[inline(always)]
    pub fn steer(&self) -> Steer {
        Steer {
            speed_scale: self.speed_scale.into(),
            drift: Vec3x4::splat(self.drift),
            drag: self.drag.map(f32x4::splat),
        }
    }

    /// Its body at a later time, in every lane.
    #[inline(always)]
    pub fn body_at(&self, time: Micros, integrator: Integrator) -> Body {
        let span = integrator.span(seconds(time - self.time).into());
        span.after(self.body(), Vec3x4::splat(self.acceleration), Some(&self.steer()))
    }

    /// The same motion, from a later time.
    #[inline(always)]
    pub fn at(&self, time: Micros, integrator: Integrator) -> Self {
        let body = self.body_at(time, integrator);
        Self { time, position: body.position.lane(0), velocity: body.velocity.lane(0), ..*self }
    }

    /// Whether it will fall back to a surface before it is this far from it.
    pub fn rises_less_than(&self, height: f32, normal: Vec3) -> bool {
        let speed = self.velocity.dot(normal);
        speed * speed < -2.0 * self.acceleration.dot(normal) * height
    }

    pub fn is_still(&self) -> bool {
        [self.velocity, self.acceleration, self.drift] == [Vec3::ZERO; 3]
    }

    pub fn contact_state(&self, window_seconds: f32) -> ContactState {
        let Self { position, velocity, acceleration, .. } = *self;
        let free_velocity = (velocity + acceleration * window_seconds) * self.speed_scale + self.drift;
        ContactState { position, velocity, acceleration, free_velocity, window_seconds }
    }

    pub fn bounce(&mut self, contact: &Contact, bounce: f32, friction: f32) {
        let inward = -self.velocity.dot(contact.normal);
        if inward >= 0.0 {
            let sliding = self.velocity + contact.normal * inward;
            self.velocity = sliding * (1.0 - friction) + contact.normal * (inward * bounce);
        }
    }

    /// Keeps only the motion that the surfaces allow.
    pub fn lie_on(&mut self, support: &Support, solids: &[Solid]) {
        let slip: f32 = support.among(solids).map(slip).product();
        self.velocity = support.allow(self.velocity);
        self.acceleration = support.allow(self.acceleration) * slip;
        self.drift = support.allow(self.drift) * slip;
    }
}
