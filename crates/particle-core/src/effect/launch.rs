//! How a particle starts: its place, direction, speed and lifetime.

use super::mesh_region::MeshRegion;
use super::path::Path;
use super::shape::{Rank, Region, Stratum, Stride};
use super::stencil::ImageRegion;
use crate::math::{Micros, clamp_to_f32, direction, lerp, micros, rotate, seconds, sin_cos, turn_axis};
use crate::model::Emitter;
use crate::random::{Attribute, Draws};
use glam::Vec3;
use std::f32::consts::{PI, TAU};

/// Half a cone's opening angle, and its cosine.
#[derive(Clone, Copy, Default)]
pub(super) struct Cone(pub f32, pub f32);

#[derive(Clone, Copy, Default)]
pub(crate) struct Lifetime {
    pub(super) ms: f64,
    pub(super) spread_ms: f64,
}

impl Lifetime {
    pub fn new(emitter: &Emitter) -> Self {
        let most = crate::limits::TIME_MS;
        Self { ms: emitter.lifetime_ms.min(most), spread_ms: emitter.lifetime_spread.abs().min(most) }
    }

    /// One particle's.
    #[inline(always)]
    pub fn drawn(self, draws: Draws) -> Micros {
        self.at(if self.spread_ms == 0.0 { 0.0 } else { draws.signed(Attribute::Lifetime) })
    }

    /// At `spread` from −1, the shortest, to 1, the longest.
    pub fn at(self, spread: f32) -> Micros {
        micros((self.ms + self.spread_ms * f64::from(spread)).max(1.0))
    }
}

#[derive(Default)]
pub(crate) struct Launch {
    pub(super) region: Region,
    /// Replaces the region, which is its box.
    pub(super) image: Option<ImageRegion>,
    /// Replaces the region, which is its sphere.
    pub(super) mesh: Option<MeshRegion>,
    pub path: Path,
    /// An axis, and radians a second about it.
    pub(super) spin: Option<(Vec3, f32)>,
    pub(super) heading: Vec3,
    pub(super) outward: bool,
    pub(super) even: bool,
    pub(super) stride: Stride,
    pub(super) cone: Cone,
    pub(super) speed: f32,
    pub(super) speed_spread: f32,
    pub life: Lifetime,
    pub(super) planar: bool,
}

pub(crate) struct Start {
    /// From the emitter's centre.
    pub offset: Vec3,
    pub direction: Vec3,
    pub speed: f32,
    pub tint: Vec3,
}

impl Launch {
    /// `duration` is none for a child.
    pub fn new(emitter: &Emitter, planar: bool, duration: Option<Micros>) -> Self {
        let is_shaped = emitter.beam.is_none();
        let image = ImageRegion::new(emitter, planar, duration).filter(|_| is_shaped);
        let mesh = MeshRegion::new(emitter, planar).filter(|_| is_shaped);
        let mut launch = Self { image, mesh, planar, ..Self::default() };
        launch.update(emitter);
        launch
    }

    /// Takes new numbers, and allocates nothing.
    pub fn update(&mut self, emitter: &Emitter) {
        if let Some(beam) = &emitter.beam {
            // A beam's particle stays at its start.
            let mut still = Emitter::new("", emitter.emission, emitter.lifetime_ms);
            still.lifetime_spread = emitter.lifetime_spread;
            still.position = beam.from;
            return self.update(&still);
        }
        let planar = self.planar;
        let half = (clamp_to_f32(emitter.cone_angle).abs().to_radians() / 2.0).min(PI);
        self.heading = direction(Some(emitter.direction), planar, Vec3::Y);
        self.region = Region::new(emitter, self.heading, planar);
        self.image.iter_mut().for_each(|image| image.update(emitter, planar));
        self.mesh.iter_mut().for_each(|mesh| mesh.update(emitter));
        self.path.update(emitter, planar);
        self.spin = emitter.spin.map(|spin| (turn_axis(emitter.spin_axis, planar), clamp_to_f32(spin).to_radians()));
        self.outward = emitter.outward;
        self.even = emitter.even;
        self.cone = Cone(half, sin_cos(half).1);
        self.speed = clamp_to_f32(emitter.speed);
        self.speed_spread = clamp_to_f32(emitter.speed_spread).abs();
        self.life = Lifetime::new(emitter);
    }

    /// Whether the emitter moves on from the end of a cycle into the next, and through it, with no jump.
    pub fn is_seamless(&self, cycle: Micros) -> bool {
        let turns = self.spin.map_or(0.0, |(_, rate)| rate * seconds(cycle) / TAU);
        let is_closed = self.path.at(0) == self.path.at(cycle) && self.path.jumps_by(cycle) == 0;
        is_closed && (turns - turns.round()).abs() < 0.01
    }

    /// Line segments that trace the shape.
    pub fn outline(&self) -> Vec<[Vec3; 2]> {
        self.mesh.as_ref().map_or_else(|| self.region.outline(), MeshRegion::outline)
    }

    /// Draws one particle's start, `phase` into the emitter's spin.
    pub fn start(&self, draws: Draws, phase: Micros, rank: Rank) -> Start {
        let stratum = if self.even { Stratum::of(rank, self.stride) } else { None };
        let (mut offset, normal, tint) = if let Some(image) = &self.image {
            let (offset, tint) = image.sample(draws, phase, rank, stratum);
            (offset, None, tint)
        } else if let Some(mesh) = &self.mesh {
            let quantile = stratum.map_or_else(|| draws.unit(Attribute::PositionA), |stratum| stratum.along);
            let (offset, normal) = mesh.sample(draws, quantile);
            (offset, normal, Vec3::ONE)
        } else {
            (self.region.sample(draws, stratum), None, Vec3::ONE)
        };
        let (heading, cone) = match self.outward.then(|| normal.or_else(|| offset.try_normalize())) {
            None => (self.heading, self.cone),
            Some(Some(away)) => (away, self.cone),
            Some(None) => (self.heading, Cone(PI, -1.0)),
        };
        let mut direction =
            self.scatter(heading, cone, draws, stratum.filter(|_| matches!(self.region, Region::Point)));
        if let Some((axis, rate)) = self.spin {
            let turn = sin_cos(rate * seconds(phase));
            (offset, direction) = (rotate(offset, axis, turn), rotate(direction, axis, turn));
        }
        let speed = self.speed + self.speed_spread * draws.signed(Attribute::Speed);
        Start { offset, direction, speed, tint }
    }

    /// A direction within the cone: uniform by angle in 2D, and by solid angle in 3D.
    fn scatter(&self, heading: Vec3, Cone(half, lowest_cos): Cone, draws: Draws, stratum: Option<Stratum>) -> Vec3 {
        if half == 0.0 {
            return heading;
        }
        let tilt = stratum.map_or_else(|| draws.unit(Attribute::ConeTilt), |stratum| stratum.along);
        if self.planar {
            let (sin, cos) = sin_cos(half * (tilt * 2.0 - 1.0));
            return Vec3::new(heading.x * cos - heading.y * sin, heading.x * sin + heading.y * cos, 0.0);
        }
        let along = lerp(1.0, lowest_cos, tilt);
        let (sin, cos) =
            sin_cos(TAU * stratum.map_or_else(|| draws.unit(Attribute::ConeTurn), |stratum| stratum.around));
        let (u, v) = heading.any_orthonormal_pair();
        heading * along + (u * cos + v * sin) * (1.0 - along * along).max(0.0).sqrt()
    }
}
