//! How a particle starts: its place, direction, speed and lifetime.

use super::shape::{Region, Slot};
use crate::math::{Micros, direction, lerp, micros, rotate, seconds, sin_cos, tame, tame_vector, turn_axis};
use crate::model::Emitter;
use crate::random::{Attribute, Draws};
use glam::Vec3;
use std::f32::consts::{PI, TAU};

/// Half a cone's opening angle, and its cosine.
#[derive(Clone, Copy)]
struct Cone(f32, f32);

pub(crate) struct Launch {
    pub region: Region,
    /// The emitter's positions through a cycle, in order. There is at least one.
    path: Vec<(Micros, Vec3)>,
    smooth: bool,
    /// An axis, and radians a second about it.
    spin: Option<(Vec3, f32)>,
    heading: Vec3,
    outward: bool,
    even: bool,
    cone: Cone,
    speed: f32,
    speed_spread: f32,
    lifetime_ms: f64,
    lifetime_spread_ms: f64,
    planar: bool,
}

pub(crate) struct Start {
    /// From the emitter's centre.
    pub offset: Vec3,
    pub direction: Vec3,
    pub speed: f32,
}

impl Launch {
    pub fn new(emitter: &Emitter, planar: bool) -> Self {
        let heading = direction(Some(emitter.direction), planar, Vec3::Y);
        let mut path: Vec<_> =
            emitter.path.iter().map(|key| (micros(key.at_ms), tame_vector(key.position, planar))).collect();
        path.sort_by_key(|key| key.0);
        if path.is_empty() {
            path.push((0, tame_vector(emitter.position, planar)));
        }
        let half = (tame(emitter.cone_angle).abs().to_radians() / 2.0).min(PI);
        Self {
            region: Region::new(emitter, heading, planar),
            path,
            smooth: emitter.path_smooth,
            spin: emitter.spin.map(|spin| (turn_axis(emitter.spin_axis, planar), tame(spin).to_radians())),
            heading,
            outward: emitter.outward,
            even: emitter.even,
            cone: Cone(half, sin_cos(half).1),
            speed: tame(emitter.speed),
            speed_spread: tame(emitter.speed_spread).abs(),
            lifetime_ms: emitter.lifetime_ms.min(crate::limits::TIME_MS),
            lifetime_spread_ms: emitter.lifetime_spread.abs().min(crate::limits::TIME_MS),
            planar,
        }
    }

    /// The lifetime at `spread` from −1, the shortest, to 1, the longest.
    pub fn lifetime(&self, spread: f32) -> Micros {
        micros((self.lifetime_ms + self.lifetime_spread_ms * f64::from(spread)).max(1.0))
    }

    /// Where the emitter is, this long into a cycle.
    pub fn centre(&self, phase: Micros) -> Vec3 {
        let (path, last) = (&self.path, self.path.len() - 1);
        let next = path.partition_point(|key| key.0 <= phase);
        if next == 0 || next > last {
            return path[next.min(last)].1;
        }
        let ((start, from), (end, to)) = (path[next - 1], path[next]);
        let t = (phase - start) as f32 / (end - start) as f32;
        if !self.smooth {
            return lerp(from, to, t);
        }
        // A Catmull-Rom spline. A path that ends where it starts stays smooth across the join.
        let closed = last > 1 && path[0].1 == path[last].1;
        let before = if next > 1 {
            path[next - 2].1
        } else if closed {
            path[last - 1].1
        } else {
            from * 2.0 - to
        };
        let after = if next < last {
            path[next + 1].1
        } else if closed {
            path[1].1
        } else {
            to * 2.0 - from
        };
        let (leaving, arriving, chord) = ((to - before) / 2.0, (after - from) / 2.0, to - from);
        from + (leaving + (chord * 3.0 - leaving * 2.0 - arriving + (leaving + arriving - chord * 2.0) * t) * t) * t
    }

    /// Draws one particle's start, `phase` into the emitter's spin. It is `number` of `count` in its firing.
    pub fn start(&self, draws: Draws, phase: Micros, number: u32, count: u32) -> Start {
        let slot = (self.even && count > 1).then(|| Slot::new(number, count));
        let mut offset = self.region.sample(draws, slot);
        let (heading, cone) = match self.outward.then(|| offset.try_normalize()) {
            None => (self.heading, self.cone),
            Some(Some(away)) => (away, self.cone),
            Some(None) => (self.heading, Cone(PI, -1.0)),
        };
        let mut direction = self.scatter(heading, cone, draws, slot.filter(|_| matches!(self.region, Region::Point)));
        if let Some((axis, rate)) = self.spin {
            let turn = sin_cos(rate * seconds(phase));
            (offset, direction) = (rotate(offset, axis, turn), rotate(direction, axis, turn));
        }
        let speed = self.speed + self.speed_spread * draws.signed(Attribute::Speed);
        Start { offset, direction, speed }
    }

    /// A direction within the cone: uniform by angle in 2D, and by solid angle in 3D.
    fn scatter(&self, heading: Vec3, Cone(half, lowest_cos): Cone, draws: Draws, slot: Option<Slot>) -> Vec3 {
        if half == 0.0 {
            return heading;
        }
        let tilt = slot.map_or_else(|| draws.unit(Attribute::ConeTilt), |slot| slot.along);
        if self.planar {
            let (sin, cos) = sin_cos(half * (tilt * 2.0 - 1.0));
            return Vec3::new(heading.x * cos - heading.y * sin, heading.x * sin + heading.y * cos, 0.0);
        }
        let along = lerp(1.0, lowest_cos, tilt);
        let (sin, cos) = sin_cos(TAU * slot.map_or_else(|| draws.unit(Attribute::ConeTurn), |slot| slot.around));
        let (u, v) = heading.any_orthonormal_pair();
        heading * along + (u * cos + v * sin) * (1.0 - along * along).max(0.0).sqrt()
    }
}
